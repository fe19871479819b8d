"""Positions as bytes, which are quick to build, compare and hash.

A card is its index in DECK: 4 * (rank - 1) + suit. One that lies face down in a column has DOWN added.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import NamedTuple

from surecell.game.piles import KINDS
from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell
from surecell.spec.patience import PatiencePosition
from surecell.spec.rules import DECK, KING, SUITS, Card, Position

NUMBER_OF = {card: number for number, card in enumerate(DECK)}
NO_CARD = len(DECK)
GAP = bytes([NO_CARD])
MOST_CARDS = 2 * NO_CARD
DOWN = 64
FACES = bytes(card % DOWN for card in range(256))
WHOLE_SUITS = [bytes(range(4 * KING - 4 + suit, -1, -4)) for suit in SUITS]
# The kinds of pile, such as the stock, of which a position has one, in a field of that name.
OTHERS = [each.name for each in fields(PatiencePosition) if each.name in KINDS and each.name != "home"]


class Board(NamedTuple):
    """A position. In a key, which is the same for every order of cells and columns, cells have no gaps."""

    home: tuple[int, ...]
    cells: bytes
    columns: tuple[bytes, ...]
    others: tuple[bytes, ...] = (b"",) * len(OTHERS)

    def pile(self, kind: str) -> bytes:
        return self.others[OTHERS.index(kind)]

    def with_piles(self, piles: Mapping[str, bytes]) -> "Board":
        return self._replace(others=tuple(map(piles.get, OTHERS, self.others)))


def board_of(position: AnyPosition) -> Board:
    wide = as_patience(position)
    cells = bytes(NO_CARD if card is None else NUMBER_OF[card] for card in wide.cells)
    columns = tuple(map(face_down, map(numbers_of, wide.columns), wide.hidden))
    return Board(wide.home, cells, columns, tuple(numbers_of(getattr(wide, kind)) for kind in OTHERS))


def numbers_of(cards: tuple[Card, ...]) -> bytes:
    return bytes(map(NUMBER_OF.__getitem__, cards))


def position_of(rules: AnyRules, board: Board) -> AnyPosition:
    cells = tuple(None if card == NO_CARD else DECK[card] for card in board.cells.ljust(rules.cells, GAP))
    columns = tuple(tuple(map(DECK.__getitem__, face_up(column))) for column in board.columns)
    if is_freecell(rules):
        return Position(board.home, cells, columns)
    stock, waste, _ = (tuple(map(DECK.__getitem__, cards)) for cards in board.others)
    return PatiencePosition(board.home, cells, columns, tuple(map(hidden_in, board.columns)), stock, waste)


def key_of(board: Board) -> Board:
    """Where a stock may deal to the columns, `Tables.key_of` is the key."""
    return Board(
        board.home, bytes(sorted(board.cells)).rstrip(GAP), tuple(sorted(board.columns)), board.others
    )


def face_up(cards: bytes) -> bytes:
    return cards.translate(FACES)


def all_face_up(board: Board) -> Board:
    return board._replace(columns=tuple(map(face_up, board.columns)))


def face_down(column: bytes, count: int) -> bytes:
    return bytes(card | DOWN for card in column[:count]) + column[count:] if count > 0 else column


def hidden_in(column: bytes) -> int:
    return sum(card >= DOWN for card in column)


def cards_out(home: tuple[int, ...]) -> list[int]:
    """Lowest first, and twice where neither deck has the card at home."""
    return sorted(card for at, count in enumerate(home) for card in range(4 * count + at % 4, NO_CARD, 4))


def with_count(home: tuple[int, ...], number: int, change: int) -> tuple[int, ...]:
    return (*home[:number], home[number] + change, *home[number + 1 :])


def with_card_home(board: Board, card: int) -> Board:
    """The board with a card on the foundation that awaits it, wherever it lay."""
    piles, columns = [board.cells, *board.columns, *board.others], len(board.columns)
    index = next(index for index, pile in enumerate(piles) if card in face_up(pile))
    row = face_up(piles[index]).index(card)
    left = piles[index][:row] + (b"" if index else GAP) + piles[index][row + 1 :]
    piles[index] = left[:-1] + face_up(left[-1:])
    number = (card & 3) + 4 * board.home[card & 3 :: 4].index(card >> 2)
    home = with_count(board.home, number, 1)
    return Board(home, piles[0], tuple(piles[1 : 1 + columns]), tuple(piles[1 + columns :]))
