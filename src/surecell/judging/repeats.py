"""A packed certificate may not buy memory with repeats.

The format allows a position to be listed twice, and the checker holds every copy. No search writes one, but
they pack to almost nothing. A bound on the packing cannot tell them apart: real steps pack 2 to 12-fold.
"""

from array import array
from typing import Any, BinaryIO

from surecell.base.rereading import Unpacked
from surecell.checker.core.certificates import Engine
from surecell.checker.core.closure import VACANT, Loops, Members, Scratch
from surecell.checker.core.reading import UnreadableError
from surecell.checker.core.steps import Steps

FREE_MEMBERS = 1 << 16


def minding_repeats(engine: Engine, stream: BinaryIO) -> Engine:
    """The engine, which for a packed file raises UnreadableError at a batch of steps with many repeats."""

    def faster(plain: Any) -> Any:
        return minding(engine.faster(plain)) if isinstance(plain, Loops) else engine.faster(plain)

    return engine._replace(faster=faster) if isinstance(stream, Unpacked) else engine


def minding(loops: Loops) -> Loops:
    """Looking within a batch is enough, since gzip can only copy from the last 32 kB of steps."""

    def follow_steps(settings: Any, members: Members, scratch: Scratch, batch: Steps) -> tuple[int, int]:
        done, depth = loops.follow_steps(settings, members, scratch, batch)
        first, steps, _, _ = batch
        if first > FREE_MEMBERS and done == len(steps):  # Else the scratch has what the rejection will name.
            size = len(members.records) // (first + done)
            latest = Members(members.records[first * size :], array("i", [VACANT]) * (2 * done + 1))
            own = scratch._replace(slots=array("i", [0]) * done)
            if 10 * loops.index_members(settings, latest, own, (0, done)) < 9 * done:
                raise UnreadableError("it lists positions again and again; if you trust it, gunzip it first")
        return done, depth

    return loops._replace(follow_steps=follow_steps)
