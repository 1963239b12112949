#!/usr/bin/env python3
"""Measures PuzzleScript levels, beside the original engine under the referee.

Usage: puzzlescript.py SHARED_FOLDER peer CHECKOUT [EVERY]   one thread beside the original
       puzzlescript.py SHARED_FOLDER referee CHECKOUT        our solutions, played by the original
       puzzlescript.py SHARED_FOLDER settle SECONDS [FLAG...]  how many levels are settled
       puzzlescript.py SHARED_FOLDER threads LEVEL...        one thread beside two
       puzzlescript.py SHARED_FOLDER open                    reading a game and starting a level

CHECKOUT is one of increpare/PuzzleScript. EVERY takes only each so-manyth level.
"""

import csv
import statistics
import sys
from pathlib import Path

from measure import PROGRAM, measure, solve

Row = dict[str, str]


def table(path: Path) -> list[Row]:
    return list(csv.DictReader(path.open(), delimiter="\t", quoting=csv.QUOTE_NONE))


def level_of(folder: Path, row: Row) -> str:
    return f"{folder / 'games' / row['game']}#{int(row['level']) + 1}"


def referee(folder: Path, checkout: str, verb: str, row: Row, last: str) -> dict[str, float]:
    game = folder / "games" / row["game"]
    command = ("node", folder / "referee.js", checkout, verb, game, row["level"], last, "--json")
    return measure(*command).objects()[0]


def beside_peer(folder: Path, checkout: str, every: int) -> None:
    """Ours is the whole process. The original's is its search alone."""
    rows = [row for row in table(folder / "optima.tsv") if row["status"] == "optimal"]
    ratios = []
    print("level\toriginal s\tparproof s")
    for row in [row for row in rows if float(row["cpu_seconds"]) > 0.3][::every]:
        theirs = referee(folder, checkout, "bfs", row, "1000000")
        ours = solve(level_of(folder, row), "--threads", "1")
        if ours.objects()[0]["length"] != theirs["optimum"]:
            sys.exit(f"{level_of(folder, row)}: the lengths differ")
        print(f"{row['game']} {row['level']}\t{theirs['cpu_seconds']}\t{ours.cpu_seconds:.4f}")
        if theirs["cpu_seconds"] > 0.3:
            ratios.append(theirs["cpu_seconds"] / ours.cpu_seconds)
    print(f"{len(ratios)} levels over 0.3 s: median {statistics.median(ratios):.0f} times as fast,")
    print(f"from {min(ratios):.0f} to {max(ratios):.0f}")


def check_solutions(folder: Path, checkout: str) -> None:
    count = 0
    for row in table(folder / "optima.tsv"):
        result = solve(level_of(folder, row), "--any", "--node-limit", "50000").objects()[0]
        if not result.get("moves"):
            continue
        if not referee(folder, checkout, "replay", row, "".join(result["moves"]))["won"]:
            sys.exit(f"{level_of(folder, row)}: the original does not win")
        count += 1
    print(f"{count} solutions win in the original")


def settle(folder: Path, seconds: str, flags: list[str]) -> None:
    winnable = {row["game"] for row in table(folder / "games.tsv") if row["can_be_won"] == "yes"}
    rows = [row for row in table(folder / "optima.tsv") if row["game"] in winnable]
    statuses = []
    for row in rows:
        run = solve(level_of(folder, row), "--time-limit", seconds, "--memory-limit", "2G", *flags)
        statuses.append(run.objects()[0]["status"])
    for status in sorted(set(statuses)):
        count = statuses.count(status)
        print(f"{status}\t{count} of {len(rows)}\t{count / len(rows):.1%}")


def compare_threads(levels: list[str]) -> None:
    print("level\tone s\ttwo s\tratio")
    for level in levels:
        one, two = (solve(level, "--threads", count).wall_seconds for count in ("1", "2"))
        print(f"{level}\t{one:.2f}\t{two:.2f}\t{one / two:.2f}")


def time_opening(folder: Path) -> None:
    games = [folder / "games" / row["game"] for row in table(folder / "games.tsv")]
    times = [measure(PROGRAM, "replay", f"{game}#1", "--json").cpu_seconds for game in games]
    print(f"median {statistics.median(times) * 1000:.1f} ms, most {max(times) * 1000:.1f} ms")


def main(arguments: list[str]) -> None:
    folder = Path(arguments[0] if arguments else "", "puzzlescript")
    match arguments[1:]:
        case ["peer", checkout, *every]:
            beside_peer(folder, checkout, int(every[0]) if every else 1)
        case ["referee", checkout]:
            check_solutions(folder, checkout)
        case ["settle", seconds, *flags]:
            settle(folder, seconds, flags)
        case ["threads", *levels]:
            compare_threads(levels)
        case ["open"]:
            time_opening(folder)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
