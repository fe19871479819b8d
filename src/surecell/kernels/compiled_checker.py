"""The checker's own loops, compiled. docs/trust.md says what that adds to what is trusted."""

from collections.abc import Callable, Iterator
from functools import partial

from surecell.checker import closure, length
from surecell.checker.closure import Room
from surecell.checker.rules import ANY_CARD, BY_COLOUR, LIMITED, Codes, Ints, Rules
from surecell.checker.verdict import PLAIN, Engine, Gap
from surecell.kernels.jit import kernel


def usual(rules: Rules, cells: int) -> Rules:
    return Rules(8, cells, BY_COLOUR, ANY_CARD, LIMITED, rules.blind, rules.forced)


# Every branch below makes the same call. Where the rules are constants, the compiler makes it far faster.


def follow_steps(
    rules: Rules, piles: Ints, members: Ints, first: int, steps: Codes, stack: Ints, depth: int, row: Ints
) -> tuple[int, int]:
    if rules == usual(rules, 4):
        return closure.follow_steps(usual(rules, 4), piles, members, first, steps, stack, depth, row)
    return closure.follow_steps(rules, piles, members, first, steps, stack, depth, row)


def index_members(
    rules: Rules, members: Ints, table: Ints, row: Ints, slots: Ints, first: int, last: int
) -> int:
    if rules == usual(rules, 4):
        return closure.index_members(usual(rules, 4), members, table, row, slots, first, last)
    return closure.index_members(rules, members, table, row, slots, first, last)


def find_gap(rules: Rules, piles: Ints, members: Ints, table: Ints, room: Room, first: int, last: int) -> Gap:
    if rules == usual(rules, 4):
        return closure.find_gap(usual(rules, 4), piles, members, table, room, first, last)
    if rules == usual(rules, rules.cells):
        return closure.find_gap(usual(rules, rules.cells), piles, members, table, room, first, last)
    return closure.find_gap(rules, piles, members, table, room, first, last)


def find_shortcut(
    rules: Rules,
    piles: Ints,
    members: Ints,
    table: Ints,
    costs: Ints,
    at_least: int,
    room: Room,
    sets: length.Sets,
    first: int,
    last: int,
) -> Gap:
    if rules == usual(rules, 4):
        return length.find_shortcut(
            usual(rules, 4), piles, members, table, costs, at_least, room, sets, first, last
        )
    return length.find_shortcut(rules, piles, members, table, costs, at_least, room, sets, first, last)


ENGINE = Engine(
    follow_steps=kernel(follow_steps),
    index_members=kernel(index_members),
    find_gap=kernel(find_gap),
    cost_steps=kernel(PLAIN.cost_steps),
    lower_costs=kernel(PLAIN.lower_costs),
    find_shortcut=kernel(find_shortcut),
    first_unwon=kernel(PLAIN.first_unwon),
    first_unclosed=kernel(PLAIN.first_unclosed),
)


def each_on_threads(threads: int, work: Callable[[range], Gap], spans: list[range]) -> Iterator[Gap]:
    """`map`: the results come in order, so the first gap is the same on every run."""
    if min(threads, len(spans)) < 2:
        yield from map(work, spans)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(work, spans)  # If the caller stops, this cancels the calls yet to begin.


def on_threads(threads: int) -> Engine:
    return ENGINE._replace(each=partial(each_on_threads, threads))
