"""Best-first search of any puzzle. Nothing here is trusted."""

import heapq
import random
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from surecell.base.errors import InputError
from surecell.base.limits import too_many_positions
from surecell.harness.loading import one_line
from surecell.puzzles.finding import find_function
from surecell.puzzles.level import Level, Moves

ORDERS = ("score", "breadth-first", "random")
Priority = Callable[[Any], float]
Order = str | Priority | None
"""One of ORDERS, a function that scores a position, or its FILE.py:NAME. The lowest is tried first."""
Parents = dict[str, tuple[str, str] | None]
"""For each position's key, the key of the position that it was reached from, and the move."""


class Found(NamedTuple):
    parents: Parents
    goal: str | None
    """None if every reachable position was seen, and none is a goal."""


def priority_of(level: Level, order: Order, seed: int = 0) -> Priority:
    has_score = hasattr(level.puzzle, "score")
    if order == "breadth-first" or (order is None and not has_score):
        return lambda position: 0
    if order == "random":
        chance = random.Random(seed)
        return lambda position: chance.random()
    if order is None or order == "score":
        if not has_score:
            raise InputError(f"{level.name} has no score to order its positions by")
        return lambda position: number_from("score", level.puzzle.score, position)
    if isinstance(order, str) and ":" not in order:
        raise InputError(f"there is no order {order!r}: give {', '.join(ORDERS)}, or FILE.py:FUNCTION")
    function = find_function(order, level.rules)
    return lambda position: number_from("the order", function, position)


def number_from(what: str, function: Priority, position: Hashable) -> float:
    try:
        return float(function(position))
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{what} gave no number for a position: {one_line(error)}") from error


def search(
    level: Level,
    priority: Priority,
    most: int,
    *,
    moves: Callable[[Hashable], Moves] | None = None,
    is_goal: Callable[[Hashable], bool] | None = None,
) -> Found:
    """Seek a win, or another goal. Raises LimitReachedError rather than hold over `most` positions.

    Of equal priorities the oldest goes first, so a constant priority gives a shortest solution.
    """
    moves, is_goal = moves or level.moves, is_goal or level.won
    start = level.start()
    first = level.key(start)
    parents: Parents = {first: None}
    if is_goal(start):
        return Found(parents, first)
    waiting = [(0.0, 0, first, start)]
    while waiting:
        _, _, parent, position = heapq.heappop(waiting)
        for move, after in moves(position):
            if (key := level.key(after)) in parents:
                continue
            parents[key] = parent, move
            if is_goal(after):
                return Found(parents, key)
            if len(parents) > most:
                raise too_many_positions(most)
            heapq.heappush(waiting, (priority(after), len(parents), key, after))
    return Found(parents, None)


def steps_to(parents: Parents, key: str) -> list[tuple[str, str]]:
    """Each position's key on the way from the start, with the move that is made there."""
    steps = []
    while step := parents[key]:
        steps.append(step)
        key = step[0]
    return steps[::-1]


def moves_to(parents: Parents, key: str) -> tuple[str, ...]:
    return tuple(move for _, move in steps_to(parents, key))
