#!/usr/bin/env python3
"""Times dice levels beside a built yardstick solver, one process a level and without their notes.

Usage: dice_yardstick.py YARDSTICK LEVEL... [-- PARPROOF_FLAG...]
"""

import sys
import tempfile
from pathlib import Path

from measure import measure, solve


def main(yardstick: str, levels: list[str], flags: list[str]) -> None:
    print("level\toptimum\tyardstick s\tone thread s\tratio\ttwo threads gain\tbits\tbytes a state")
    theirs = ours = 0.0
    count = 0
    for level in map(Path, levels):
        peer = measure(yardstick, level, "2.5e8")
        if "optimal" not in peer.output:
            print(f"{level.stem}\tnot solved by the yardstick")
            continue
        bits, _, length = peer.output.split()[:3]
        with tempfile.NamedTemporaryFile("w") as bare:
            bare.write("\n".join(level.read_text().splitlines()[:5]))
            bare.flush()
            one = solve(bare.name, "--threads", "1", *flags)
            two = solve(bare.name, "--threads", "2", *flags)
        result = one.objects()[0]
        if result["length"] != int(length):
            sys.exit(f"{level}: {result['length']} moves, but the yardstick needs {length}")
        theirs += peer.cpu_seconds
        ours += one.cpu_seconds
        count += 1
        if peer.cpu_seconds > 0.5:
            print(
                f"{level.stem}\t{length}\t{peer.cpu_seconds:.2f}\t{one.cpu_seconds:.2f}"
                f"\t{one.cpu_seconds / peer.cpu_seconds:.3f}"
                f"\t{one.wall_seconds / two.wall_seconds:.2f}\t{bits}"
                f"\t{one.peak_bytes / result['stats']['stored']:.1f}"
            )
    print(f"all {count}\t\t{theirs:.2f}\t{ours:.2f}\t{ours / theirs:.3f}")


if __name__ == "__main__":
    words = sys.argv[1:] + ["--"]
    if len(words) < 3:
        sys.exit(__doc__)
    split = words.index("--")
    main(words[0], words[1:split], words[split + 1 : -1])
