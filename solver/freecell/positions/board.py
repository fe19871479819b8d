"""A position as a few words, relative to the start of its game.

A card is 4 * (rank - 1) + suit with the suits in the order C S D H, so that `card ^ 1` is its twin:
the other card of its rank and colour. A set of cards is a word with those bits set.

A board has one word for each column, then one for each cell, then the set of cards at home. The
low 52 bits of a column are the cards built on it, which descend in rank and so need no order. Above
them is its anchor: the number of the dealt card that they are built on, or 0 at the column's foot.
A dealt card that already lies as it could have been built counts as built once it is uncovered, so
that each column has one word only. A card of a blind class never does, as it still shows its suit.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Words, array_of, zeros
from surecell.kernels.bits import count_bits, highest_bit
from surecell.kernels.jit import helper, inlined, kernel
from surecell.spec.rules import Build, Card, EmptyColumn, Position, Rules, SequenceMove

CARDS = (1 << 52) - 1
CLUBS = 0x1111111111111
BLACK = 0x3333333333333
FIRST_TWINS = 0x5555555555555
KINGS = 0xF << 48
BY_COLOUR, BY_SUIT, BY_RANK = range(3)

# The tables, 64 words each. By anchor: its card as a set, the dealt cards up to and including it,
# and the column's word once it has gone. By column: the anchor before its first. By 1 + card: the
# cards that go on it, and at 0 those that fill an empty column.
ANCHOR_CARD, DEALT, UNCOVERED, FIRST_ANCHOR, TAKES, TABLES_END = range(0, 6 * 64, 64)

END = -1  # Ends each column and each cell in a layout.
LAYOUT_SIZE = 52 + 18 + 8


class Setup(NamedTuple):
    """What stays the same during a search."""

    columns: int
    places: int  # Columns and cells; also where a board keeps the cards at home.
    build: int
    fillers: int  # The cards that may fill an empty column.
    unlimited: int
    blind: int  # Both cards of each blind class.
    tables: Words


@inlined
def foundation_number(card: int) -> int:
    """The card's suit in the order C D H S, which moves use."""
    return (0b10_01_11_00 >> 2 * (card & 3)) & 3


@inlined
def card_of(rank: int, foundation: int) -> int:
    return 4 * (rank - 1) + ((0b01_11_10_00 >> 2 * foundation) & 3)


@inlined
def awaited(home: int) -> int:
    """The cards that the foundations take next."""
    return ((home << 4) | 0xF) & ~home & CARDS


@inlined
def with_twins(cards: int) -> int:
    return ((cards | (cards >> 1)) & FIRST_TWINS) * 3


@inlined
def in_other_colour(cards: int) -> int:
    return ((cards & BLACK) << 2) | ((cards >> 2) & BLACK)


@inlined
def blinded(word: int, blind: int) -> int:
    """A column or a cell with each built card of a blind class written as the first of its twins."""
    seconds = word & blind & ~FIRST_TWINS
    return (word ^ seconds) | (seconds >> 1)


@inlined
def anchor_of(word: int) -> int:
    return (word >> 52) & 63  # The mask tells the compiler that this is no negative index.


@inlined
def run_of(game: Setup, word: int) -> int:
    """The built cards and their anchor. The lowest is the playable one."""
    return (word & CARDS) | int(game.tables[ANCHOR_CARD + anchor_of(word)])


@inlined
def top_of(game: Setup, word: int) -> int:
    """The playable card as a set, which is empty if the place is."""
    run = run_of(game, word)
    return run & -run


@inlined
def cards_in(game: Setup, word: int) -> int:
    return (word & CARDS) | int(game.tables[DEALT + anchor_of(word)])


@inlined
def takes(game: Setup, word: int) -> int:
    """The cards that may go on a column."""
    return int(game.tables[TAKES + ((1 + highest_bit(top_of(game, word))) & 63)])


@inlined
def without_top(game: Setup, word: int) -> int:
    return word & (word - 1) if word & CARDS else int(game.tables[UNCOVERED + anchor_of(word)])


@inlined
def carry(game: Setup, board: Words, source: int, target: int, cards: int) -> None:
    """Move the last cards of a run, or all of it, to a column or a cell."""
    word = board[source]
    board[source] = game.tables[UNCOVERED + anchor_of(word)] if cards & ~word else word ^ cards
    board[target] |= cards


@inlined
def kin_of(build: int, cards: int) -> int:
    """The cards of the same ranks as these, in the suits that build on them."""
    if build == BY_SUIT:
        return cards
    other = in_other_colour(with_twins(cards))
    return other if build == BY_COLOUR else other | with_twins(cards)


