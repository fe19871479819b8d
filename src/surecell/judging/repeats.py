"""A packed certificate may not buy memory with repeats.

The format allows a position to be listed twice, and the checker holds every copy. No search writes one, but
they pack to almost nothing. A bound on the packing cannot tell them apart: real steps pack 2 to 12-fold.
"""

from array import array
from typing import BinaryIO

from surecell.base.rereading import Unpacked
from surecell.checker import closure
from surecell.checker.reading import UnreadableError
from surecell.checker.rules import Codes, Ints, Rules, zeros
from surecell.checker.verdict import Engine

FREE_MEMBERS = 1 << 16


def minding_repeats(engine: Engine, stream: BinaryIO) -> Engine:
    """The engine, which for a packed file raises UnreadableError at a batch of steps with many repeats.

    Looking within a batch is enough, since gzip can only copy from the last 16,384 steps.
    """

    def follow_steps(
        rules: Rules, piles: Ints, members: Ints, first: int, steps: Codes, stack: Ints, depth: int, at: Ints
    ) -> tuple[int, int]:
        done, depth = engine.follow_steps(rules, piles, members, first, steps, stack, depth, at)
        if first > FREE_MEMBERS:
            batch = members[first * closure.record_size(rules) :]
            table = array("i", [closure.VACANT]) * (2 * done + 1)
            if 10 * engine.index_members(rules, batch, table, at[:], zeros(done), 0, done) < 9 * done:
                raise UnreadableError("it lists positions again and again; if you trust it, gunzip it first")
        return done, depth

    return engine._replace(follow_steps=follow_steps) if isinstance(stream, Unpacked) else engine
