"""The obligations that what the solver and the checker store in less room comes back as it was."""

from typing import Any

from surecell.checker.core import tableau
from surecell.checker.core.cards import CARD_CODES, KING
from surecell.checker.freecell import moves as closure
from surecell.proofs.freecell.piles import NO_STORE
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.terms import Value, number, same
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.solver.freecell.positions import board, packing
from surecell.solver.freecell.positions.board import CARDS, Setup
from surecell.spec.rules import Rules

# Columns and cells: the fewest, the most, the usual, and each side of where another word is needed.
SHAPES = ((1, 0), (8, 2), (8, 4), (8, 5), (8, 6), (10, 5), (11, 0), (18, 8))
BOUNDS = "eight shapes, from 1 column to 18 columns and 8 cells"


def any_board(game: Setup) -> list[Value]:
    """The model of a board: sets of cards with none in common, and any anchor in each column."""
    taken: Value = 0
    places = []
    for place in range(game.places + 1):
        cards = number(f"place {place} cards", 0, CARDS) & ~taken
        taken |= cards
        places.append(cards | number(f"place {place} anchor", 0, 63) << 52 if place < game.columns else cards)
    return places


def round_trips(columns: int, cells: int) -> Value:
    game = board.new_game(Rules(columns, cells))
    before, packed, after = any_board(game), [0] * packing.packed_size(game), [0] * 32
    packing.pack(game, before, packed)
    packing.unpack(game, packed, after)
    return same(after[: len(before)], before)


def record_round_trips(columns: int, cells: int) -> Value:
    rules = tableau.Rules(columns, cells, tableau.BY_COLOUR, tableau.ANY_CARD, tableau.LIMITED, 0)
    largest = [2**31 - 1] * columns + [CARD_CODES - 1] * cells + [KING] * 4
    before: Any = [number(f"place {place}", 0, most) for place, most in enumerate(largest)]
    settings = closure.Settings(rules, NO_STORE)
    records: Any = [number("old field", 0, 2**31 - 1)] * 2 * closure.record_size(settings, before)
    after: Any = [0] * len(before)
    closure.write_record(settings, before, records, 1)
    closure.read_record(settings, records, 1, after)
    return same([*after, *(field < 2**31 for field in records)], [*before, *[True] * len(records)])


OBLIGATIONS = (
    Obligation(
        name="checker-records",
        claim="A position comes back whole from its record, so two have one record only if they are equal.",
        bounds=f"{BOUNDS}; any piles, cards in cells and foundations",
        attempt=ForAll(record_round_trips, lambda: iter(SHAPES), bit_heavy=True),
        twins=(Twin(closure.write_record, "<< 7 *", "<< 6 *"),),
    ),
    Obligation(
        name="packing-round-trips",
        claim="Unpacking a board that the solver has packed gives it back.",
        bounds=f"{BOUNDS}; any cards and anchors",
        models=("the boards that a search can meet",),
        attempt=ForAll(round_trips, lambda: iter(SHAPES), bit_heavy=True),
        twins=(Twin(packing.planes, "game.places + 1", "game.places"),),
    ),
)
