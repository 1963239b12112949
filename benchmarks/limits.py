#!/usr/bin/env python3
"""Runs every command on every adapter's largest levels, with 250 ms and 64M, and lists overruns.

Usage: limits.py [PATTERN], to run only the rows whose names hold PATTERN.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from large_levels import LEVELS
from measure import PROGRAM, Run, measure

MOST_SECONDS = 0.75
MOST_BYTES = 96 << 20
LIMITS = ["--time-limit", "250ms", "--memory-limit", "64M", "--no-cache"]

# A level's name follows the first word. `import` reads only pictures, and `puzzles` no level.
CALLS = [
    "solve",
    "solve --any",
    "solve --top 3",
    "solve --cross-check",
    *(f"solve --algorithm {name}" for name in ("bfs", "bidirectional", "astar", "idastar", "beam")),
    "solve --disk layers",
    "solve --forbid *1*",
    "solve --forbid *U*",
    "replay",
    "play",
    "verify --junit out",
    "stars",
    "odds",
    "odds --simulate 1e8",
    "explore --list 100000",
    "explore --graphml out --dot out2 --hints out3",
    "explore --counts",
    "explore --near 2 --list 100000 --dot out --hints out2",
    "audit",
    "audit --harder 3 --output new",
    "rank",
    "generate --length 30 --output new",
    "generate --mean-turns 50 --output new",
    "report --output out",
    "bench",
]


def run_in(folder: Path, arguments: list[str]) -> Run:
    """`play` is asked for one hint. A run that hangs is killed after five seconds."""
    (folder / "input").write_text("hint\n")
    started = time.perf_counter()
    with (folder / "input").open() as keys:
        process = subprocess.Popen(
            ["timeout", "-s", "KILL", "5", PROGRAM, *arguments],
            cwd=folder,
            stdin=keys,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    ending = signal.Signals(-process.returncode).name if process.returncode < 0 else ""
    wall = time.perf_counter() - started
    return Run(ending, wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def sweep(folder: Path, pattern: str) -> Iterator[tuple[str, Run]]:
    for puzzle in (each["puzzle"] for each in measure(PROGRAM, "puzzles", "--json").objects()):
        if puzzle not in LEVELS:
            raise SystemExit(f"large_levels.py has no levels for {puzzle}")
        for name, make in LEVELS[puzzle].items():
            rows = {f"{puzzle} {name}: {call}": call.split() for call in CALLS}
            rows = {row: words for row, words in rows.items() if pattern in row}
            if not rows:
                continue
            (folder / "level").write_text(make())
            level = [f"{folder}/level#1", "--puzzle", puzzle]
            if "state" not in measure(PROGRAM, "replay", *level, "--json").objects()[-1]:
                raise SystemExit(f"{puzzle} {name} cannot be read")
            for row, (command, *flags) in rows.items():
                with tempfile.TemporaryDirectory(dir=folder) as work:
                    yield row, run_in(Path(work), [command, *level, *flags, *LIMITS])


def main(folder: Path) -> int:
    runs = []
    overruns = 0
    print("overrun\tseconds\tCPU seconds\tMiB")
    for row, run in sweep(folder, "".join(sys.argv[1:])):
        runs.append(run)
        if run.output or run.wall_seconds > MOST_SECONDS or run.peak_bytes > MOST_BYTES:
            overruns += 1
            figures = f"{run.wall_seconds:.2f}\t{run.cpu_seconds:.2f}\t{run.peak_bytes >> 20}"
            print(row, figures, run.output, sep="\t", flush=True)
    print(
        f"{len(runs)} runs, {overruns} overruns; at most",
        f"{max(run.wall_seconds for run in runs):.2f} s and",
        f"{max(run.peak_bytes for run in runs) >> 20} MiB",
    )
    return 1 if overruns else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
