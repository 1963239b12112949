#!/usr/bin/env python3
"""Solves Kami levels on one thread, and compares them with a table of known bounds.

Usage: kami_levels.py EXPECTED.tsv FOLDER known|open [PARPROOF_FLAG...]
"""

import csv
import sys
from pathlib import Path

from measure import solve


def main(table: str, folder: str, which: str, flags: list[str]) -> None:
    with open(table, encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    print("level\tlower bound\tlength\tCPU s")
    times = []
    for row in rows:
        if (row["optimum"] == "-") != (which == "open"):
            continue
        run = solve(Path(folder, row["name"] + ".kami"), "--threads", "1", *flags)
        result = run.objects()[0]
        lower, length = result["lower_bound"], result.get("length", sys.maxsize)
        if lower > int(row["best_known"]) or length < int(row["lower_bound"]):
            sys.exit(f"{row['name']}: {lower} to {length} contradicts the table")
        times.append(run.cpu_seconds)
        if which == "open" or lower != length:
            print(f"{row['name']}\t{lower}\t{length}\t{run.cpu_seconds:.2f}", flush=True)
    print(f"{len(times)} levels in {sum(times):.2f} s; the slowest took {max(times):.3f} s")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3], sys.argv[4:])
