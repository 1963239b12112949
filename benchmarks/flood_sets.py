#!/usr/bin/env python3
"""Solves the first boards of a Flood-It set on one thread, and checks them against SET.tsv.

Usage: flood_sets.py SET.txt COUNT ORIGIN [COLORFILL_CLASS_PATH]
With a built ColorFill, it is timed on the same boards, which must start at the top left.
"""

import csv
import sys
import tempfile
from pathlib import Path

from measure import measure, solve


def main(boards: Path, count: int, origin: str, class_path: list[str]) -> None:
    with open(boards.with_suffix(".tsv"), encoding="utf-8") as lines:
        optima = [int(row["optimum"]) for row in csv.DictReader(lines, delimiter="\t")][:count]
    with tempfile.TemporaryDirectory() as folder:
        first = Path(folder, boards.name)
        first.write_text("\n".join(boards.read_text().splitlines()[:count]) + "\n")
        ours = solve(first, "--threads", "1", "--set", f"origin={origin}", "--memory-limit", "4G")
        found = [each["length"] for each in ours.objects() if each["status"] == "optimal"]
        if found != optima:
            sys.exit(f"{boards}: the lengths differ from the published ones")
        print(f"parproof: {sum(found)} moves, {ours.cpu_seconds:.2f} CPU s, {ours.wall_seconds:.2f} s")
        if not class_path:
            return
        peer = measure("java", "-cp", class_path[0], "colorfill.ui.Starter", "-benchmark", first)
        print(f"ColorFill: {peer.cpu_seconds:.2f} CPU s, {peer.wall_seconds:.2f} s")
        print(
            f"ratio: {peer.cpu_seconds / ours.cpu_seconds:.1f} by CPU time,"
            f" {peer.wall_seconds / ours.wall_seconds:.1f} by the clock"
        )


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4:])
