"""A packed certificate may not buy memory with repeats.

The format allows a position to be listed twice, and the checker holds every copy. No search writes one, but
they pack to almost nothing. A bound on the packing cannot tell them apart: real steps pack 2 to 12-fold.
"""

from array import array
from collections.abc import Callable
from typing import Any, BinaryIO

from surecell.base.rereading import Unpacked
from surecell.checker import closure, patience_closure, rows
from surecell.checker.reading import UnreadableError
from surecell.checker.rules import Codes, Ints, Rules, zeros
from surecell.checker.verdict import Engine

FREE_MEMBERS = 1 << 16


def minding_repeats(engine: Engine, stream: BinaryIO) -> Engine:
    """The engine, which for a packed file raises UnreadableError at a batch of steps with many repeats.

    Looking within a batch is enough, since gzip can only copy from the last 32 kB of steps.
    """

    def follow_steps(
        rules: Rules, piles: Ints, members: Ints, first: int, steps: Codes, stack: Ints, depth: int, at: Ints
    ) -> tuple[int, int]:
        done, depth = engine.follow_steps(rules, piles, members, first, steps, stack, depth, at)
        if first > FREE_MEMBERS:
            batch = members[first * closure.record_size(rules) :]
            require_few_repeats(engine.index_members, rules, batch, at[:], done)
        return done, depth

    if not isinstance(stream, Unpacked):
        return engine
    loops = engine.patience or patience_closure.plain_loops()
    return engine._replace(follow_steps=follow_steps, patience=minding_rows(loops, stream))


def minding_rows(loops: rows.Loops, stream: BinaryIO) -> rows.Loops:
    """The same for any game that has the plug-in interface."""

    def follow_rows(
        settings: Any, members: Ints, first: int, steps: Ints, stack: Ints, depth: int, room: rows.Room
    ) -> tuple[int, int]:
        done, depth = loops.follow_steps(settings, members, first, steps, stack, depth, room)
        if first > FREE_MEMBERS and done == len(steps):  # Else the room holds what the rejection will name.
            require_few_repeats(loops.index_members, settings, members[first * len(room[0]) :], room, done)
        return done, depth

    return loops._replace(follow_steps=follow_rows) if isinstance(stream, Unpacked) else loops


def require_few_repeats(index: Callable[..., int], rules: Any, batch: Ints, room: Any, count: int) -> None:
    table = array("i", [closure.VACANT]) * (2 * count + 1)
    if 10 * index(rules, batch, table, room, zeros(count), 0, count) < 9 * count:
        raise UnreadableError("it lists positions again and again; if you trust it, gunzip it first")
