"""Levels at the size limits, for limits.py. Every adapter needs an entry in `LEVELS`."""

import random
import string
from collections.abc import Callable, Iterable

COLOURS = string.digits + string.ascii_uppercase


def shuffled(items: Iterable[object], seed: int = 1) -> list[str]:
    words = [str(item) for item in items]
    random.Random(seed).shuffle(words)
    return words


def rows(cells: list[str], columns: int, gap: str = " ") -> str:
    return "".join(gap.join(cells[at : at + columns]) + "\n" for at in range(0, len(cells), columns))


def drawn(kinds: Iterable[str], count: int) -> list[str]:
    return random.Random(1).choices(list(kinds), k=count)


def dice(rules: str, letter: str = "") -> str:
    cells = [f"{letter if cell % 9 == 0 else ''}{cell % 36}" for cell in range(144)]
    return f"12\n12\n{rules}\n{','.join(shuffled(cells))}\n{','.join(cells)}\n"


def quilt(game: str, colours: int, scale: int = 1) -> str:
    """32 by 32 patches, each `scale` cells wide."""
    patches = drawn(COLOURS[:colours], 1024)
    side = range(32 * scale)
    cells = [patches[row // scale * 32 + column // scale] for row in side for column in side]
    return f"{game} squares\n" + rows(cells, len(side), "")


def match3(settings: str) -> str:
    return f"match3\n{settings}\n" + rows(drawn(["a0", "b0", "c0"], 64), 8)


def snakes(settings: str) -> str:
    squares = shuffled(range(2, 10_000))[:4000]
    return f"snakes 10000\n{settings}\n" + rows(squares, 2)


def sokoban(side: int, boxes: int) -> str:
    """An open yard, with the boxes away from its walls."""
    cells = [" "] * side * side
    for place in range(side * side):
        if not (0 < place // side < side - 1 and 0 < place % side < side - 1):
            cells[place] = "#"
    inner = range(2, side - 2, 2)
    places = shuffled(row * side + column for row in inner for column in inner)
    for spot, mark in zip(places, "@" + "$." * boxes):
        cells[int(spot)] = mark
    return rows(cells, side, "")


def tiles(side: int) -> str:
    """The goal turned half round, which the parity allows."""
    tiles = [str(tile) for tile in reversed(range(side * side))]
    return "tiles\n" + rows(tiles, side)


def tws(sets: int, slots: int, twists: int, moves: int, scrambles: int = 1) -> str:
    """Each move turns four pieces round in every third set."""
    chooser = random.Random(1)
    text = "".join(f"Set S{each} {slots} {twists}\n" for each in range(sets)) + "Solved\nEnd\n"
    for move in range(moves):
        text += f"Move M{move}_\n"
        for each in range(move % min(sets, 3), sets, 3):
            row = [str(slot + 1) for slot in range(slots)]
            ring = chooser.sample(range(slots), 4)
            for source, target in zip(ring, ring[1:] + ring[:1]):
                row[target] = str(source + 1)
            text += f"S{each}\n{' '.join(row)}\n"
        text += "End\n"
    names = [f"M{move}_" for move in range(moves)]
    length = 60 if scrambles == 1 else 12
    for number in range(scrambles):
        text += f"ScrambleAlg s{number}\n{' '.join(chooser.choices(names, k=length))}\nEnd\n"
    return text


def script(rules: str, board: str) -> str:
    """A PuzzleScript game. `t` lies under the others."""
    objects = "".join(f"{name}\nred\n" for name in ("background .", "player p", "a", "b", "t"))
    return (
        f"objects\n{objects}legend\nab = a or b\nabt = ab or t\nsounds\n"
        f"collisionlayers\nbackground\nt\nplayer, a, b\nrules\n{rules}\n"
        f"winconditions\nall t on b\nlevels\n{board}\n"
    )


def pushing(rules: str, side: int) -> str:
    board = rows(["p", *drawn("......abt", side * side - 1)], side, "")
    return script(f"[ > player | ab ] -> [ > player | > ab ]\n{rules}", board)


# The second step to the right starts a binary counter of 60 digits.
COUNTER = script(
    "right [ player | ab ] -> [ player | ab t ] again\n"
    "right [ b t | ab ] -> [ a | ab t ]\n[ a t ] -> [ b ]",
    "p.." + "a" * 60 + "\nt" + "." * 62,
)


LEVELS: dict[str, dict[str, Callable[[], str]]] = {
    "dice": {
        "12x12": lambda: dice("BASIC|BASIC|NONE"),
        "12x12 with rules": lambda: dice("GEAR|CAROUSEL|ENABLER", "E "),
        "long note": lambda: "3\n3\nBASIC|BASIC|NONE\n0,1,2,3,4,5,6,7,8\n2,0,1,3,4,5,6,7,8\n\n"
        "# R0 (C0 C0 C0)x33330\n",
    },
    "kami": {
        "36 colours": lambda: quilt("kami", 36),
        "65,536 cells": lambda: quilt("kami", 4, 8),
    },
    "flood": {
        "36 colours": lambda: quilt("flood", 36),
        "65,536 cells": lambda: quilt("flood", 6, 8),
        "100,000 boards": lambda: rows(drawn("123456", 144), 144, "") * 100_000,
    },
    "match3": {
        "cascades": lambda: match3("queue a\nmoves 5\ntarget 99999999"),
        "score": lambda: match3("queue abcacbbac\nmoves 50"),
        "chance": lambda: match3("moves 50"),
    },
    "pancakes": {
        "127": lambda: "pancakes\n" + rows(shuffled(range(127)), 127),
        "100,000 stacks": lambda: "pancakes\n" + rows(shuffled(range(40)), 40) * 100_000,
    },
    "puzzlescript": {
        "65,536 cells": lambda: pushing("", 256),
        "long chain": lambda: COUNTER,
    },
    "sokoban": {
        "40 boxes": lambda: sokoban(250, 40),
        "3,000 boxes": lambda: sokoban(250, 3000),
    },
    "sequence": {
        "12x12": lambda: "sequence\n" + rows(shuffled([*range(1, 131), *"-" * 14]), 12),
        "drags": lambda: "sequence\nmetric drags\n- 1 2 3 4 -\n- - - - 5 -\n- - 8 7 6 -\n- - - 9 - -\n",
    },
    "snakes": {
        "four players": lambda: "snakes 10000\nplayers 4\n",
        "pushing": lambda: snakes("rules duel q=0.5 p=0.5 six=move players=4"),
        "every six": lambda: "snakes 10000\nsix again\n",
        "many solutions": lambda: "snakes 100\nplayers 2\n",
    },
    "tiles": {
        "5x5": lambda: tiles(5),
        "3x3": lambda: tiles(3),
        "100,000 boards": lambda: rows([str(tile) for tile in reversed(range(16))], 16) * 100_000,
    },
    "tws": {
        "255 slots": lambda: tws(1, 255, 1, 40),
        "4,000 moves": lambda: tws(2, 128, 8, 1333),
        "8,184 slots": lambda: tws(341, 24, 1, 80),
        "100,000 scrambles": lambda: tws(2, 12, 2, 6, 100_000),
    },
}
