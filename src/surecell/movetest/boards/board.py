"""Positions as bytes, with a move generator fast enough to search with. Tests hold it to the spec's.

A card is its index in DECK: 4 * (rank - 1) + suit. One that lies face down in a column has DOWN added.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from random import Random
from typing import NamedTuple, overload

from surecell.game.play import AnyPosition, AnyRules
from surecell.movetest.budget import CALL
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import (
    DECK,
    KING,
    EmptyColumn,
    Position,
    Rules,
    SequenceMove,
    builds_on,
    fills_empty_column,
)

NUMBER_OF = {card: number for number, card in enumerate(DECK)}
NO_CARD = len(DECK)
GAP = bytes([NO_CARD])
WON = (KING,) * 4
MOST_CARDS = 2 * NO_CARD
DOWN = 64
FACES = bytes(card % DOWN for card in range(256))


class Board(NamedTuple):
    """A position. In a key, which is the same for every order of cells and columns, cells have no gaps."""

    home: tuple[int, ...]
    cells: bytes
    columns: tuple[bytes, ...]
    stock: bytes = b""
    waste: bytes = b""


def key_of(board: Board) -> Board:
    """Where a stock may deal to the columns, `Tables.key_of` is the key."""
    home, cells, columns, stock, waste = board
    return Board(home, bytes(sorted(cells)).rstrip(GAP), tuple(sorted(columns)), stock, waste)


def face_up(cards: bytes) -> bytes:
    return cards.translate(FACES)


def all_face_up(board: Board) -> Board:
    return board._replace(columns=tuple(map(face_up, board.columns)))


def face_down(column: bytes, count: int) -> bytes:
    return bytes(card | DOWN for card in column[:count]) + column[count:]


def hidden_in(column: bytes) -> int:
    return sum(card >= DOWN for card in column)


def board_of(position: AnyPosition) -> Board:
    cells = bytes(NO_CARD if card is None else NUMBER_OF[card] for card in position.cells)
    columns = tuple(bytes(map(NUMBER_OF.__getitem__, column)) for column in position.columns)
    if isinstance(position, Position):
        return Board(tuple(position.home), cells, columns)
    stock, waste = (bytes(map(NUMBER_OF.__getitem__, cards)) for cards in (position.stock, position.waste))
    return Board(position.home, cells, tuple(map(face_down, columns, position.hidden)), stock, waste)


@overload
def position_of(rules: Rules, board: Board) -> Position: ...
@overload
def position_of(rules: PatienceRules, board: Board) -> PatiencePosition: ...
def position_of(rules: AnyRules, board: Board) -> AnyPosition:
    cells = tuple(None if card == NO_CARD else DECK[card] for card in board.cells.ljust(rules.cells, GAP))
    columns = tuple(tuple(map(DECK.__getitem__, face_up(column))) for column in board.columns)
    if isinstance(rules, Rules):
        return Position(board.home, cells, columns)
    stock, waste = (tuple(map(DECK.__getitem__, cards)) for cards in (board.stock, board.waste))
    return PatiencePosition(board.home, cells, columns, tuple(map(hidden_in, board.columns)), stock, waste)


def shuffled(rules: Rules, board: Board, chance: Random) -> Board:
    cells = chance.sample(board.cells.ljust(rules.cells, GAP), rules.cells)
    return board._replace(cells=bytes(cells), columns=tuple(chance.sample(board.columns, rules.columns)))


def cards_out(home: tuple[int, ...]) -> list[int]:
    """Lowest first, and twice where neither deck has the card at home."""
    return sorted(card for at, count in enumerate(home) for card in range(4 * count + at % 4, NO_CARD, 4))


def is_awaited(home: tuple[int, ...] | list[int], card: int) -> bool:
    return home[card & 3] == card >> 2


def with_count(home: tuple[int, ...], suit: int, change: int) -> tuple[int, ...]:
    return (*home[:suit], home[suit] + change, *home[suit + 1 :])


def sent_home(board: Board, ceiling: tuple[int, ...] = WON) -> Board:
    """The key after every foundation move that stays within `ceiling`."""
    home, piles = (
        list(board.home),
        [*board.columns, *(bytes([card]) for card in board.cells if card != NO_CARD)],
    )
    moved = True
    while moved:
        moved = False
        for index, pile in enumerate(piles):
            while pile and home[pile[-1] & 3] == pile[-1] >> 2 < ceiling[pile[-1] & 3]:
                home[pile[-1] & 3] += 1
                pile = piles[index] = pile[:-1]
                moved = True
    columns = len(board.columns)
    return key_of(Board(tuple(home), b"".join(piles[columns:]), tuple(piles[:columns])))


class Tables:
    """FreeCell's rules as look-up tables, filled in from the spec. patience_boards.py extends them."""

    won: tuple[int, ...] = WON
    talon = 0
    """How many of the stock and the waste the game has."""
    hides = whole_suits = False
    """Whether positions are made with face-down cards; whether only whole suits go home."""

    def __init__(self, rules: Rules) -> None:
        self.game: AnyRules = rules
        self.rules = rules
        """The game's places and building, as FreeCell's rules."""
        self.parents = [{NUMBER_OF[on] for on in DECK if builds_on(rules, card, on)} for card in DECK]
        self.fills = [fills_empty_column(rules, card) for card in DECK]

    def order_matters(self, board: Board) -> bool:
        return False

    def key_of(self, board: Board) -> Board:
        return key_of(board)

    def price(self, board: Board) -> int:
        """What it costs to list the board's moves by the spec."""
        return CALL

    def progress(self, board: Board) -> int:
        """A number that is highest when the game is won."""
        return sum(board.home) - sum(map(self.dealt, board.columns))

    def sent_home(self, board: Board, ceiling: tuple[int, ...] | None = None) -> Board:
        return sent_home(board, ceiling or WON)

    def is_plainly_won(self, board: Board) -> bool:
        return sent_home(board).home == WON

    def at_most(self, board: Board, max_cards: int) -> Board:
        """The board with its lowest cards at home, wherever they lay, so that at most so many are out."""
        out = cards_out(board.home)
        lowest = out[: max(0, len(out) - max_cards)]
        home = tuple(n + sum(card & 3 == suit for card in lowest) for suit, n in enumerate(board.home))
        cells = bytes(NO_CARD if card in lowest else card for card in board.cells)
        return Board(home, cells, tuple(column.translate(None, bytes(lowest)) for column in board.columns))

    def dealt(self, column: bytes) -> int:
        """How many cards at a column's foot no move can have put there."""
        for depth in range(len(column) - 1, 0, -1):
            if column[depth - 1] not in self.parents[column[depth]]:
                return depth + 1
        return int(bool(column) and not self.fills[column[0]])

    def longest_run(self, cells: int, spare_columns: int) -> int:
        if self.rules.sequence_move == SequenceMove.UNLIMITED:
            return KING
        return (cells + 1) << (spare_columns if self.rules.empty_column == EmptyColumn.ANY else 0)

    def successors(self, key: Board, fixed: Mapping[int, int] | None = None) -> Iterator[Board]:
        """The keys that one legal move leads to, runs included.

        `fixed` says, by the card at a column's foot, how many of that column's cards must stay.
        """
        home, cells, columns = key[:3]
        free, empty = self.rules.cells - len(cells), columns.count(b"")
        playable = {column[-1]: index for index, column in enumerate(columns) if column}

        def put(cards: bytes, cells: bytes, piles: list[bytes], may_fill: bool) -> Iterator[Board]:
            targets = [playable[parent] for parent in self.parents[cards[0]] if parent in playable]
            # In a key the empty columns come first.
            for target in [*targets, 0] if may_fill and self.fills[cards[0]] else targets:
                after = piles.copy()
                after[target] += cards
                yield Board(home, cells, tuple(sorted(after)))

        for index, card in enumerate(cells):
            others = cells[:index] + cells[index + 1 :]
            if is_awaited(home, card):
                yield Board(with_count(home, card & 3, 1), others, columns)
            yield from put(bytes([card]), others, list(columns), empty > 0)
        onto_card, onto_empty = self.longest_run(free, empty), empty and self.longest_run(free, empty - 1)
        for card, index in playable.items():
            column, piles = columns[index], list(columns)
            for count in range(
                1, min(len(column) - (fixed.get(column[0], 0) if fixed else 0), onto_card) + 1
            ):
                if count > 1 and column[-count] not in self.parents[column[1 - count]]:
                    break
                piles[index] = column[:-count]
                if count == 1 and is_awaited(home, card):
                    yield Board(with_count(home, card & 3, 1), cells, tuple(sorted(piles)))
                if count == 1 and free:
                    yield Board(home, bytes(sorted([*cells, card])), tuple(sorted(piles)))
                yield from put(column[-count:], cells, piles, count <= onto_empty and count < len(column))


tables_for = cache(Tables)