@inlined
def children_of(build: int, card: int) -> int:
    """The cards that may be built on a card."""
    return kin_of(build, 1 << card) >> 4


@helper
def lay_out(game: Setup, layout: Words, board: Words) -> None:
    """Fill the game's tables and `board` from the cards of each place, buried first. The rest are home."""
    tables = game.tables
    tables[ANCHOR_CARD], tables[DEALT], tables[TAKES] = 0, 0, game.fillers
    for card in range(52):
        tables[TAKES + 1 + card] = children_of(game.build, card)
    home, anchor, at = CARDS, 0, 0
    for place in range(game.places):
        word, dealt = 0, 0
        tables[FIRST_ANCHOR + place] = anchor
        while layout[at] != END:
            card = 1 << int(layout[at])
            anchor, dealt, at = anchor + 1, dealt | card, at + 1
            tables[ANCHOR_CARD + anchor], tables[DEALT + anchor], tables[UNCOVERED + anchor] = (
                card,
                dealt,
                word,
            )
            as_if_built = (word == 0 or takes(game, word) & card != 0) and not game.blind & card
            word = word | card if as_if_built else anchor << 52
        board[place], home, at = word, home & ~dealt, at + 1
    tables[DEALT + anchor + 1] = 0  # Is the end of the anchors.
    board[game.places] = home


@kernel
def lay_out_kernel(game: Setup, layout: Words, board: Words) -> None:
    lay_out(game, layout, board)


def new_game(rules: Rules, blind: int = 0) -> Setup:
    """A game whose tables `lay_out` has yet to fill."""
    build = {Build.ALTERNATE_COLOUR: BY_COLOUR, Build.SUIT: BY_SUIT, Build.RANK: BY_RANK}[rules.build]
    fillers = {EmptyColumn.ANY: CARDS, EmptyColumn.KINGS: KINGS, EmptyColumn.NONE: 0}[rules.empty_column]
    unlimited = int(rules.sequence_move == SequenceMove.UNLIMITED)
    tables = zeros(Words, TABLES_END)
    return Setup(rules.columns, rules.columns + rules.cells, build, fillers, unlimited, blind, tables)


def layout_of(start: Position) -> Words:
    layout = []
    for cards in [*start.columns, *([] if card is None else [card] for card in start.cells)]:
        layout += [*(card_of(*card) for card in cards), END]
    return array_of(Words, layout + [END] * (LAYOUT_SIZE - len(layout)))


def blindable(rules: Rules, start: Position) -> int:
    """The classes that a search may make blind. A board cannot show the suit of a blind card in a cell."""
    in_cells = sum(1 << card_of(*card) for card in start.cells if card is not None)
    return 0 if rules.build == Build.SUIT else CARDS & ~with_twins(in_cells)


def set_up(rules: Rules, start: Position, blind: int = 0) -> tuple[Setup, Words]:
    """The game that begins at `start`, and its first board."""
    game = new_game(rules, blind)
    board = zeros(Words, game.places + 1)
    lay_out_kernel(game, layout_of(start), board)
    return game, board


def spec_card(card: int) -> Card:
    return Card(card // 4 + 1, foundation_number(card))


def position_of(game: Setup, board: Words) -> Position:
    """A board in the spec's terms. A card that has lost its suit has one of the two that it could have."""
    piles = []
    for word in board[: game.places].tolist():
        pile = []
        while word:
            pile.append(spec_card(highest_bit(top_of(game, word))))
            word = without_top(game, word)
        piles.append(tuple(reversed(pile)))
    home = tuple(count_bits(int(board[game.places]) & (CLUBS << card_of(1, suit))) for suit in range(4))
    cells = tuple(pile[0] if pile else None for pile in piles[game.columns :])
    return Position(home, cells, tuple(piles[: game.columns]))


@inlined
def is_usual(game: Setup) -> bool:
    """Standard, but for the number of cells and the blind classes."""
    return (game.columns, game.build, game.fillers, game.unlimited) == (8, BY_COLOUR, CARDS, 0)


def is_standard(game: Setup) -> bool:
    return is_usual(game) and game.places == 12 and not game.blind


@inlined
def as_standard(game: Setup) -> Setup:
    """With constants for its settings, of which the compiler makes code that is up to half again as fast."""
    return Setup(8, 12, BY_COLOUR, CARDS, 0, 0, game.tables)
