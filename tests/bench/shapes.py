"""Small inputs that are large in one way: in streams, in depth, in names or in members."""
from __future__ import annotations

import json
import zipfile
from pathlib import Path
from typing import Any


def write_trace(path: Path, events: list[dict[str, Any]]) -> Path:
    path.write_text(json.dumps({"traceEvents": events}))
    return path


def launched_kernel(number: int, name: str, stream: int) -> list[dict[str, Any]]:
    """The host launches faster than the device works."""
    common = {"ph": "X", "args": {"correlation": number + 1}}
    return [common | {"cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 50, "tid": 50, "ts": 10 * number + 1000, "dur": 4},
            common | {"cat": "kernel", "name": name, "pid": 0, "tid": stream, "ts": 32 * number + 1010, "dur": 30}]


def many_streams(path: Path, streams: int) -> Path:
    return write_trace(path, [event for number in range(50 * streams) for event in launched_kernel(number, "gemm", number % streams)])


def many_names(path: Path, names: int) -> Path:
    def word(number: int) -> str:  # letters, since numbers in a name are folded
        return "".join(chr(ord("a") + int(digit)) for digit in str(number))

    return write_trace(path, [event for number in range(names) for event in launched_kernel(number, f"kernel_{word(number)}", 7)])


def deep_stack(path: Path, depth: int) -> Path:
    """One chain of calls, each with some time of its own."""
    return write_trace(path, [{"ph": "X", "cat": "cpu_op", "name": f"call{level}", "pid": 50, "tid": 50, "ts": 1000 + level,
                               "dur": 2 * (depth - level)} for level in range(depth)])


def many_members(path: Path, members: int) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(members):
            archive.writestr(f"job/{number}.txt", "")
    return path
