#!/usr/bin/env python3
"""Times IDA* with the Manhattan distance beside Burns et al.'s solver, on Korf's smaller instances.

Usage: tiles_peer.py SOLVER SHARED_FOLDER [MOST_NODES]
"""

import csv
import sys
import tempfile
from pathlib import Path

from measure import measure, solve

PLAIN = ["--algorithm", "idastar", "--heuristic", "manhattan", "--threads", "1"]


def peer_seconds(solver: str, tiles: list[str]) -> float:
    goal = " ".join(map(str, range(16)))
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(f"4 4\n{' '.join(tiles)}\n{goal}\n")
        file.flush()
        run = measure("sh", "-c", 'exec "$0" idastar < "$1"', solver, file.name)
    if "solution length" not in run.output:
        sys.exit("the peer found no solution")
    return run.cpu_seconds


def main(solver: str, folder: Path, most_nodes: float) -> None:
    boards = {line.split()[0]: line.split()[1:] for line in (folder / "korf100.txt").open()}
    theirs = ours = 0.0
    nodes = count = 0
    for row in csv.DictReader((folder / "korf100.tsv").open(), delimiter="\t"):
        if int(row["ida_generated"]) > most_nodes:
            continue
        run = solve(f"{folder}/korf100.txt#id={row['id']}", *PLAIN)
        if run.objects()[0]["stats"]["generated"] != int(row["ida_generated"]):
            sys.exit(f"instance {row['id']} generated another number of nodes")
        ours += run.cpu_seconds
        theirs += peer_seconds(solver, boards[row["id"]])
        nodes += int(row["ida_generated"])
        count += 1
    print(f"{count} instances, {nodes} nodes")
    print(f"million nodes a second: peer {nodes / theirs / 1e6:.0f}, ours {nodes / ours / 1e6:.0f}")
    print(f"ratio {theirs / ours:.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2], "search"), float(sys.argv[3]) if sys.argv[3:] else 5e7)
