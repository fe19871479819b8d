"""Positions as bytes, which are quick to build, compare and hash.

A card is its index in DECK: 4 * (rank - 1) + suit. One that lies face down in a column has DOWN added.
Ranks are those that count in building, as in the solver's rows: a base rank is the lowest, and a short deck
is one whose low cards are home from the start.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell
from surecell.game.settings import SETTINGS, widened
from surecell.spec.patience import PatiencePosition
from surecell.spec.patience_settings import suit_of_foundation
from surecell.spec.rules import ACE, DECK, KING, SUITS, Card, Position

NO_CARD = len(DECK)
GAP = bytes([NO_CARD])
MOST_CARDS = 2 * NO_CARD
DOWN = 64
FACES = bytes(card % DOWN for card in range(256))
# The piles beside the foundations, the cells and the columns.
RESERVE = [f"reserve {number}" for number in SETTINGS["reserve"].values[1:]]
OTHERS = ["stock", "waste", "hole", *RESERVE]


class Board(NamedTuple):
    """A position. In a key, which is the same for every order of cells and columns, cells have no gaps."""

    home: tuple[int, ...]
    cells: bytes
    columns: tuple[bytes, ...]
    others: tuple[bytes, ...] = ()
    """In the order of OTHERS, up to the last that has a card."""
    redeals: int = 0
    base: int = ACE

    def pile(self, name: str) -> bytes:
        index = OTHERS.index(name)
        return self.others[index] if index < len(self.others) else b""

    def with_piles(self, piles: Mapping[str, bytes]) -> "Board":
        named = {**dict(zip(OTHERS, self.others, strict=False)), **piles}
        return self._replace(others=trimmed(named.get(name, b"") for name in OTHERS))

    @property
    def reserve(self) -> tuple[bytes, ...]:
        return self.others[len(OTHERS) - len(RESERVE) :]

    @property
    def cards_home(self) -> int:
        return sum(self.home) + len(self.pile("hole"))


def trimmed(piles: Iterable[bytes]) -> tuple[bytes, ...]:
    kept = list(piles)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


@cache
def cards_by_number(base: int, ranks: int) -> dict[int, Card]:
    cards = (Card((base + height - 1) % ranks + 1, suit) for height in range(ranks) for suit in SUITS)
    return dict(enumerate(cards, len(SUITS) * (KING - ranks)))


@cache
def numbers_by_card(base: int, ranks: int) -> dict[Card, int]:
    return {card: number for number, card in cards_by_number(base, ranks).items()}


def board_of(position: AnyPosition) -> Board:
    """Raises KeyError for a card that the game does not have."""
    wide = as_patience(position)
    number_of = numbers_by_card(wide.base, wide.ranks).__getitem__
    cells = bytes(NO_CARD if card is None else number_of(card) for card in wide.cells)
    columns = (bytes(map(number_of, column)) for column in wide.columns)
    others = (bytes(map(number_of, pile)) for pile in (wide.stock, wide.waste, wide.hole, *wide.reserve))
    home = tuple(count + KING - wide.ranks for count in wide.home)
    covered = tuple(map(face_down, columns, wide.hidden))
    return Board(home, cells, covered, trimmed(others), wide.redeals, wide.base)


def position_of(rules: AnyRules, board: Board) -> AnyPosition:
    wide = widened(rules)
    card_of = cards_by_number(board.base, wide.ranks).__getitem__
    cells = tuple(None if card == NO_CARD else card_of(card) for card in board.cells.ljust(rules.cells, GAP))
    columns = tuple(tuple(map(card_of, face_up(column))) for column in board.columns)
    if is_freecell(rules):
        return Position(board.home, cells, columns)
    names = OTHERS[: max(len(board.others), OTHERS.index(RESERVE[0]) + wide.reserve)]
    stock, waste, hole, *reserve = (tuple(map(card_of, board.pile(name))) for name in names)
    return PatiencePosition(
        tuple(count - KING + wide.ranks for count in board.home),
        cells,
        columns,
        tuple(map(hidden_in, board.columns)),
        stock,
        waste,
        tuple(reserve),
        hole,
        redeals=board.redeals,
        base=board.base,
        ranks=wide.ranks,
        suits=wide.suits,
    )


def key_of(board: Board) -> Board:
    """Where a stock may deal to the columns, `Tables.key_of` is the key. A hole's buried cards are sorted."""
    home, cells, columns, others, redeals, base = board
    if len(others) > 2 and (hole := others[2]):
        others = (*others[:2], bytes(sorted(hole[:-1])) + hole[-1:], *others[3:])
    return Board(home, bytes(sorted(cells)).rstrip(GAP), tuple(sorted(columns)), others, redeals, base)


def face_up(cards: bytes) -> bytes:
    return cards.translate(FACES)


def all_face_up(board: Board) -> Board:
    return board._replace(columns=tuple(map(face_up, board.columns)))


def face_down(column: bytes, count: int) -> bytes:
    return bytes(card | DOWN for card in column[:count]) + column[count:] if count > 0 else column


def hidden_in(column: bytes) -> int:
    return sum(card >= DOWN for card in column)


def cards_out(home: tuple[int, ...], suits: int = 4) -> list[int]:
    """Lowest first, and once for each foundation that lacks the card."""
    firsts = (4 * count + suit_of_foundation(suits, at) for at, count in enumerate(home))
    return sorted(card for first in firsts for card in range(first, NO_CARD, 4))


def with_count(home: tuple[int, ...], number: int, change: int) -> tuple[int, ...]:
    return (*home[:number], home[number] + change, *home[number + 1 :])


def without_card(board: Board, card: int) -> Board:
    """Wherever it lay."""
    piles, columns = [board.cells, *board.columns, *board.others], len(board.columns)
    index = next(index for index, pile in enumerate(piles) if card in face_up(pile))
    row = face_up(piles[index]).index(card)
    left = piles[index][:row] + (b"" if index else GAP) + piles[index][row + 1 :]
    piles[index] = left[:-1] + face_up(left[-1:])
    others = trimmed(piles[1 + columns :])
    return board._replace(cells=piles[0], columns=tuple(piles[1 : 1 + columns]), others=others)
