"""Checks and times the puzzles with costs: costs.py SHARED_FOLDER [sokoban|tiles|pancakes|memory]..."""

import csv
import sys
import tempfile
from pathlib import Path

from measure import solve


def rows_of(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def sokoban(shared: Path) -> None:
    rows = rows_of(shared / "sokoban" / "microban.tsv")
    aims = {
        "pushes": ([row for row in rows if row["level"] not in ("93", "144", "145", "153")], "fewest_pushes"),
        "moves,pushes": ([row for row in rows if row["moves_source"] == "both"], "fewest_moves"),
        "pushes,moves": ([row for row in rows if row["pushes_source"] == "both"], "fewest_pushes"),
    }
    for metric, (chosen, column) in aims.items():
        levels = [f"{shared}/sokoban/microban.xsb#{row['level']}" for row in chosen]
        run = solve(*levels, "--set", f"metric={metric}", "--threads", "1", "--time-limit", "60s")
        results = run.objects()
        right = sum(
            result["status"] == "optimal" and result["cost"] == int(row[column])
            for result, row in zip(results, chosen)
        )
        slowest = sorted(((round(each["stats"]["seconds"], 2), each["id"]) for each in results), reverse=True)
        print(f"{metric}: {right} of {len(chosen)} in {run.cpu_seconds:.2f} CPU s; slowest {slowest[:6]}")


def tiles(shared: Path) -> None:
    run = solve(shared / "search" / "korf100.txt", "--puzzle", "tiles", "--set", "cost=heavy")
    rows = rows_of(shared / "search" / "korf100-heavy.tsv")
    results = run.objects()
    right = sum(
        result["status"] == "optimal" and result["cost"] == int(row["optimal_cost"])
        for result, row in zip(results, rows)
    )
    generated = sum(result["stats"]["generated"] for result in results)
    print(f"heavy tiles: {right} right, {generated} nodes, {run.wall_seconds:.1f} s, {run.cpu_seconds:.1f} CPU s")


def pancakes(shared: Path) -> None:
    rows = [row for row in rows_of(shared / "search" / "pancake20.tsv") if row["optimal_cost"]]
    with tempfile.NamedTemporaryFile("w") as stacks:
        print("pancakes", *(row["stack"] for row in rows), sep="\n", file=stacks, flush=True)
        run = solve(stacks.name, "--algorithm", "idastar", "--threads", "1")
    generated = sum(result["stats"]["generated"] for result in run.objects())
    peer = sum(int(row["idastar_generated"]) for row in rows)
    print(f"pancakes: {generated} nodes to the peer's {peer}, {generated / run.cpu_seconds / 1e6:.0f}M a second")


def memory(shared: Path) -> None:
    with tempfile.NamedTemporaryFile("w") as stack:
        print("pancakes\ncost heavy\n11 4 13 8 1 15 6 10 2 14 0 7 12 3 9 5", file=stack, flush=True)
        works = {
            "pancakes": [stack.name, "--heuristic", "gap-6"],
            "tiles": [f"{shared}/search/korf100.txt#88", "--puzzle", "tiles", "--heuristic", "manhattan"],
        }
        for name, arguments in works.items():
            counts = [
                solve(*arguments, "--algorithm", "astar", "--node-limit", str(int(1e5 * 1.2**step))).objects()[0]["stats"]
                for step in range(8)
            ]
            sizes = [each["peak_bytes"] / each["stored"] for each in counts]
            print(f"A* on {name}: {min(sizes):.1f} to {max(sizes):.1f} bytes a state")


if __name__ == "__main__":
    for work in (sokoban, tiles, pancakes, memory):
        if work.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            work(Path(sys.argv[1]))
