#!/usr/bin/env python3
"""Times the reading of ever larger files, and the refusal of those past a limit, within 256 MiB."""

import struct
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

from measure import PROGRAM, Run, measure

DICE = "1\n2\nBASIC|BASIC|NONE\n0,1\n1,0\n\n"
RING = "Set A 3 1\nSolved\nEnd\nMove M\nA\n2 3 1\nEnd\n"

# Each makes a file of so many parts, and comes with the usual number.
GROWING: dict[str, tuple[Callable[[int], str], int]] = {
    "dice notes": (lambda count: DICE + "# R0,R0,R0 (3)\n" * count, 1000),
    "kami rows": (lambda count: "kami squares\n" + ("A" * 16 + "B" * 16 + "\n") * count, 20),
    "flood boards": (lambda count: ("1234567" * 28 + "\n") * count, 100),
    "match3 queue": (lambda count: f"match3\nqueue {'abc' * count}\nsize 4\n", 200),
    "sequence comments": (lambda count: "sequence\n" + "# note\n" * count + "1 2 3\n", 5000),
    "snakes": (lambda count: "snakes 10000\n" + "".join(map(snake, range(count))), 40),
    "tiles instances": (lambda count: "1 0 2 3 4 5 6 7 8\n" * count, 1000),
    "tws scrambles": (lambda count: RING + "ScrambleAlg s\nM\nEnd\n" * count, 1000),
}


def snake(number: int) -> str:
    return f"snake {2 * number + 3} {2 * number + 2}\n"


def png_heading(side: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    heading = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + heading + chunk(b"IDAT")


TOO_LARGE: dict[str, Callable[[], bytes]] = {
    "a file of 17 MiB": lambda: DICE.encode() + b"# note\n" * 2_550_000,
    "two million lines": lambda: DICE.encode() + b"#\n" * 2_000_000,
    "a line of 8 MiB": lambda: DICE.encode() + b"R0," * 2_800_000,
    "a billion repeats": lambda: DICE.encode() + b"((R0)x99999)x99999\n",
    "a board of 9999x9999": lambda: b"9999\n9999\nBASIC|BASIC|NONE\n0\n0\n",
    "eight million cells": lambda: b"kami squares\n" + (b"A B " * 2000 + b"\n") * 2000,
    "900,000 levels": lambda: b"1 0 2 3 4 5 6 7 8\n" * 900_000,
    "a billion squares": lambda: b"snakes 1000000000\n",
    "60000x60000 pixels": lambda: png_heading(60_000),
}


def read(file: Path) -> Run:
    """Opens a file, and shows its first level."""
    return measure("prlimit", f"--as={256 << 20}", PROGRAM, "replay", f"{file}#1", "--json")


def main(file: Path) -> None:
    print("file\tusual parts\tCPU ms\tat 10 times\tat 100 times")
    for name, (make, usual) in GROWING.items():
        times = []
        for scale in (1, 10, 100):
            file.write_text(make(usual * scale))
            runs = [read(file) for _ in range(3)]
            if "state" not in runs[0].objects()[0]:
                raise SystemExit(f"{name}: {runs[0].output}")
            times.append(f"{1000 * min(run.cpu_seconds for run in runs):.0f}")
        print(name, usual, *times, sep="\t")

    print("refused\tCPU ms\tmessage")
    for name, make_bytes in TOO_LARGE.items():
        file.write_bytes(make_bytes())
        run = read(file)
        print(name, f"{1000 * run.cpu_seconds:.0f}", run.objects()[0]["error"]["message"], sep="\t")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "level"))
