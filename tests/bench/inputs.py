"""Makes large inputs from small real ones, by repeating their events later in time and with new ids."""
from __future__ import annotations

import gzip
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

SHIFT_US = 10_000_000
ID_STEP = 1_000_000
TIME_COLUMNS = {"startNs", "endNs", "timestampNs", "timestamp"}
ID_COLUMNS = {"connectionId", "globalTaskId", "opId", "callchainId"}
REPEATED_TABLES = ("PYTORCH_API", "PYTORCH_CALLCHAINS", "CONNECTION_IDS", "CANN_API", "TASK", "COMPUTE_TASK_INFO",
                   "COMMUNICATION_OP", "COMMUNICATION_TASK_INFO", "TASK_PMU_INFO", "MEMORY_RECORD", "ACC_PMU", "HBM")


def repeat_trace(source: Path, target: Path, times: int) -> Path:
    text = gzip.decompress(source.read_bytes()) if source.suffix == ".gz" else source.read_bytes()
    start = text.index(b"[", max(text.find(b'"traceEvents"'), 0)) + 1
    end = text.rindex(b"]")
    numbers = re.compile(rb'("(?:ts|id|correlation|External id|connection_id|correlation_id)": ?"?)(\d+)')
    body = text[start:end]
    values = [int(match[2]) for match in numbers.finditer(body)]
    template = numbers.sub(rb"\1%d", body.replace(b"%", b"%%"))
    with target.open("wb") as out:
        out.write(text[:start])
        for turn in range(times):
            out.write(b"," * (turn > 0) + template % tuple(value + turn * SHIFT_US for value in values))
        out.write(text[end:])
    return target


def repeat_database(source: Path, target: Path, wanted_bytes: int) -> Path:
    shutil.copyfile(source, target)
    with closing(sqlite3.connect(target)) as db:
        db.execute("pragma journal_mode = off")
        statements: list[str] = []
        for table in REPEATED_TABLES:
            db.execute(f"create temp table first_{table} as select * from {table}")
            cells: list[str] = []
            for _, column, *_ in db.execute(f"pragma main.table_info({table})"):
                step = SHIFT_US * 1000 if column in TIME_COLUMNS else ID_STEP if column in ID_COLUMNS | {"id"} else 0
                cells.append(f"{column} + {step} * :turn" if step else column)
            statements.append(f"insert into main.{table} select {', '.join(cells)} from first_{table}")
        turn = 0
        while target.stat().st_size < wanted_bytes:
            turn += 1
            for statement in statements:
                db.execute(statement, {"turn": turn})
            db.commit()
    return target
