#!/usr/bin/env python3
"""Measures searches on disk, or on two ranks. Open MPI needs a user other than root.

Usage: large_searches.py disk|cluster SHARED_FOLDER SCRATCH_FOLDER
"""

import json
import sys
from pathlib import Path

from measure import PROGRAM, Run, measure, solve


def show(name: str, run: Run) -> None:
    print(f"{name}\t{run.wall_seconds:.1f}\t{run.cpu_seconds:.1f}\t{run.peak_bytes / 2**20:.0f}")


def pancakes(count: int) -> str:
    text = f"Set CAKE {count} 1\nSolved\nEnd\n"
    for flipped in range(2, count + 1):
        order = [*range(flipped, 0, -1), *range(flipped + 1, count + 1)]
        text += f"Move F{chr(ord('a') + flipped)}\nCAKE\n{' '.join(map(str, order))}\nEnd\n"
    return text


def disk(shared: Path, scratch: Path) -> None:
    level = shared / "dice" / "levels" / "w_unique_transpose.txt"
    on_disk = ["--disk", str(scratch / "layers"), "--memory-limit"]
    ways: dict[str, list[str]] = {"in memory": [], "on disk": [*on_disk, "256M"]}
    for name, flags in ways.items():
        run = solve(level, "--no-symmetry", *flags)
        show(f"{run.objects()[0]['length']} moves {name}", run)

    known = json.loads((shared / "search" / "distributions.json").read_text())
    counts = {entry["id"]: entry["counts"] for entry in known}
    rows = ",".join(map(str, [*range(1, 9), *[0] * 8]))
    for name, file, text, limit in (
        ("pancake-11", "pancakes.tws", pancakes(11), "64M"),
        ("loopover-4x4-top-two-rows", "rows.txt", f"4\n4\nBASIC|BASIC|NONE\n{rows}\n{rows}\n", "1G"),
    ):
        (scratch / file).write_text(text)
        run = measure(PROGRAM, "explore", scratch / file, "--whole", "--counts", "--json", *on_disk, limit)
        if run.objects()[0]["per_depth"] != counts[name]:
            sys.exit(f"{name}: the counts differ: {run.output}")
        show(name, run)


def cluster(shared: Path) -> None:
    """A run's peak is that of its largest process."""
    level = shared / "dice" / "levels" / "w_unique_transpose.txt"
    arguments = ["solve", str(level), "--no-symmetry", "--threads", "1", "--json", "--no-cache"]
    show("parproof", measure(PROGRAM, *arguments))
    for ranks in ("1", "2"):
        run = measure("mpirun", "-n", ranks, PROGRAM.with_name("parproof-mpi"), *arguments)
        result = run.objects()[0]
        show(f"{result['length']} moves on {ranks}", run)
        print(f"\t{result['stats']}")


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("disk", "cluster"):
        sys.exit(__doc__)
    print("run\twall s\tCPU s\tpeak MiB")
    if sys.argv[1] == "disk":
        disk(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        cluster(Path(sys.argv[2]))
