#!/usr/bin/env python3
"""Times searches on one thread and on two: two_threads.py [PATTERN [PAIRS]]"""

import re
import statistics
import sys
from pathlib import Path

from measure import SHARED, solve


def works() -> dict[str, list[str | Path]]:
    microban = SHARED / "sokoban" / "microban.xsb"
    korf = SHARED / "search" / "korf100.txt"
    scrambled = sorted((SHARED / "dice" / "scrambled").glob("*.txt"))
    return {
        "BAE*, Microban 139": [f"{microban}#139", "--set", "metric=pushes"],
        "BAE*, Microban 144": [f"{microban}#144", "--set", "metric=pushes"],
        "A*, Microban 139 by moves": [f"{microban}#139", "--set", "metric=moves,pushes"],
        "A*, Korf 2": [f"{korf}#2", "--puzzle", "tiles", "--algorithm", "astar", "--heuristic", "manhattan"],
        "A*, scrambled s1": [SHARED / "dice" / "scrambled" / "s1.txt", "--algorithm", "astar", "--node-limit", "1e6"],
        "all scrambled dice": [*scrambled],
    }


def main(pattern: str = "", count: str = "3") -> None:
    print("work\tone thread s\ttwo threads s\tratio")
    for name, arguments in works().items():
        if not re.search(pattern, name):
            continue
        pairs = [
            [solve(*arguments, "--threads", threads).wall_seconds for threads in ("1", "2")]
            for _ in range(int(count))
        ]
        one, two = (statistics.median(times) for times in zip(*pairs))
        ratio = statistics.median(first / second for first, second in pairs)
        print(f"{name}\t{one:.2f}\t{two:.2f}\t{ratio:.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
