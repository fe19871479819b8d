"""A beam search, one move a layer. Positions are compared only with those that have had as many deals.

Each position of each layer is also dealt from. When the layers stop getting better, the best of those that
were dealt begin the next stage. Of positions with one outline only a few are kept, since there are
thousands of ways to arrange the same runs.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Numbers, Rows, Words, zeros
from surecell.kernels.bits import lowest_bit, mixed
from surecell.kernels.jit import inlined, kernel
from surecell.solver.engine.explorer import ByteRows
from surecell.solver.patience.rows import COUNT, TARGET, byte_at, copy_bytes
from surecell.solver.patience.spider.rows import (
    ALIKE,
    BREAKS,
    COLUMNS,
    COST,
    DEAL,
    DEALT,
    FACE_DOWN_COST,
    FOOT,
    IS_BREAK,
    KEY,
    NOISE,
    OUTLINE,
    SUITS_LEFT,
    TOPS,
    WIDTH,
    Game,
    appraise,
    beneath,
    goes_with,
    is_face_down,
    pair_at,
    play,
)

ORIGIN, RANK, FIELDS = 3, 4, 5  # After COST, KEY and OUTLINE. The rank is the cost with some noise.
MOVE_BITS = 16  # An origin is a position's number, and below it a move.
VACANT, UNUSED = 0, 1 << 30  # A rank is never as low as the one, or as high as the other.
LOWEST_RANK, RANKS_APART = 1 << 20, 1024
SLOTS_EACH = 3
LONGEST_STEP = 32  # The fillings of a deal, the deal and the suits that go home.


class Layer(NamedTuple):
    rows: ByteRows
    facts: Rows


class Beam(NamedTuple):
    offers: Rows  # A hash table of the next layer's candidates, in which the better of two keeps a slot.
    dealt: Layer  # The same for the next stage.
    seen: Words  # The keys of this stage, but for those that later ones have replaced.
    counts: Numbers
    takers: Words  # By rank, a bit for each column that ends in it.
    spare: Bytes
    line: Numbers


def new_layer(size: int) -> Layer:
    return Layer(zeros(ByteRows, size, WIDTH), zeros(Rows, size, FIELDS))


def new_beam(width: int) -> Beam:
    slots, small = SLOTS_EACH * width, (zeros(Words, 16), zeros(Bytes, WIDTH), zeros(Numbers, LONGEST_STEP))
    return Beam(
        zeros(Rows, slots, FIELDS),
        new_layer(slots),
        zeros(Words, 64 * width),
        zeros(Numbers, RANKS_APART),
        *small,
    )


@inlined
def slot_of(key: int, slots: int) -> int:
    return (((mixed(1, key) & 0xFFFFFFFF) * slots) >> 32) & 0x7FFFFFFF


@inlined
def offer(game: Game, table: Rows, cost: int, key: int, outline: int, origin: int) -> int:
    """Returns the slot that the position has taken, or -1."""
    rank = LOWEST_RANK + cost + ((game.settings[NOISE] * ((key >> 16) & 255)) >> 8)
    slot = slot_of(outline + (((key & 0xFFFF) * game.settings[ALIKE]) >> 16), len(table))
    if table[slot, RANK] != VACANT and table[slot, RANK] <= rank:
        return -1
    table[slot, COST], table[slot, KEY], table[slot, OUTLINE] = cost, key, outline
    table[slot, ORIGIN], table[slot, RANK] = origin, rank
    return slot


@inlined
def offer_moves(game: Game, beam: Beam, row: Bytes, facts: Words, number: int) -> None:
    takers, gap, gaps = beam.takers, 0, 0
    for rank in range(len(takers)):
        takers[rank] = 0
    for column in range(game.settings[COLUMNS]):
        takers[game.faces[row[TOPS + column]] >> 2] |= 1 << column
        gaps += row[TOPS + column] == FOOT
    gap = takers[0] & -takers[0]
    for source in range(game.settings[COLUMNS]):
        card, count, breaks = byte_at(row, TOPS + source), 1, byte_at(row, BREAKS + source)
        while card != FOOT:
            under, goes_on = beneath(row, card), goes_with(game, row, card)
            parted = game.pairs[pair_at(game, card, under)]
            targets = takers[(game.faces[card] >> 2) + 1] | (0 if goes_on or under == FOOT else gap)
            cost = facts[COST] - parted[COST] - game.settings[FACE_DOWN_COST] * is_face_down(row, under)
            cost += game.tidiness[breaks - parted[IS_BREAK]] - game.tidiness[breaks] - game.gaps[gaps]
            while targets:
                target, targets = lowest_bit(targets), targets & (targets - 1)
                top = byte_at(row, TOPS + target)
                made = game.pairs[pair_at(game, card, top)]
                key = facts[KEY] - parted[KEY] + made[KEY]
                if beam.seen[slot_of(key, len(beam.seen))] != key:
                    total = cost + made[COST] + game.gaps[gaps + (under == FOOT) - (top == FOOT)]
                    origin = (number << MOVE_BITS) + source + TARGET * target + COUNT * count
                    offer(game, beam.offers, total, key, facts[OUTLINE] - parted[OUTLINE], origin)
            card, count = under if goes_on else FOOT, count + 1


@inlined
def offer_deal(game: Game, beam: Beam, row: Bytes, number: int) -> None:
    copy_bytes(row, 0, beam.spare, 0, WIDTH)
    if play(game, beam.spare, TARGET * DEAL, beam.line):
        cost, key, outline = appraise(game, beam.spare)
        slot = offer(game, beam.dealt.facts, cost, key, outline, (number << MOVE_BITS) + TARGET * DEAL)
        if slot >= 0:
            copy_bytes(beam.spare, 0, beam.dealt.rows[slot], 0, WIDTH)


@inlined
def cut_off(table: Rows, counts: Numbers, width: int) -> tuple[int, int]:
    """The worst rank that is kept, and how many of that rank are."""
    best = UNUSED
    for slot in range(len(table)):
        best = min(best, table[slot, RANK] or UNUSED)
    for step in range(RANKS_APART):
        counts[step] = 0
    for slot in range(len(table)):
        if table[slot, RANK] != VACANT and table[slot, RANK] - best < RANKS_APART:
            counts[table[slot, RANK] - best] += 1
    step = 0
    while step < RANKS_APART - 1 and counts[step] < width:
        width, step = width - counts[step], step + 1
    return best + step, width


@kernel
def advance(
    game: Game, beam: Beam, layer: Layer, first: int, size: int, deals: bool, after: Layer, origins: Words
) -> tuple[int, int, int]:
    """Make the layer after one whose positions are numbered from `first`; or with `deals`, a stage's first.

    Returns its size, its lowest cost and, if one of it is won, that one's number; or else 0.
    """
    for index in range(0 if deals else size):
        offer_moves(game, beam, layer.rows[index], layer.facts[index], first + index)
        if layer.rows[index, DEALT] < len(game.stock) - 1:
            offer_deal(game, beam, layer.rows[index], first + index)
    table = beam.dealt.facts if deals else beam.offers
    (worst, spare), kept, lowest, won = cut_off(table, beam.counts, len(after.rows)), 0, UNUSED, 0
    for slot in range(len(table)):
        rank, table[slot, RANK] = table[slot, RANK], VACANT
        spare -= rank == worst
        if rank == VACANT or rank > worst or (rank == worst and spare < 0):
            continue
        row, facts, origin = after.rows[kept], after.facts[kept], table[slot, ORIGIN]
        copy_bytes(
            beam.dealt.rows[slot] if deals else layer.rows[(origin >> MOVE_BITS) - first], 0, row, 0, WIDTH
        )
        facts[COST], facts[KEY], facts[OUTLINE] = table[slot, COST], table[slot, KEY], table[slot, OUTLINE]
        beam.seen[slot_of(facts[KEY], len(beam.seen))] = facts[KEY]
        if not deals and play(game, row, origin & ((1 << MOVE_BITS) - 1), beam.line) > 1:
            facts[COST], facts[KEY], facts[OUTLINE] = appraise(game, row)
        won = first + size + kept if row[SUITS_LEFT] == 0 else won
        origins[first + size + kept], kept, lowest = origin, kept + 1, min(lowest, facts[COST])
    return kept, lowest, won


@kernel
def follow(game: Game, row: Bytes, moves: Numbers, line: Numbers, facts: Words) -> int:
    """Play moves in `row`, write all that they stand for, and appraise the result. Returns how many."""
    length = 0
    for move in moves:
        length += play(game, row, move + 0, line[length:])
    facts[COST], facts[KEY], facts[OUTLINE] = appraise(game, row)
    return length
