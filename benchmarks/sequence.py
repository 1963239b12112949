#!/usr/bin/env python3
"""Measures the searches on sequence drag.

Usage: sequence.py compare LEVEL...   States expanded and CPU time of each algorithm
       sequence.py any [FLAG...]      --any on 20 seeded 8x8 boards, 10 seconds each
"""

import random
import sys
import tempfile

from measure import solve

ALGORITHMS = ["auto", "bfs", "bidirectional", "astar"]


def compare(levels: list[str]) -> None:
    print("level", "optimum", *ALGORITHMS, sep="\t")
    totals = dict.fromkeys(ALGORITHMS, 0)
    for level in levels:
        cells = []
        lengths = set()
        for algorithm in ALGORITHMS:
            run = solve(level, "--algorithm", algorithm, "--threads", "1", "--memory-limit", "4G")
            result = run.objects()[0]
            lengths.add(result.get("length", result["status"]))
            totals[algorithm] += result["stats"]["expanded"]
            cells.append(f"{result['stats']['expanded']} ({run.cpu_seconds:.2f} s)")
        print(level, " or ".join(map(str, lengths)), *cells, sep="\t")
    print("all", "", *totals.values(), sep="\t")


def random_board(seed: int, size: int = 8, pieces: int = 30, train: int = 3) -> str:
    """A run of consecutive pieces laid by a random walk, and the other pieces anywhere."""
    draw = random.Random(seed)
    free = [(row, column) for row in range(size) for column in range(size)]
    draw.shuffle(free)
    first = draw.randint(1, pieces - train + 1)
    row, column = free.pop()
    board = {(row, column): first}
    for piece in range(first + 1, first + train):
        row, column = next(s for s in free if abs(s[0] - row) + abs(s[1] - column) == 1)
        free.remove((row, column))
        board[row, column] = piece
    draw.shuffle(free)
    board.update(zip(free, (p for p in range(1, pieces + 1) if not first <= p < first + train)))
    rows = (" ".join(str(board.get((r, c), "-")) for c in range(size)) for r in range(size))
    return "sequence\nperimeter\n" + "\n".join(rows) + "\n"


def solve_any(flags: list[str]) -> None:
    print("seed\tstatus\tsteps\tCPU s\treason")
    solved = 0
    for seed in range(20):
        with tempfile.NamedTemporaryFile("w") as level:
            level.write(random_board(seed))
            level.flush()
            run = solve(level.name, "--any", "--time-limit", "10s", "--memory-limit", "4G", *flags)
        result = run.objects()[0]
        solved += "moves" in result
        print(seed, result["status"], result.get("length", ""), f"{run.cpu_seconds:.2f}",
              result.get("reason", ""), sep="\t")
    print(f"solved {solved} of 20")


if __name__ == "__main__":
    if sys.argv[1:2] == ["any"]:
        solve_any(sys.argv[2:])
    elif sys.argv[1:2] == ["compare"]:
        compare(sys.argv[2:])
    else:
        sys.exit(__doc__)
