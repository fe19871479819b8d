"""The checker's loops over a patience, compiled."""

from surecell.checker.patience_closure import Settings, plain_loops
from surecell.checker.rows import Gap, Loops
from surecell.checker.rules import Ints
from surecell.kernels.jit import kernel

Room = tuple[Ints, Ints, Ints, Ints, Ints, Ints]
plain_follow, plain_index, plain_gap = plain_loops()


@kernel
def follow_steps(
    settings: Settings, members: Ints, first: int, steps: Ints, stack: Ints, depth: int, room: Room
) -> tuple[int, int]:
    return plain_follow(settings, members, first, steps, stack, depth, room)


@kernel
def index_members(
    settings: Settings, members: Ints, table: Ints, room: Room, slots: Ints, first: int, last: int
) -> int:
    return plain_index(settings, members, table, room, slots, first, last)


@kernel
def find_gap(settings: Settings, members: Ints, table: Ints, room: Room, first: int, last: int) -> Gap:
    return plain_gap(settings, members, table, room, first, last)


LOOPS = Loops(follow_steps, index_members, find_gap)
