#!/usr/bin/env python3
"""Solves the five 24-puzzles of Korf and Felner that have the fewest published nodes.

Usage: twenty_four.py TABLE_FOLDER

That is the folder `tables` of a cache. Solving all 50 instances in one call soon leaves the four
tables of six tiles there, and can then be interrupted.
"""

import csv
import sys
import tempfile
from pathlib import Path

from measure import PROGRAM, SHARED, measure


def main(cache: Path) -> None:
    with open(SHARED / "search" / "korf-felner50.tsv", encoding="utf-8") as table:
        rows = sorted(csv.DictReader(table, delimiter="\t"), key=lambda row: int(row["published_nodes"]))
    total = 0.0
    print("instance\toptimum\tpublished nodes\tour nodes\twall s\tpeak MiB")
    for row in rows[:5]:
        level = f"{SHARED / 'search' / 'korf-felner50.txt'}#{row['id']}"
        run = measure(PROGRAM, "solve", "--json", level, "--puzzle", "tiles", "--cache", cache)
        result = run.objects()[0]
        if (result["status"], result["length"]) != ("optimal", int(row["optimal"])):
            sys.exit(f"{level}: not the published optimum")
        total += run.wall_seconds
        figures = (result["stats"]["generated"], f"{run.wall_seconds:.1f}", run.peak_bytes >> 20)
        print(row["id"], row["optimal"], row["published_nodes"], *figures, sep="\t", flush=True)
    print(f"all five: {total:.1f} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "tables").symlink_to(Path(sys.argv[1]).resolve())
        main(Path(scratch))
