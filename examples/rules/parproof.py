"""Lets parproof search a game that is written in Python. Copy this file beside the game, and call `serve`.

A state may be made of strings, numbers, None, tuples, lists, sets, dicts, enums, named tuples and
dataclasses. Two of its parts never share an object. Once `serve` is called, what the game prints
goes to standard error. See docs/rules.md in parproof's manual.
"""

from __future__ import annotations

import dataclasses
import enum
import functools
import importlib
import itertools
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

State = TypeVar("State")


@dataclasses.dataclass
class Level(Generic[State]):
    """What `levels` may give in place of a bare state."""

    state: State
    id: str | None = None
    line: int | None = None
    par: int | None = None
    solutions: Sequence[Sequence[str]] = ()


@dataclasses.dataclass
class Edit:
    """One small change to a level, for `audit`: in words, and as a file that holds the changed level."""

    edit: str
    text: str
    kind: str = "piece"  # Or "rule".
    adds: bool = False  # Only `audit --harder` tries an edit that takes nothing away.


class LevelError(ValueError):
    """Raise it from `levels` for a bad file, or give it in place of one bad level."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def _expression(value: Any) -> str:
    """Python that makes the value again. Sets are sorted; a dict keeps its order, which rules can see."""
    kind = type(value)
    if kind in (int, str, bool, float, bytes) or value is None:
        return repr(value)
    if kind is tuple:
        return "(" + "".join([_expression(item) + "," for item in value]) + ")"
    if kind is list:
        return "[" + ",".join(map(_expression, value)) + "]"
    if kind in (set, frozenset):
        return f"{kind.__name__}([{','.join(sorted(map(_expression, value)))}])"
    if kind is dict:
        return "{" + ",".join(f"{_expression(key)}:{_expression(item)}" for key, item in value.items()) + "}"
    name = f"_({kind.__module__ + ':' + kind.__qualname__!r})"
    if isinstance(value, enum.Enum):
        return f"{name}({_expression(value.value)})"
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return name + _expression(tuple(value))
    if dataclasses.is_dataclass(value) and all(field.init for field in dataclasses.fields(value)):
        for extra in getattr(value, "__dict__", {}).keys() - {field.name for field in dataclasses.fields(value)}:
            raise TypeError(f"{kind.__name__}.{extra} is no field of the dataclass; give it a type annotation")
        parts = (f"{field.name}={_expression(getattr(value, field.name))}" for field in dataclasses.fields(value))
        return f"{name}({','.join(parts)})"
    raise TypeError(f"a state cannot hold a {kind.__name__}; use a tuple or a dataclass, or give encode and decode")


@functools.lru_cache(maxsize=None)
def _class_named(name: str) -> Any:
    module, path = name.split(":")
    return functools.reduce(getattr, path.split("."), importlib.import_module(module))


def _encode(state: Any) -> str:
    return state if type(state) is str and state[:1] != "=" else "=" + _expression(state)


def _decode(text: str) -> Any:
    # parproof sends only texts that `_encode` has made.
    return eval(text[1:], {"_": _class_named}) if text[:1] == "=" else text


def _whole(number: Any, source: str) -> int:
    if isinstance(number, (int, float)) and number == int(number):
        return int(number)
    raise TypeError(f"{source} must give a whole number, not {number!r}")


def _imported_files() -> list[str]:
    """All but the standard library's."""
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    standard = os.path.dirname(os.__file__) + os.sep
    return sorted({file for file in files if os.path.isfile(file) and ("-packages" in file or not file.startswith(standard))})


def serve(
    levels: Callable[..., Iterable[State | Level[State] | LevelError]],
    moves: Callable[[State], Iterable[tuple[object, State]]],
    solved: Callable[[State], bool],
    *,
    cost: Callable[[State, Any, State], int] | None = None,
    bound: Callable[[State], int] | None = None,
    estimate: Callable[[State], int] | None = None,
    lost: Callable[[State], bool] | None = None,
    draw: Callable[[State], Iterable[str]] | None = None,
    write: Callable[[State], str] | None = None,
    edits: Callable[[State], Iterable[Edit]] | None = None,
    name: str = "rules",
    extensions: Sequence[str] = (),
    options: Mapping[str, str] | None = None,
    sources: Sequence[str] = (),
    encode: Callable[[State], str] = _encode,
    decode: Callable[[str], State] = _decode,
) -> None:
    """Answers parproof until it is done.

    `levels(text)` gives the start of each level in a file; with `options`, it is `levels(text, chosen)`.
    `moves(state)` gives pairs of a name and the next state, and must leave `state` as it is.
    `cost(state, move, after)` is a whole number from 0.
    Results are cached if you give `sources`, to which the modules imported so far are added.
    """
    expansions = itertools.count()
    is_plain = not (cost or bound or estimate or lost)

    def facts_of(state: State) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        if solved(state):
            facts["solved"] = True
        elif lost and lost(state):
            facts["lost"] = True
        if bound:
            facts["bound"] = _whole(bound(state), "bound")
        if estimate:
            facts["estimate"] = estimate(state)
        return facts

    def edges_of(state: State) -> list[tuple[Any, ...]]:
        if is_plain:
            return [
                (str(move), encode(after), {"solved": True}) if solved(after) else (str(move), encode(after))
                for move, after in moves(state)
            ]
        edges: list[tuple[Any, ...]] = []
        for move, after in moves(state):
            price = _whole(cost(state, move, after), "cost") if cost else None
            edges.append((str(move), encode(after), {**facts_of(after), "cost": price}))
        return edges

    def expand(text: str) -> list[tuple[Any, ...]]:
        state = decode(text)
        edges = edges_of(state)
        if state is not text and next(expansions) < 20000 and encode(state) != encode(decode(text)):
            raise ValueError("moves changed the state that it was given; change a deep copy")
        return edges

    def entry_of(found: State | Level[State] | LevelError) -> dict[str, Any]:
        if isinstance(found, LevelError):
            return {"error": str(found), "line": found.line}
        level = found if isinstance(found, Level) else Level(found)
        solutions = [[str(move) for move in solution] for solution in level.solutions]
        return {**vars(level), **facts_of(level.state), "state": encode(level.state), "solutions": solutions}

    def answer(request: dict[str, Any]) -> dict[str, Any]:
        operation = request["op"]
        if operation == "expand":
            return {"moves": [expand(text) for text in request["states"]]}
        if operation == "levels":
            found = levels(request["text"], request["options"]) if options else levels(request["text"])
            return {"levels": [entry_of(each) for each in found]}
        if operation == "draw" and draw:
            rows = draw(decode(request["state"]))
            return {"rows": rows.splitlines() if isinstance(rows, str) else list(rows)}
        if operation == "write" and write:
            return {"text": write(decode(request["state"]))}
        if operation == "edits" and edits:
            return {"edits": [vars(edit) for edit in edits(decode(request["state"]))]}
        offers = {"costs": cost, "bounds": bound, "estimates": estimate, "draw": draw, "write": write, "edits": edits}
        return {
            "version": 1,
            "name": name,
            "extensions": list(extensions),
            "options": options,
            "sources": [*map(str, sources), *_imported_files()] if sources else [],
            "offers": [offer for offer, function in offers.items() if function],
        }

    replies = sys.stdout
    sys.stdout = sys.stderr
    to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            reply = answer(request)
        except LevelError as error:
            reply = {"error": str(error), "line": error.line}
        except Exception as error:
            traceback.print_exc()
            reply = {"error": f"{type(error).__name__}: {error}"}
        replies.write(to_json({"id": request["id"], **reply}) + "\n")
        replies.flush()
