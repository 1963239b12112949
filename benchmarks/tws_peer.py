#!/usr/bin/env python3
"""Times the scrambles with known answers, and a count of the 2x2x2 cube, beside a built twsearch.

Usage: tws_peer.py TWSEARCH SHARED_FOLDER
"""

import csv
import itertools
import sys
from pathlib import Path

from measure import PROGRAM, measure, solve


def main(twsearch: str, folder: Path) -> None:
    peer = [twsearch, "-t", "1", "--nowrite"]
    print("scrambles\ttwsearch s\tparproof s")
    theirs = ours = 0.0
    rows = csv.DictReader((folder / "answers.tsv").open(), delimiter="\t")
    columns = ("definition", "scramble_file", "moves", "metric")
    for key, group in itertools.groupby(rows, lambda row: [row[name] for name in columns]):
        definition, scrambles, moves, metric = key
        our_flags = ["--set", f"definition={folder / definition}", "--set", f"metric={metric}"]
        their_flags = ["-q"] if metric == "single-step" else []
        if moves != "all":
            our_flags += ["--set", f"moves={moves}"]
            their_flags += ["--moves", moves]
        run = solve(folder / scrambles, "--threads", "1", *our_flags)
        if [each["length"] for each in run.objects()] != [int(row["optimal"]) for row in group]:
            sys.exit(f"{definition}: the lengths differ")
        other = measure(*peer, "-M", "256", *their_flags, folder / definition, folder / scrambles)
        if other.output.count("Found 1 solution") != len(run.objects()):
            sys.exit(f"{definition}: twsearch did not solve them all")
        print(f"{definition} {metric}\t{other.cpu_seconds:.2f}\t{run.cpu_seconds:.2f}")
        theirs += other.cpu_seconds
        ours += run.cpu_seconds
    print(f"all\t{theirs:.2f}\t{ours:.2f}")

    cube = folder / "2x2x2.tws"
    flags = ["--whole", "--counts", "--json", "--set", "moves=U,R,F"]
    for threads in ("1", "2"):
        other = measure(twsearch, "-t", threads, "-g", "--moves", "U,R,F", cube)
        run = measure(PROGRAM, "explore", cube, *flags, "--threads", threads)
        name = f"{run.objects()[0]['states']} cubes on {threads}, wall"
        print(f"{name}\t{other.wall_seconds:.2f}\t{run.wall_seconds:.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2], "search", "tws"))
