#!/usr/bin/env python3
"""Times this build beside another, and checks that their answers agree.

Usage: beside_release.py OTHER_PROGRAM [PATTERN [PAIRS]]

PATTERN picks works by name. Each figure is the median of PAIRS pairs of runs, by default one.
"""

import csv
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import PROGRAM, ROOT, SHARED, Run, measure

PLAIN_BOARD = "3\n4\nWIDE 1|WIDE 1|NONE\n5,1,3,0,2,4,0,5,1,3,4,2\n0,0,1,1,2,2,3,3,4,4,5,5\n"
ANSWERS = ("status", "length", "score", "states", "median")


def works(scratch: Path) -> dict[str, list[str | Path]]:
    with open(SHARED / "kami" / "expected.tsv", encoding="utf-8") as table:
        known = [row["name"] for row in csv.DictReader(table, delimiter="\t") if row["optimum"].isdigit()]
    board = scratch / "board.txt"
    board.write_text(PLAIN_BOARD)
    dice, kami = SHARED / "dice", SHARED / "kami" / "levels"
    tws = SHARED / "search" / "tws"
    solve = ["solve", "--no-cache", "--no-notes"]
    one, two = [*solve, "--threads", "1"], [*solve, "--threads", "2"]
    hardest = ["--exclude", "l_big_ai.txt", "--exclude", "b_slack.txt"]
    duel = ["--set", "rules=duel", "--set", "players=3", "--memory-limit", "2G"]
    return {
        "421 dice levels": [*one, dice / "levels", *hardest],
        "scrambled dice": [*one, dice / "scrambled"],
        "l_big_ai": [*two, dice / "levels" / "l_big_ai.txt"],
        "Korf's 100": [*one, SHARED / "search" / "korf100.txt", "--puzzle", "tiles"],
        "149 known Kami levels": [*one, *(kami / f"{name}.kami" for name in known)],
        "all 161 Kami levels": [*two, kami],
        "explore": ["explore", board],
        "Flood-It": [*one, SHARED / "flood" / "pc19.txt"],
        "sequence drag": [*one, SHARED / "sequence" / "levels"],
        "cube scrambles": [*one, tws / "2x2x2.scr", "--set", f"definition={tws}/2x2x2.tws"],
        "cube count": ["explore", tws / "2x2x2.tws", "--whole", "--counts", "--set", "moves=U,R,F"],
        "no symmetry": [*two, dice / "levels" / "w_unique_transpose.txt", "--no-symmetry"],
        "snakes": ["odds", SHARED / "snakes" / "boards" / "milton-bradley.txt", *duel],
        "match-3": [*two, ROOT / "examples" / "match3" / "two_moves.match3", "--set", "moves=3"],
    }


def answers(run: Run) -> list[list[object]]:
    return [[result.get(field) for field in ANSWERS] for result in run.objects()]


def compared(pairs: list[tuple[Run, Run]], figure: Callable[[Run], float]) -> str:
    theirs, ours = (statistics.median(figure(pair[side]) for pair in pairs) for side in (0, 1))
    ratio = statistics.median(figure(other) / figure(this) for other, this in pairs)
    return f"{theirs:.2f} / {ours:.2f} = {ratio:.2f}"


def main(other: str, pattern: str = "", count: str = "1") -> None:
    print("work\twall s, other / this\tCPU s\tpeak GiB")
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in works(Path(scratch)).items():
            if not re.search(pattern, name):
                continue
            call = [*arguments, "--json"]
            pairs = [(measure(other, *call), measure(PROGRAM, *call)) for _ in range(int(count))]
            if not pairs[0][1].output or answers(pairs[0][0]) != answers(pairs[0][1]):
                sys.exit(f"{name}: the answers differ")
            wall = compared(pairs, lambda run: run.wall_seconds)
            cpu = compared(pairs, lambda run: run.cpu_seconds)
            peak = compared(pairs, lambda run: run.peak_bytes / 2**30)
            print(name, wall, cpu, peak, sep="\t", flush=True)


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
