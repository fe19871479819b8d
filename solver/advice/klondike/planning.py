"""The lines from a view to the next unseen card. Up to there all is known, so they need no guess."""

from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words, copy_words, zeros
from surecell.kernels.bits import lowest_bit, mixed
from surecell.kernels.jit import helper, inlined
from surecell.solver.advice.klondike.nodes import (
    ACES_AND_TWOS,
    BASES,
    COMES_BACK,
    DECK,
    DRAWN,
    HIDDEN,
    HOME,
    KEY,
    KINGS,
    TALON,
    VIEW_SIZE,
    WASTE,
    built_in,
    classes_of,
    move,
    next_home,
    openings,
    parents_of,
    within_reach,
)
from surecell.solver.advice.klondike.value import MOST_FEATURES, list_features, logit_of

# The rest of a node. PUT_OFF and DECLINED are each two sets: cards to build, and cards to send home.
PARENT, LOGIT, PUT_OFF, DECLINED, NODE_SIZE = (VIEW_SIZE + each for each in (0, 1, 2, 4, 6))
MOST_MOVES = 64
WON, LOST = 1 << 20, -(1 << 20)  # As logits.


class Arena(NamedTuple):
    nodes: Rows  # The first is where the lines start.
    waiting: Words
    ends: Words  # The nodes that end a line.
    seen: Words  # Hashes, each salted for one search, so that the table need never be cleared.
    salt: Words
    features: Words


def new_arena(nodes: int) -> Arena:
    size = nodes + MOST_MOVES
    lists = (zeros(Words, length) for length in (size, size, 8 << size.bit_length(), 1, MOST_FEATURES))
    return Arena(zeros(Rows, size, NODE_SIZE), *lists)


@inlined
def is_new(arena: Arena, node: Words) -> bool:
    """A node whose slot has been taken by another passes for new, which costs only time."""
    code = mixed(mixed(arena.salt[0], node[KEY]), node[WASTE])
    slot = code & (len(arena.seen) - 1)
    before, arena.seen[slot] = arena.seen[slot], code
    return bool(before != code)


@inlined
def moves_of(deal: Words, node: Words, veiled: int) -> tuple[int, int, int]:
    """The cards that can be built, those that can go home, and those that lose nothing by going home."""
    free, placed = openings(deal, node)
    home, nexts, face_up = node[HOME], next_home(node), built_in(node) | node[BASES]
    drawn = within_reach(deal, node, node[TALON] & (placed | nexts) & ~veiled)
    safe = ~parents_of(DECK & ~home) | ACES_AND_TWOS
    back = home & ~(home >> 4) & ~safe if deal[COMES_BACK] else 0
    homes = nexts & (face_up & free | drawn)
    return placed & (node[BASES] | drawn | back), homes, homes & safe & (face_up if deal[DRAWN] > 1 else DECK)


@inlined
def is_still_open(deal: Words, node: Words, builds: int, homes: int) -> bool:
    """Can one of these moves of a base be made?"""
    free, placed = openings(deal, node)
    return bool(node[BASES] & (builds & placed | homes & free) != 0)


@helper
def plan(deal: Words, weights: Words, arena: Arena, unseen: tuple[int, int], most: int, is_wide: bool) -> int:
    """Find lines among at `most` so many nodes, and give their ends a logit. Returns how many, or -1.

    `unseen` is the cards that lie on an unseen one, and the unseen cards of the talon. A wide search goes
    breadth first, and leaves out a line if some of its moves could wait until the card has been seen. The
    other stops at its first line, and leaves out none. So 0 means that the moves ran out, and -1 the nodes.
    """
    nodes, (covers, veiled) = arena.nodes, unseen
    for field in range(PARENT, NODE_SIZE):
        nodes[0, field] = 0
    arena.salt[0], arena.waiting[0] = mixed(arena.salt[0], 1), 0
    is_new(arena, nodes[0])
    count, first, last, ends = 1, 0, 1, 0
    while first < last and count < most and (is_wide or not ends):
        number = arena.waiting[first if is_wide else last - 1]
        first, last, node = first + is_wide, last - (not is_wide), nodes[number]
        builds, homes, safe = moves_of(deal, node, veiled)
        declined = node[DECLINED], node[DECLINED + 1]
        turning, put_off = node[BASES] & covers, (builds, homes)
        if safe:
            builds, homes, put_off = 0, safe & -safe, (node[PUT_OFF], node[PUT_OFF + 1])
        elif is_wide:
            builds &= ~(node[PUT_OFF] | declined[0])
            homes &= ~(node[PUT_OFF + 1] | declined[1])
            rivals = classes_of(node[TALON]) | (KINGS if node[TALON] & KINGS else 0)
            if turning & (builds & ~rivals | homes & ~parents_of(node[TALON] | node[BASES])):
                builds, homes = builds & turning, homes & turning  # No other card has a claim on this turn.
        for goes_home in range(2):
            cards = homes if goes_home else builds
            while cards:
                bit, after = cards & -cards, nodes[count]
                cards -= bit
                move(deal, node, lowest_bit(bit), goes_home == 1, covers, after)
                if not is_new(arena, after):
                    continue
                after[PARENT] = number
                if after[HIDDEN] | after[TALON] == 0:
                    after[LOGIT], arena.ends[0] = WON, count
                    return 1
                if bit & turning or (veiled and within_reach(deal, after, veiled)):
                    if not (is_wide and is_still_open(deal, after, declined[0], declined[1])):
                        features = list_features(deal, after, arena.features)
                        after[LOGIT] = logit_of(weights, arena.features, features)
                        arena.ends[ends], ends, count = count, ends + 1, count + 1
                    continue
                # Only a move that shifts the talon's packets is of use by itself. Any other must enable one.
                shifts = deal[DRAWN] > 1 and bit & node[TALON] != 0
                after[PUT_OFF], after[PUT_OFF + 1] = (0, 0) if shifts else put_off
                after[DECLINED] = declined[0] | builds & turning
                after[DECLINED + 1] = declined[1] | homes & turning
                arena.waiting[last], last, count = count, last + 1, count + 1
    return ends if ends or first == last else -1


@helper
def play_best(deal: Words, weights: Words, arena: Arena, covers: int, most: int) -> int:
    """Put the end of the best line in the first node, with its card not yet turned. Returns its logit."""
    nodes, ends = arena.nodes, 0
    if nodes[0, HIDDEN] | nodes[0, TALON] == 0:
        return WON
    if nodes[0, HIDDEN]:
        ends = plan(deal, weights, arena, (covers, 0), most, True)
    if ends < 0 or not nodes[0, HIDDEN]:
        ends = plan(deal, weights, arena, (covers, 0), 3 * most, False)
    best, logit = 0, LOST
    for index in range(ends):
        if nodes[arena.ends[index], LOGIT] > logit:
            best, logit = arena.ends[index], nodes[arena.ends[index], LOGIT]
    copy_words(nodes[best], nodes[0], VIEW_SIZE)
    return logit
