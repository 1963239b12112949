#!/usr/bin/env python3
"""Times `verify` on folders of small dice levels, with an empty cache and then a warm one."""

import random
import tempfile
from pathlib import Path

from measure import PROGRAM, measure


def write_levels(folder: Path, count: int) -> None:
    folder.mkdir()
    draws = random.Random(count)
    goal = [str(place // 2) for place in range(9)]
    for number in range(count):
        start = draws.sample(goal, len(goal))
        text = f"3\n3\nBASIC|BASIC|NONE\n{','.join(start)}\n{','.join(goal)}\n"
        (folder / f"{number}.txt").write_text(text)


def main() -> None:
    print("levels\tcache\twall s\tCPU s\tpeak MiB")
    for count in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as scratch:
            levels = Path(scratch, "levels")
            write_levels(levels, count)
            for cache in ("empty", "warm"):
                run = measure(PROGRAM, "verify", levels, "--cache", Path(scratch, "cache"))
                if f"{count} optimal" not in run.output:
                    raise SystemExit(run.output[-300:])
                print(
                    f"{count}\t{cache}\t{run.wall_seconds:.2f}\t{run.cpu_seconds:.2f}"
                    f"\t{run.peak_bytes / 2**20:.1f}"
                )


if __name__ == "__main__":
    main()
