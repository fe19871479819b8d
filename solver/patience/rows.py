"""How the kernels see a patience: its settings as words, a position as a row of bytes, a move as a number.

A row has eight foundations, eight cells, the number of cards in the waste, the redeals, the base rank, where
each pile starts, and the piles end to end, followed by zeros. The piles are the columns, the talon and those
of the reserve. The talon is the waste, and after its playable card the stock, so a draw changes one byte.
With a hole, the first foundation's byte is the card on top of it.

Ranks are renamed so that a foundation always ends in a king: a base rank counts as the lowest, and a short
deck is one whose low cards went home before the game began.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from surecell.kernels.arrays import Bytes, Words, array_of
from surecell.kernels.jit import inlined
from surecell.spec import patience
from surecell.spec.blind import CardClass
from surecell.spec.patience import (
    HOLES,
    NO_BUILDING,
    DealWhen,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Refill,
    Stock,
    Together,
)
from surecell.spec.rules import ACE, HOME, KING, Build, Card, EmptyColumn, Move, Place

# A card is 8 * rank + 4 if red + which: 0 or 1 for the suits of that colour, or SUITLESS.
RANK, RED, WHICH, SUITLESS, FACE_DOWN = 8, 4, 3, 2, 128
SUIT_CODES = 0, RED, RED + 1, 1, SUITLESS, RED + SUITLESS  # In the spec's order.

FIRST_CELL, TURNED, REDEALS, BASE, STARTS = 8, 16, 17, 18, 19  # In a row. The foundations come first.

COLUMNS, CELLS, FOUNDATIONS, MATCH, FLIP, LOWEST_FILLER, TOGETHER, DRAWN, DEALS, HOMING, BLIND = range(11)
RESERVE, REFILL, WASTE_FILLER, PASSES, WAITS, FLOOR, SUITS, FORGOTTEN = range(11, 19)
LIMITED, UNLIMITED, ONE_SUIT, FACE_UP, WHOLE_COLUMN = range(5)  # TOGETHER
STAY, WORRY_BACK, WHOLE_SUITS, HOLE, HOLE_NO_WRAP = range(5)  # HOMING
NO_REFILL, FROM_RESERVE, RESERVE_THEN_WASTE, WASTE_THEN_STOCK = range(4)  # REFILL

TARGET, COUNT = 64, 4096  # A move is source + TARGET * target + COUNT * count, as in a binary certificate.


def renamed(rules: PatienceRules, base: int, rank: int) -> int:
    return (rank - base) % rules.ranks + 1 + KING - rules.ranks


def settings_of(rules: PatienceRules, blind: Iterable[CardClass] = (), base: int = ACE) -> Words:
    """A card goes on one that equals it, with a rank added and FLIP flipped, in the bits of MATCH.

    Without building, that would be a card which is face down. `base` matters only to the blind classes.
    """
    heeded = {Build.ALTERNATE_COLOUR: RED, Build.SUIT: RED | WHICH}
    flipped = {Build.ALTERNATE_COLOUR: RED, NO_BUILDING: FACE_DOWN}
    fillers = {EmptyColumn.ANY: ACE, EmptyColumn.KINGS: KING, EmptyColumn.NONE: KING + 1}
    settings = {
        COLUMNS: rules.columns,
        CELLS: rules.cells,
        FOUNDATIONS: 4 * rules.decks,
        MATCH: 256 - RANK | heeded.get(rules.build, 0),  # type: ignore[arg-type]
        FLIP: flipped.get(rules.build, 0),
        LOWEST_FILLER: fillers[patience.building(rules).empty_column],
        TOGETHER: list(Together).index(rules.sequence_move),
        DRAWN: patience.DRAWN.get(rules.stock, 0),
        DEALS: rules.stock == Stock.DEAL,
        HOMING: list(Foundations).index(rules.foundations),
        BLIND: sum(
            1 << 2 * renamed(rules, base, each.rank) + each.red for each in blind if each.rank <= rules.ranks
        ),
        RESERVE: rules.reserve,
        REFILL: list(Refill).index(rules.refill),
        WASTE_FILLER: KING + 1 if rules.build == NO_BUILDING else fillers[rules.empty_column],
        PASSES: rules.passes if isinstance(rules.passes, int) else 0,
        WAITS: rules.deal_when == DealWhen.NO_EMPTY_COLUMN,
        FLOOR: KING - rules.ranks,  # What an empty foundation counts.
        SUITS: rules.suits,
        FORGOTTEN: WHICH | RED * (rules.foundations in HOLES and rules.build != Build.ALTERNATE_COLOUR),
    }
    return array_of(Words, [settings[index] for index in sorted(settings)])


def row_width(rules: PatienceRules) -> int:
    size = STARTS + rules.columns + rules.reserve + 2 + 4 * rules.ranks * rules.decks
    return size - size % -8


def byte_of(card: Card | None) -> int:
    return RANK * card.rank + SUIT_CODES[card.suit] if card else 0


def card_of(byte: int) -> Card:
    return Card(byte % FACE_DOWN // RANK, SUIT_CODES.index(byte % RANK))


def packed(
    rules: PatienceRules,
    home: Sequence[int],
    cells: bytes,
    columns: Sequence[bytes],
    others: Sequence[bytes],
    table: bytes | None = None,
) -> bytes:
    """A row with no redeals and no base rank. `table` translates other bytes for cards.

    `others` are the stock, the waste and each pile of the reserve.
    """
    stock, waste, *reserve = others
    piles = (*columns, waste + stock, *reserve[: rules.reserve])
    row = bytes(home).ljust(FIRST_CELL, b"\0") + cells.translate(table)
    row = row.ljust(TURNED, b"\0") + bytes([len(waste), 0, ACE])
    row += bytes(accumulate(map(len, piles), initial=STARTS + len(piles) + 1))
    return (row + b"".join(piles).translate(table)).ljust(row_width(rules), b"\0")


def unpacked(
    rules: PatienceRules, row: Bytes, table: bytes | None = None
) -> tuple[tuple[int, ...], bytes, tuple[bytes, ...], tuple[bytes, ...]]:
    """The inverse of `packed`, given the inverse table."""
    cards, starts = bytes(row).translate(table), row[STARTS : STARTS + rules.columns + rules.reserve + 2]
    piles = [cards[first:end] for first, end in pairwise(starts)]
    talon, *reserve = piles[rules.columns :]
    home, cells = tuple(row[: 4 * rules.decks]), cards[FIRST_CELL : FIRST_CELL + rules.cells]
    return home, cells, tuple(piles[: rules.columns]), (talon[row[TURNED] :], talon[: row[TURNED]], *reserve)


def row_of(rules: PatienceRules, position: PatiencePosition) -> Bytes:
    def encoded(cards: Iterable[Card | None], hidden: int = 0) -> bytes:
        return bytes(
            byte_of(card and patience.as_built(position, card)) + FACE_DOWN * (height < hidden)
            for height, card in enumerate(cards)
        )

    home = encoded(position.hole[-1:]) or [count + KING - rules.ranks for count in position.home]
    columns = list(map(encoded, position.columns, position.hidden))
    others = list(map(encoded, (position.stock, position.waste, *position.reserve)))
    row = array_of(Bytes, packed(rules, home, encoded(position.cells), columns, others))
    row[REDEALS], row[BASE] = position.redeals, position.base
    return row


def position_of(rules: PatienceRules, row: Bytes) -> PatiencePosition:
    """A row does not say in what order the cards lie under the top of a hole, so here they are sorted."""
    home, cells, columns, others = unpacked(rules, row)
    floor, has_hole = KING - rules.ranks, rules.foundations in HOLES

    def decoded(byte: int) -> Card:
        rank, suit = card_of(byte)
        return Card((rank - floor + row[BASE] - 2) % rules.ranks + 1, suit)

    stock, waste, *reserve = (tuple(map(decoded, pile)) for pile in others)
    position = PatiencePosition(
        tuple(0 if has_hole else count - floor for count in home),
        tuple(decoded(byte) if byte else None for byte in cells),
        tuple(tuple(map(decoded, column)) for column in columns),
        tuple(sum(byte >= FACE_DOWN for byte in column) for column in columns),
        *(stock, waste, tuple(reserve), (decoded(home[0]),) if has_hole else ()),
        *(row[REDEALS], row[BASE], rules.ranks, rules.suits),
    )
    if not has_hole:
        return position
    under = Counter(patience.pack_of(rules)) - Counter(patience.cards_of(position))
    return replace(position, hole=(*under.elements(), *position.hole))


def places_of(rules: PatienceRules) -> list[Place]:
    """In the order of their numbers. The hole is the first foundation."""
    sizes = {"column": rules.columns, "cell": rules.cells, "home": 4 * rules.decks, "reserve": rules.reserve}
    numbered = [Place(kind, number) for kind, size in sizes.items() for number in range(size)]  # type: ignore[arg-type]
    return [*numbered, patience.STOCK, patience.WASTE, patience.COLUMNS]


def spec_move(places: list[Place], move: int) -> Move:
    source, target, count = parts_of(move)
    return Move(places[source], HOME if places[target].kind == "home" else places[target], count)


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 63, (move >> 6) & 63, (move >> 12) & 127


@inlined
def byte_at(row: Bytes, index: int) -> int:
    """As a signed word: Numba would take the difference of two bytes to be unsigned."""
    return int(row[index] + 0)


@inlined
def bounds_of(row: Bytes, pile: int) -> tuple[int, int]:
    """Where a pile starts and ends. The one after the last column is the talon."""
    return byte_at(row, STARTS + pile), byte_at(row, STARTS + pile + 1)


@inlined
def first_foundation(settings: Words) -> int:
    """The number of that place."""
    return int(settings[COLUMNS] + settings[CELLS])


@inlined
def first_reserve(settings: Words) -> int:
    return int(settings[COLUMNS] + settings[CELLS] + settings[FOUNDATIONS])


@inlined
def stock_place(settings: Words) -> int:
    """The waste is the next place, and "columns" the last."""
    return first_reserve(settings) + int(settings[RESERVE])


@inlined
def pile_count(settings: Words) -> int:
    return int(settings[COLUMNS] + 1 + settings[RESERVE])


@inlined
def reserve_place(settings: Words, pile: int) -> int:
    """The place of a pile that comes after the talon."""
    return first_reserve(settings) + pile - int(settings[COLUMNS]) - 1


@inlined
def suit_code(foundation: int) -> int:
    return (0x1540 >> 4 * (foundation & 3)) & 7


@inlined
def suit_of(card: int) -> int:
    """From 0 to 3, for a card that has its suit."""
    return (0x210030 >> 4 * (card & 7)) & 3


@inlined
def parent_of(settings: Words, card: int) -> int:
    """What the bits of MATCH are in a card on which this one may be built."""
    return int((((card & 127) + RANK) ^ settings[FLIP]) & settings[MATCH])


@inlined
def goes_on(settings: Words, card: int, under: int) -> bool:
    """Nothing goes on a card that is face down."""
    return bool(parent_of(settings, card) == under & settings[MATCH])


@inlined
def order_matters(settings: Words, row: Bytes) -> bool:
    first, end = bounds_of(row, settings[COLUMNS])
    return bool(settings[DEALS] != 0 and first < end)


@inlined
def copy_bytes(source: Bytes, first: int, target: Bytes, to: int, count: int) -> None:
    for offset in range(count):
        target[to + offset] = source[first + offset]
