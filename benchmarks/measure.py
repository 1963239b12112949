"""Runs a program and measures it, for the side-by-side benchmarks in this folder."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "parproof"
SHARED = ROOT.parent / "shared"


@dataclass
class Run:
    output: str
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int

    def objects(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]


def measure(*command: str | Path) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall = time.perf_counter() - started
    return Run(output, wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def solve(*arguments: str | Path) -> Run:
    """Solves with an empty cache."""
    return measure(PROGRAM, "solve", "--json", "--no-cache", *arguments)
