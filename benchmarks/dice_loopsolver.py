#!/usr/bin/env python3
"""Times the 20 shuffled 4x4 boards beside torchlight/loopsolver: dice_loopsolver.py JAR"""

import re
import sys

from measure import SHARED, measure, solve


def main(jar: str) -> None:
    levels = sorted((SHARED / "dice" / "loopover").glob("r*.txt"))
    rows = (level.read_text().splitlines()[3].split(",") for level in levels)
    boards = ("".join(chr(ord("A") + int(cell)) for cell in row) for row in rows)
    theirs = measure("java", "-jar", jar, *boards)
    ours = solve(*levels, "--threads", "1")
    # It writes two steps of one line as "4U2".
    lengths = [len(re.findall("[UL]|(?<=[UL])2", line)) for line in theirs.output.splitlines()]
    if lengths != [result["length"] for result in ours.objects()]:
        sys.exit("the lengths differ")
    for name, run in (("loopsolver", theirs), ("parproof", ours)):
        print(f"{name}: {run.wall_seconds:.2f} s, and {run.cpu_seconds:.2f} s of CPU time")
    print(f"{theirs.wall_seconds / ours.wall_seconds:.2f} times as fast")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
