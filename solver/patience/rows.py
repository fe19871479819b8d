"""How the kernels see a patience: its settings as words, a position as a row of bytes, a move as a number.

A row has eight foundations, eight cells, the number of cards in the waste, where each pile starts, and the
piles end to end, followed by zeros. The piles are the columns and then the talon: the waste, and after its
playable card the stock. So a draw or a redeal changes one byte.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from surecell.kernels.arrays import Bytes, Words, array_of
from surecell.kernels.jit import inlined
from surecell.spec import patience
from surecell.spec.blind import CardClass
from surecell.spec.patience import Foundations, PatiencePosition, PatienceRules, Stock, Together
from surecell.spec.rules import ACE, HOME, KING, Build, Card, EmptyColumn, Move, Place

# A card is 8 * rank + 4 if red + which: 0 or 1 for the suits of that colour, or SUITLESS.
RANK, RED, WHICH, SUITLESS, FACE_DOWN = 8, 4, 3, 2, 128
SUIT_CODES = 0, RED, RED + 1, 1, SUITLESS, RED + SUITLESS  # In the spec's order.

FIRST_CELL, TURNED, STARTS = 8, 16, 17  # In a row. The foundations come first.

COLUMNS, CELLS, FOUNDATIONS, MATCH, FLIP, LOWEST_FILLER, TOGETHER, DRAWN, DEALS, HOMING, BLIND = range(11)
LIMITED, UNLIMITED, ONE_SUIT, FACE_UP = range(4)  # TOGETHER
STAY, WORRY_BACK, WHOLE_SUITS = range(3)  # HOMING

TARGET, COUNT = 64, 4096  # A move is source + TARGET * target + COUNT * count, as in a binary certificate.


def settings_of(rules: PatienceRules, blind: Iterable[CardClass] = ()) -> Words:
    """A card goes on one that equals it, with a rank added and FLIP flipped, in the bits of MATCH."""
    heeded = {Build.ALTERNATE_COLOUR: RED, Build.SUIT: RED | WHICH, Build.RANK: 0}[Build(rules.build)]
    settings = {
        COLUMNS: rules.columns,
        CELLS: rules.cells,
        FOUNDATIONS: 4 * rules.decks,
        MATCH: 256 - RANK | heeded,
        FLIP: RED * (rules.build == Build.ALTERNATE_COLOUR),
        LOWEST_FILLER: {EmptyColumn.ANY: ACE, EmptyColumn.KINGS: KING}.get(rules.empty_column, KING + 1),
        TOGETHER: list(Together).index(rules.sequence_move),
        DRAWN: patience.DRAWN.get(rules.stock, 0),
        DEALS: rules.stock == Stock.DEAL,
        HOMING: list(Foundations).index(rules.foundations),
        BLIND: sum(1 << 2 * each.rank + each.red for each in blind),
    }
    return array_of(Words, [settings[index] for index in sorted(settings)])


def row_width(rules: PatienceRules) -> int:
    size = STARTS + rules.columns + 2 + 52 * rules.decks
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
    """A row. `others` are in the order of a position's fields; `table` translates other bytes for cards."""
    stock, waste = others
    piles = (*columns, waste + stock)
    row = bytes(home).ljust(FIRST_CELL, b"\0") + cells.translate(table)
    row = row.ljust(TURNED, b"\0") + bytes([len(waste)])
    row += bytes(accumulate(map(len, piles), initial=STARTS + len(piles) + 1))
    return (row + b"".join(piles).translate(table)).ljust(row_width(rules), b"\0")


def unpacked(
    rules: PatienceRules, row: Bytes, table: bytes | None = None
) -> tuple[tuple[int, ...], bytes, tuple[bytes, ...], tuple[bytes, ...]]:
    """The inverse of `packed`, given the inverse table."""
    cards = bytes(row).translate(table)
    *columns, talon = (cards[first:end] for first, end in pairwise(row[STARTS : STARTS + rules.columns + 2]))
    home, cells = tuple(row[: 4 * rules.decks]), cards[FIRST_CELL : FIRST_CELL + rules.cells]
    return home, cells, tuple(columns), (talon[row[TURNED] :], talon[: row[TURNED]])


def row_of(rules: PatienceRules, position: PatiencePosition) -> Bytes:
    columns = [
        bytes(byte_of(card) + FACE_DOWN * (height < hidden) for height, card in enumerate(column))
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]
    cells, *others = (
        bytes(map(byte_of, cards)) for cards in (position.cells, position.stock, position.waste)
    )
    return array_of(Bytes, packed(rules, position.home, cells, columns, others))


def position_of(rules: PatienceRules, row: Bytes) -> PatiencePosition:
    home, cells, columns, others = unpacked(rules, row)
    return PatiencePosition(
        home,
        tuple(card_of(byte) if byte else None for byte in cells),
        tuple(tuple(map(card_of, column)) for column in columns),
        tuple(sum(byte >= FACE_DOWN for byte in column) for column in columns),
        tuple(map(card_of, others[0])),
        tuple(map(card_of, others[1])),
    )


def places_of(rules: PatienceRules) -> list[Place]:
    """In the order of their numbers."""
    sizes = {"column": rules.columns, "cell": rules.cells, "home": 4 * rules.decks}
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
    """Where a column starts and ends. The pile after the last column is the talon."""
    return byte_at(row, STARTS + pile), byte_at(row, STARTS + pile + 1)


@inlined
def first_foundation(settings: Words) -> int:
    """The number of that place."""
    return int(settings[COLUMNS] + settings[CELLS])


@inlined
def stock_place(settings: Words) -> int:
    """The waste is the next place, and "columns" the last."""
    return int(settings[COLUMNS] + settings[CELLS] + settings[FOUNDATIONS])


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
