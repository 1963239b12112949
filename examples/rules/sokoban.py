"""Sokoban, counting moves: parproof solve FILE.xsb --rules 'python3 sokoban.py'

A state is the board as it is written, with rows of equal length.
"""

import re
from collections.abc import Iterator

import parproof

BOARD = re.compile(r"(?:^[-_ .$*@+]*#[-_ .$*@+#]*$\n?)+", re.MULTILINE)
EMPTIED = {"@": " ", "+": "."}
WITH_PUSHER = {" ": "@", "$": "@", ".": "+", "*": "+"}
WITH_BOX = {" ": "$", ".": "*"}
WITHOUT_BOX = {"$": " ", "*": "."}
WITHOUT_GOAL = {".": " ", "*": "$", "+": "@"}


def levels(text: str) -> Iterator[parproof.Level[str] | parproof.LevelError]:
    for found in BOARD.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        rows = re.sub("[-_]", " ", found[0]).splitlines()
        board = "".join(row.ljust(max(map(len, rows))) + "\n" for row in rows)
        if board.count("@") + board.count("+") != 1 or board.count("$") != board.count(".") + board.count("+"):
            yield parproof.LevelError("a board needs one pusher, and as many boxes as goals", line)
        else:
            yield parproof.Level(board, line=line)


def moves(board: str) -> Iterator[tuple[str, str]]:
    width = board.index("\n") + 1
    pusher = max(board.find("@"), board.find("+"))
    left = board[:pusher] + EMPTIED[board[pusher]] + board[pusher + 1 :]
    for name, step in (("l", -1), ("u", -width), ("r", 1), ("d", width)):
        to, beyond = pusher + step, pusher + 2 * step
        if not 0 <= to < len(board) or board[to] not in WITH_PUSHER:
            continue
        after = left[:to] + WITH_PUSHER[board[to]] + left[to + 1 :]
        if board[to] in WITH_BOX:
            yield name, after
        elif 0 <= beyond < len(board) and board[beyond] in WITH_BOX:
            yield name.upper(), after[:beyond] + WITH_BOX[board[beyond]] + after[beyond + 1 :]


def solved(board: str) -> bool:
    return "$" not in board


def edits(board: str) -> Iterator[parproof.Edit]:
    """Each box with each goal, and each wall that is not on the rim of the drawing."""
    width = board.index("\n") + 1

    def where(place: int) -> str:
        return f"row {place // width + 1}, column {place % width + 1}"

    def without(text: str, place: int, table: dict[str, str]) -> str:
        return text[:place] + table[text[place]] + text[place + 1 :]

    for place, cell in enumerate(board):
        if cell in WITHOUT_BOX:
            for goal in (goal for goal, other in enumerate(board) if other in WITHOUT_GOAL):
                text = without(without(board, place, WITHOUT_BOX), goal, WITHOUT_GOAL)
                yield parproof.Edit(f"without the box in {where(place)} and the goal in {where(goal)}", text)
        elif cell == "#" and width < place < len(board) - width and 0 < place % width < width - 2:
            yield parproof.Edit(f"without the wall in {where(place)}", without(board, place, {"#": " "}))


if __name__ == "__main__":
    parproof.serve(
        levels, moves, solved, draw=str.splitlines, write=str, edits=edits, extensions=[".xsb"], sources=[__file__]
    )
