"""Times this build beside another on one thread: beside_release.py OTHER_PROGRAM [THIS_PROGRAM]."""

import csv
import statistics
import sys
from pathlib import Path

from measure import PROGRAM, measure

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
PAIRS = 3


def works() -> dict[str, list[str | Path]]:
    with open(SHARED / "kami" / "expected.tsv", encoding="utf-8") as table:
        rows = csv.reader((line for line in table if not line.startswith("#")), delimiter="\t")
        heading = next(rows)
        known = [row[0] for row in rows if row[heading.index("optimum")].isdigit()]
    hardest = ["--exclude", "l_big_ai.txt", "--exclude", "w_unique_transpose.txt"]
    return {
        "dice": [SHARED / "dice" / "levels", "--node-limit", "1e6", *hardest],
        "Korf": [SHARED / "search" / "korf100.txt", "--puzzle", "tiles"],
        "Kami": [SHARED / "kami" / "levels" / f"{name}.kami" for name in known],
        "match-3": [ROOT / "examples" / "match3" / "two_moves.match3", "--set", "moves=3"],
    }


def main() -> None:
    programs = [sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else str(PROGRAM)]
    for name, arguments in works().items():
        pairs = [
            [
                measure(program, "solve", "--json", "--no-cache", "--threads", "1", *arguments).cpu_seconds
                for program in programs
            ]
            for _ in range(PAIRS)
        ]
        ratio = statistics.median(ours / theirs for theirs, ours in pairs)
        print(f"{name}: {ratio:.2f} of the other's CPU time, which was {pairs[0][0]:.2f} s", flush=True)


if __name__ == "__main__":
    main()
