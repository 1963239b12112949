#!/usr/bin/env python3
"""Times two dice levels beside a built twsearch, which is told their symmetries.

Usage: dice_twsearch.py TWSEARCH SHARED_FOLDER
"""

import sys
from pathlib import Path

from measure import measure, solve

DEFINITIONS = {"g_unique_transpose": "gear4x4.tws", "w_unique_transpose": "wide2_4x4.tws"}

# twsearch gets the best of these, with and without its learnt move pruning.
SETTINGS = [f"-M {size} {more}".split() for size in (64, 512) for more in ("", "--newcanon 4")]


def main(twsearch: str, shared: Path) -> None:
    print("level\ttwsearch s\tparproof s\ttimes as fast\twithout symmetry s")
    folder = shared / "search" / "tws"
    for name, definition in DEFINITIONS.items():
        files = [folder / definition, folder / "transpose4x4.scr"]
        runs = [measure(twsearch, "-q", "-t", "1", "--nowrite", *each, *files) for each in SETTINGS]
        theirs = min(run.cpu_seconds for run in runs if "Found 1 solution" in run.output)
        level = shared / "dice" / "levels" / f"{name}.txt"
        ours = solve(level, "--threads", "1", "--no-notes").cpu_seconds
        plain = solve(level, "--threads", "1", "--no-notes", "--no-symmetry").cpu_seconds
        print(f"{name}\t{theirs:.2f}\t{ours:.2f}\t{theirs / ours:.1f}\t{plain:.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
