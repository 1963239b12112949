#!/usr/bin/env python3
"""Measures `explore --near` and `rank`: designers.py SHARED_FOLDER near|rank|fit

`fit` finds the weights of lib/workflow/rank/difficulty.cpp from every other series of Looping Dice.
`rank` reports on all of them, and on Microban.
"""

import bisect
import itertools
import math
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

    grid = itertools.product((0.25, 0.5, 0.75, 1, 1.5, 2, 3), (0.02, 0.05, 0.1, 0.2, 0.3), (0.25, 0.5, 1, 2))
    best = max(grid, key=quality)
    print(f"choices, effort and misleading weigh {best}, for a mean correlation of {quality(best):.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[2] not in ("near", "rank", "fit"):
        raise SystemExit(__doc__)
    {"near": near, "rank": rank, "fit": fit}[sys.argv[2]](Path(sys.argv[1]))
