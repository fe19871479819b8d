"""The checker's loops over a patience, compiled."""

from surecell.checker import rules as basic
from surecell.checker.patience_closure import Settings, plain_loops
from surecell.checker.patience_rules import WORRY_BACK, Rules
from surecell.checker.rows import Gap, Loops
from surecell.checker.rules import Ints
from surecell.kernels.jit import kernel

Room = tuple[Ints, Ints, Ints, Ints, Ints, Ints]
plain_follow, plain_index, plain_gap = plain_loops()


def like_klondike(rules: Rules) -> Rules:
    building = basic.Rules(7, 0, basic.BY_COLOUR, basic.KINGS_ONLY, basic.UNLIMITED, rules.basic.blind, 0)
    return Rules(building, 1, rules.stock, WORRY_BACK)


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
    # Both branches make the same call. Where the rules are constants, the compiler makes it faster.
    if settings.rules == like_klondike(settings.rules):
        return plain_gap(
            Settings(like_klondike(settings.rules), settings.piles), members, table, room, first, last
        )
    return plain_gap(settings, members, table, room, first, last)


LOOPS = Loops(follow_steps, index_members, find_gap)
