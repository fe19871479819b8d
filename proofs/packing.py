"""The obligation that unpacking a board's key gives the board back."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

from surecell.proofs import words
from surecell.proofs.forced import home_word
from surecell.proofs.layouts import any_home
from surecell.proofs.obligation import Obligation
from surecell.proofs.patching import Twin
from surecell.proofs.paths import assume
from surecell.proofs.terms import Value, choose, every, number, same, some
from surecell.proofs.with_z3 import ForAll
from surecell.solver import board, packing
from surecell.solver.board import ANCHOR_CARD, CARDS, DEALT, FIRST_ANCHOR, FIRST_TWINS, Setup
from surecell.spec.rules import Build, Rules

LONGEST_DEALT = 7


class Column(NamedTuple):
    anchored: bool
    built: int

    def __repr__(self) -> str:
        return f"{self.built} built on {'dealt cards' if self.anchored else 'nothing'}"


class Tables:
    """The entries of a game's tables that a board's words lead to. Reading any other is an error."""

    def __init__(self) -> None:
        self.entries: list[tuple[Value, Value]] = []

    def __getitem__(self, index: Value) -> Value:
        if not some(index == place for place, _ in self.entries):
            raise IndexError("no such entry of the tables")
        value = self.entries[0][1]
        for place, entry in self.entries[1:]:
            value = choose(index == place, entry, value)
        return value


def any_board(build: Build, columns: Sequence[Column], cells: int) -> tuple[Setup, list[Value]]:
    """The model of a board: each card once, and each built card on a parent."""
    tables: Any = Tables()
    blind = (number("blind classes", 0, CARDS) & FIRST_TWINS) * 3 if build != Build.SUIT else 0
    game = board.new_game(Rules(len(columns), cells, build), blind)._replace(tables=tables)
    home = home_word(any_home())
    held, sets, premises = [], [home], []
    for index, column in enumerate(columns):
        name, word, parent = f"column {index + 1}", 0, None
        tables.entries.append((FIRST_ANCHOR + index, LONGEST_DEALT * index))
        if column.anchored:
            anchor = LONGEST_DEALT * index + number(f"{name} dealt count", 1, LONGEST_DEALT)
            parent, word = number(f"{name} anchor card", 0, 51), anchor << 52
            sets.append(number(f"{name} dealt cards", 0, CARDS) | (1 << parent))
            tables.entries += [(ANCHOR_CARD + anchor, 1 << parent), (DEALT + anchor, sets[-1])]
        for height in range(1, column.built + 1):
            card = number(f"{name} built card {height}", 0, 51)
            if parent is not None:
                premises.append(board.children_of(game.build, parent) & (1 << card))
            sets.append(1 << card)
            word, parent = word | sets[-1], card
        held.append(word)
    for cell in range(1, cells + 1):
        sets.append(number(f"cell {cell} is full", 0, 1) << number(f"cell {cell} card", 0, 51))
        held.append(sets[-1])
    seen: Value = 0
    for cards in sets:
        premises.append(seen & cards == 0)
        seen |= cards
    assume(*premises, seen == CARDS)
    return game, [*held, home]


def round_trips(build: Build, columns: tuple[Column, ...], cells: int) -> Value:
    game, before = any_board(build, columns, cells)
    sizes = packing.packing_for(game, LONGEST_DEALT)
    room: Any = [[0] * size for size in (game.columns, sizes.words, len(before))]
    spare, key, after = room
    original: Any = before[:]
    packing.pack(game, sizes, original, spare, key)
    packing.unpack(game, sizes, key, after)

    def same_in_some_order(first: int, last: int) -> Value:
        one, other = (
            [board.blinded(word, game.blind) for word in each[first:last]] for each in (before, after)
        )
        return some(same(one, order) for order in permutations(other))

    places = [same_in_some_order(0, game.columns), same_in_some_order(game.columns, game.places)]
    return every([*places, after[-1] == before[-1]])


# Columns, and a number of cells. Dealt cards are any set, so one column of them can hold the rest of a deck.
SHAPES = (
    ((Column(True, 3),), 0),
    ((Column(True, 0),), 1),
    ((Column(True, 1), Column(True, 1)), 0),
    ((Column(False, 1), Column(False, 0), Column(True, 1)), 0),
    ((Column(False, 2), Column(False, 2)), 1),
    ((Column(False, 1),), 2),
)


def cases() -> Iterator[tuple[Build, tuple[Column, ...], int]]:
    for (columns, cells), build in product(SHAPES, Build):
        yield build, columns, cells


OBLIGATIONS = (
    Obligation(
        name="packing-round-trips",
        claim="Unpacking a board's key gives it back, but for the order of places and lost suits.",
        bounds=(
            "six shapes of up to 3 columns, 4 built cards and 2 cells; any dealt cards and foundations;"
            " each building rule; any blind classes"
        ),
        prover="Z3",
        models=(words.MODEL, "the boards that a search can meet"),
        attempt=ForAll(round_trips, cases, stand_ins=words.STAND_INS, bit_heavy=True),
        twins=(Twin(packing.unpack, "card |= (suits >> card) & 1", "pass"),),
    ),
)
