"""Runs and times the program, and tells a goal that is not yet met from a figure that got worse."""
from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
DATA = ROOT.parent / "shared/data"
BASELINE = "4577f18"
NOISE = 1.25  # how far two runs of one program can differ on a virtual machine
COUNT_EVENTS = ("select (select count(*) from slices) + (select count(*) from instants) + "
                "(select count(*) from counters) + (select count(*) from flows) n")


@dataclass
class Run:
    seconds: float
    megabytes: float
    cpu_seconds: float
    output: str

    def json(self) -> Any:
        return json.loads(self.output)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.workspace = scratch / "workspace"
        self.large = next((DATA / "torch/large").iterdir())
        self.worse = 0

    def run(self, *command: object, is_refused: bool = False) -> Run:
        peak = self.scratch / "peak"
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "XDG_DATA_HOME": str(self.scratch),
                       "XDG_CONFIG_HOME": str(self.scratch)}
        began = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M %U %S", "-o", peak, *map(str, command)], env=environment,
                              capture_output=True, text=True)
        if bool(done.returncode) != is_refused:
            sys.exit(f"{command} ended with {done.returncode}: {done.stderr}")
        seconds = time.perf_counter() - began
        kilobytes, user, system = map(float, peak.read_text().split()[-3:])
        return Run(seconds, kilobytes / 1024, user + system, done.stdout)

    def fresh(self, command: str, path: Path, *options: object, program: Path = BUILD / "rankline") -> Run:
        shutil.rmtree(self.workspace, ignore_errors=True)
        os.sync()  # or the import's own sync would wait for the input that was just written
        return self.run(program, command, path, "-w", self.workspace, "--json", *options)

    def uncached(self, command: str, *options: object) -> Run:
        """On the workspace of the last import."""
        shutil.rmtree(self.workspace / "results", ignore_errors=True)
        return self.run(BUILD / "rankline", command, self.workspace, *options)

    def job(self, ranks: int, steps: int) -> Path:
        """With 96 collectives a step, and rank 21 slow."""
        self.run(BUILD / "bench_make_job", folder := self.scratch / f"job-{ranks}-{steps}", ranks, steps)
        return folder

    def explain(self, folder: Path) -> tuple[Run, Run, Run]:
        """The import, the first report and the second."""
        runs = self.fresh("import", folder), *(self.run(BUILD / "rankline", "report", self.workspace, "--json") for _ in range(2))
        if [entry["rank"] for entry in runs[1].json()["stragglers"]] != [21] or runs[1].output != runs[2].output:
            sys.exit(f"the reports on {folder.name} name the wrong rank, or differ")
        return runs

    def events_per_second(self, path: Path) -> float:
        seconds = self.fresh("import", path).seconds
        return self.run(BUILD / "rankline", "query", self.workspace, "--json", "--sql", COUNT_EVENTS).json()[0]["n"] / seconds

    def show(self, what: str, value: float, most: float | None = None, least: float | None = None,
             reached: float | None = None) -> None:
        """`reached` is the figure so far, of a goal that is not yet met."""
        goal = state = ""
        if most is not None:
            goal, is_met, holds = f"at most {most:g}", value <= most, reached is not None and value <= reached * NOISE
        elif least is not None:
            goal, is_met, holds = f"at least {least:g}", value >= least, reached is not None and value >= reached / NOISE
        if goal and not is_met:
            state = "not yet met" if holds else "WORSE"
            self.worse += not holds
        print(f"{what:<68}{value:>10.4g}  {goal:<15}{state}".rstrip(), flush=True)

    def show_frames(self, what: str, frames: Run) -> None:
        figures = frames.json()
        for kind in ("pan", "zoom", "scroll"):
            self.show(f"{what}: {kind}, 95th percentile, ms", figures[kind]["p95_ms"], most=16)
        self.show(f"{what}: longest stall, ms", figures["longest_stall_ms"], most=100)


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def baseline_program() -> Path:
    folder = BUILD / "baseline"
    if not (folder / "build/rankline").exists():
        folder.mkdir(exist_ok=True)
        sources = subprocess.run(["git", "-C", ROOT, "archive", BASELINE], check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=sources, check=True)
        subprocess.run(["cmake", "--preset", "release", "-DBUILD_TESTING=OFF"], cwd=folder, check=True)
        subprocess.run(["cmake", "--build", "build", "--target", "rankline"], cwd=folder, check=True)
    return folder / "build/rankline"
