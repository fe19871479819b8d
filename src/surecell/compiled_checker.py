"""The checker's own functions, compiled.

This file, solver/jit.py and Numba are trusted unless `plain` is asked for.
"""

import inspect
from array import array
from collections.abc import Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from surecell.checker import closure, reading
from surecell.checker import rules as game
from surecell.checker.rules import Ints, Rules
from surecell.checker.verdict import Engine
from surecell.solver import jit

kernel = jit.kernels_from(Path(game.__file__), Path(closure.__file__), Path(jit.__file__), Path(__file__))

for _module in (game, closure):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            jit.inlined(_function)


def compiled(function: Any) -> Any:
    """A kernel with the same code. It is made from a copy, since a kernel's function gets a new name."""
    return kernel(FunctionType(function.__code__, function.__globals__))


ENGINE = Engine(compiled(closure.follow_steps), compiled(closure.index_members), compiled(closure.find_gap))


@kernel
def _first_refused(
    rules: Rules, fresh: Ints, piles: Ints, position: Ints, deck: Ints, numbers: Ints, moves: Ints, ends: Ints
) -> int:
    first = 0
    for line in range(len(numbers)):
        for field in range(len(fresh)):
            piles[field] = fresh[field]
        game.deal(rules, piles, position, numbers[line], deck)
        if game.replay(rules, piles, position, moves, first, ends[line])[1] != game.LEGAL:
            return line
        first = ends[line]
    return len(numbers)


def first_refused(
    settings: dict[str, str], numbers: Sequence[int] | Any, moves: Any, lengths: Any
) -> int | None:
    """Deal each number and replay its line. Returns the first deal that is not won, or None.

    `moves` has a row of source, target and count for each move, and holds the lines end to end.
    """
    numbers, lengths = np.asarray(numbers, np.int64), np.asarray(lengths, np.int64)
    if len(numbers) != len(lengths) or (lengths < 0).any() or (lengths.sum(), 3) != moves.shape:
        raise ValueError("the lines do not match the deals")
    if not ((numbers >= 1) & (numbers <= game.LAST_DEAL)).all():
        raise ValueError("the checker cannot deal these numbers")
    rules, piles = reading.rules_from(settings, blind=0), game.new_piles()
    game.make_room(piles, 52 + game.KING * int(lengths.max(initial=0)))
    position, deck = array("i", [0]) * game.width(rules), array("i", [0]) * 52
    flat: Any = np.ascontiguousarray(moves, np.int32).ravel()
    ends: Any = np.cumsum(lengths)
    deals: Any = numbers
    line = _first_refused(rules, game.new_piles(), piles, position, deck, deals, flat, ends)
    return int(numbers[line]) if line < len(numbers) else None
