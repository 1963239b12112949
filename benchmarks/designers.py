#!/usr/bin/env python3
"""Measures the designers' commands: designers.py SHARED_FOLDER near|rank|fit|solvable

`fit` finds the weights of lib/workflow/rank/difficulty.cpp from every other series of Looping Dice.
`rank` reports on all of them, and on Microban.
`solvable` holds `verify` against plain beams that get half of its work, on hard levels.
"""

import bisect
import csv
import itertools
import math
import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from measure import PROGRAM, measure

Level = dict[str, Any]
Series = dict[str, list[Level]]

SCRAMBLES = ("R U F' D2 L B", "F2 L' D B U2 R'", "U R2 B' L D' F")


def near(shared: Path) -> None:
    count = (PROGRAM, "explore", "--near", "0", "--json", "--no-cache")
    seconds = {}
    for level in sorted((shared / "dice/levels").glob("*.txt")):
        run = measure(*count, level, "--time-limit", "5s", "--memory-limit", "4G")
        seconds[level.stem] = run.wall_seconds if run.objects()[0]["complete"] else math.inf
    late = [name for name, taken in seconds.items() if taken > 5]
    print(f"{len(seconds) - len(late)} of {len(seconds)} dice levels within 5 s; not {', '.join(late)}")
    print(f"median {statistics.median(seconds.values()):.3f} s, 410th {sorted(seconds.values())[409]:.2f} s")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "six.scr")
        for moves in SCRAMBLES:
            file.write_text(f"ScrambleAlg six\n{moves}\nEnd\n")
            run = measure(*count, shared / "search/tws/3x3x3.tws", file)
            found = run.objects()[0]
            print(f"3x3x3 {moves}: {found['optimal_solutions']} of {found['length']} moves, {run.wall_seconds:.2f} s")


def correlation(values: Sequence[float]) -> float:
    """Spearman's, with the order in which the values come. Ties share their ranks."""
    ordered = sorted(values)
    ranks = [(bisect.bisect_left(ordered, value) + bisect.bisect_right(ordered, value)) / 2 for value in values]
    return statistics.correlation(ranks, range(len(values)))


def mean_correlation(series: Series, score: Callable[[Level], float]) -> float:
    return statistics.mean(correlation([score(level) for level in levels]) for levels in series.values())


def ranked_dice(shared: Path) -> tuple[Series, Series]:
    """The series that are fitted, and the others. Packs such as gear_0 to gear_2 are one series."""
    with tempfile.TemporaryDirectory() as cache:
        options = (shared / "dice/packs", "--json", "--cache", cache, "--memory-limit", "4G", "--time-limit", "none")
        measure(PROGRAM, "verify", *options)
        run = measure(PROGRAM, "rank", *options)
    levels = {Path(level["level"]).stem: level for level in run.objects()}
    print(f"rank on {len(levels)} levels with a warm cache: {run.wall_seconds:.1f} s, {run.cpu_seconds:.1f} CPU s")
    series: Series = {}
    for pack in sorted((shared / "dice/packs").glob("*_[0-9].txt")):
        names = [line.split()[1] for line in pack.read_text().splitlines()[1:] if line.strip()]
        series.setdefault(pack.stem.split("_")[0], []).extend(levels[name] for name in names)
    pairs = list(series.items())
    return dict(pairs[0::2]), dict(pairs[1::2])


def rank(shared: Path) -> None:
    fitted, others = ranked_dice(shared)
    microban = measure(
        PROGRAM, "rank", shared / "sokoban/microban.xsb", "--json", "--no-cache", "--time-limit", "5s"
    ).objects()
    print(f"{sum(level['partial'] for level in microban)} of Microban's levels go by a lower bound or lack a metric")
    print("levels\tdifficulty\toptimum alone")
    rows = {name: {name: levels} for name, levels in others.items()}
    rows |= {"not fitted: mean": others, f"fitted ({', '.join(fitted)}): mean": fitted, "Microban": {"": microban}}
    for name, series in rows.items():
        both = mean_correlation(series, lambda level: float(level["difficulty"]))
        alone = mean_correlation(series, lambda level: float(level["metrics"]["optimum"]))
        print(f"{name}\t{both:.3f}\t{alone:.3f}")


def fit(shared: Path) -> None:
    fitted, _ = ranked_dice(shared)

    def quality(weights: tuple[float, float, float]) -> float:
        def difficulty(level: Level) -> float:
            metrics = level["metrics"]
            misleading = 0.5 if metrics["misleading"] is None else metrics["misleading"]
            terms = (math.log2(1 + metrics["choices"]), math.log2(1 + metrics["effort"]), misleading)
            return math.log2(1 + metrics["optimum"]) + math.fsum(a * b for a, b in zip(weights, terms))

        return mean_correlation(fitted, difficulty)

    # Every metric keeps some weight, since other games may differ more in it than this one does.
    grid = itertools.product((0.25, 0.5, 0.75, 1, 1.5, 2, 3), (0.02, 0.05, 0.1, 0.2, 0.3), (0.25, 0.5, 1, 2))
    best = max(grid, key=quality)
    print(f"choices, effort and misleading weigh {best}, for a mean correlation of {quality(best):.3f}")


def shuffled_dice(seed: int) -> str:
    """An enabler rules out group theory, and equal dice make most such levels solvable."""
    goal = [f"{'E ' if place % 6 == 0 else ''}{place // (2 + seed % 3)}" for place in range(25)]
    start = random.Random(seed).sample(goal, len(goal))
    return f"5\n5\nBASIC|BASIC|ENABLER\n{','.join(start)}\n{','.join(goal)}\n"


def compare_with_beams(name: str, levels: Sequence[str | Path], expansions: int) -> None:
    """Limits are in expansions, so the counts are the same on any machine."""

    def is_settled(*words: str | Path) -> bool:
        options = ("--json", "--no-cache", "--threads", "1", "--memory-limit", "2G", "--time-limit", "none")
        return bool(measure(PROGRAM, *words, *options).objects()[0]["status"] != "unknown")

    unknown = [level for level in levels if not is_settled("verify", level, "--node-limit", str(expansions))]
    beams = [("--algorithm", f"beam:width={width}", "--node-limit", str(expansions // 2)) for width in (100, 1000)]
    missed = [level for level in unknown if any(is_settled("solve", level, *beam) for beam in beams)]
    print(f"{name}, {expansions} expansions: verify answers {len(levels) - len(unknown)} of {len(levels)};")
    print(f"  of the rest, a beam of width 100 or 1000 answers {len(missed)}", *(Path(each).name for each in missed))


def solvable(shared: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{seed}.txt") for seed in range(21)]
        for seed, file in enumerate(files):
            file.write_text(shuffled_dice(seed))
        compare_with_beams("shuffled 5x5 dice", files, 200_000)
    folder = shared / "puzzlescript"
    games, optima = (
        list(csv.DictReader((folder / name).read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
        for name in ("games.tsv", "optima.tsv")
    )
    winnable = {row["game"] for row in games if row["can_be_won"] == "yes"}
    rows = [row for row in optima if row["status"] == "unknown" and row["game"] in winnable]
    levels = [f"{folder / 'games' / row['game']}#{int(row['level']) + 1}" for row in rows[::3]]
    compare_with_beams("every third PuzzleScript level that the original leaves open", levels, 200_000)


if __name__ == "__main__":
    verbs = {"near": near, "rank": rank, "fit": fit, "solvable": solvable}
    if len(sys.argv) != 3 or sys.argv[2] not in verbs:
        raise SystemExit(__doc__)
    verbs[sys.argv[2]](Path(sys.argv[1]))
