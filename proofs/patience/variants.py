"""The same obligations for the settings that Klondike and Yukon lack, each in layouts that bring it out."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from surecell.checker.patience import moves as closure, rules as checker
from surecell.proofs.freecell.layouts import SPEC_PREDICATES
from surecell.proofs.patience import agreement, layouts as given, moves
from surecell.proofs.patience.layouts import Case, Layout, moves_in, turns_in
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import patience as spec
from surecell.spec.patience import HOLES, WASTE, Refill, Stock
from surecell.spec.rules import CLUBS, HOME, EmptyColumn, Move, Place

FIRST, SECOND, CELL, RESERVE = Place("column", 0), Place("column", 1), Place("cell"), Place("reserve")

TALONS = [
    *(Layout(("o",), (), 1, f"draw-{count}", stock, 1) for count in (2, 4) for stock in (1, 5)),
    *(Layout(("o",), (), 1, Stock.DRAW_THREE, stock, 2).under(passes=3) for stock in (0, 1)),
    *(Layout(("o", each), (), 1, Stock.DEAL, 3).under(deal_when="no-empty-column") for each in ("", "o")),
]
WITH_HOLE = [Layout(("-o", ""), (0,), 1, Stock.HOLE, 1, 0, (1,)).under(foundations=hole) for hole in HOLES]
NO_BUILDING = Layout(("o", "o", "")).under(build="none", empty_column="any")
WITH_RESERVE = Layout(("o", ""), (0,), reserve=(2, 0))
REFILLED = [
    *(Layout(("o", "o"), (0,), reserve=(size,)).under(refill=Refill.RESERVE) for size in (2, 0)),
    *(
        Layout(("o", "o"), (0,), 1, Stock.DRAW_THREE, *talon).under(refill=Refill.WASTE_THEN_STOCK)
        for talon in ((1, 2), (2, 0), (0, 0))
    ),
]
CANFIELD = [
    Layout(("o", other), (1,), 1, Stock.DRAW_THREE, 0, 1, (size,))
    .under(refill=Refill.RESERVE_THEN_WASTE, build="alternate-colour", empty_column=spaces)
    .under(sequence_move="whole-column", foundations="stay")
    for (other, size), spaces in product((("o", 1), ("", 0)), EmptyColumn)
]
WHOLE_COLUMNS = [Layout((each, "o")).under(sequence_move="whole-column") for each in ("oo", "-o")]
OTHER_RANKS = [Layout(("oo", "o", "")).under(base="dealt"), Layout(("oo", "o", "")).under(ranks=5, base=3)]
FEWER_SUITS = [Layout(("-ooo",)).under(foundations="whole-suits", ranks=3, suits=suits) for suits in (1, 2)]


def cases() -> Iterator[Case]:
    yield from turns_in([*TALONS, *WITH_HOLE, WITH_HOLE[0]._replace(stock=0)])
    for layout in (*WITH_HOLE, WITH_HOLE[0].under(ranks=4)):
        yield from ((layout, Move(source, HOME)) for source in (FIRST, RESERVE, HOME))
    yield from product(REFILLED, (Move(FIRST, target) for target in (CELL, SECOND)))
    yield REFILLED[0], Move(FIRST, HOME)
    yield from product(CANFIELD, (Move(source, SECOND) for source in (FIRST, CELL, WASTE, RESERVE)))
    yield from moves_in([WITH_RESERVE], lambda move: "reserve" in (move.source.kind, move.target.kind))
    yield from moves_in(
        [NO_BUILDING, *WHOLE_COLUMNS], lambda move: move.source == FIRST and move.target != HOME
    )
    yield from product(FEWER_SUITS, (Move(FIRST, HOME, count) for count in (2, 3)))
    for layout in OTHER_RANKS:
        yield from ((layout, Move(FIRST, target)) for target in (HOME, SECOND, Place("column", 2)))
        yield from ((layout, move) for move in (Move(FIRST, SECOND, 2), Move(HOME, SECOND)))


def blind_cases() -> Iterator[Case]:
    yield from ((layout, Move(FIRST, CELL)) for layout in (WITH_HOLE[0], REFILLED[0]))
    yield WITH_HOLE[0], Move(FIRST, HOME)
    yield WITH_RESERVE, Move(RESERVE, CELL)


def listings() -> Iterator[tuple[Layout, int]]:
    yield Layout(("o",), (), 1, Stock.HOLE, 1, 0, (1,)).under(foundations="hole"), CLUBS
    yield Layout(("",), (), 1, Stock.DRAW_ONE, 0, 1).under(ranks=5, passes=2), CLUBS


BOUNDS = (
    "every turn with draws of 2 and 4, 3 passes, a deal that needs no empty column, and a hole; moves to each"
    " kind of hole; moves that empty a column under each refill; moves to and from a reserve; moves between"
    " columns with no building, with whole columns, with any base rank, and with 5 ranks from the 3; a whole"
    " suit of 3 ranks with 1 and 2 suits. Each in layouts of one deck and up to 7 cards"
)
MODELS = (*agreement.MODELS, "the checker's rotation of the ranks, as a formula")

OBLIGATIONS = (
    Obligation(
        name="variants-conserve",
        claim="Under each further setting, moves conserve the cards, count the passes and refill columns.",
        bounds=BOUNDS,
        models=(given.MODEL,),
        attempt=ForAll(moves.conserves, cases, SPEC_PREDICATES, given.STAND_INS),
        twins=(
            Twin(spec.rule_against_turning, "redeals + 1 >=", "redeals >="),
            Twin(spec.turned, "position.hole + stock[:1]", "stock[:1]"),
            Twin(spec.put, "position.hole + cards", "cards"),
            Twin(spec.refilling, "stock=position.stock[1:]", "stock=position.stock[:-1]"),
            Twin(spec.refilled, 'source.kind == "column"', "False"),
            Twin(spec.taken, "position.reserve[number][:-1]", "position.reserve[number][1:]"),
            Twin(
                spec.foundation_for,
                "suit_of_foundation(position.suits, n) == card.suit",
                "n % 4 == card.suit ^ 1",
            ),
            Twin(spec.height_of, "card.rank - position.base", "card.rank + position.base"),
        ),
    ),
    Obligation(
        name="variants-accept",
        claim="Under each further setting, the checker accepts exactly the spec's moves, with their results.",
        bounds=BOUNDS,
        models=MODELS,
        attempt=ForAll(agreement.accepts_alike, cases, agreement.PREDICATES, agreement.STAND_INS),
        twins=(
            Twin(checker.play, "position[extra(rules)] += 1", "pass"),
            Twin(checker.has_empty_column, "empty > 0", "empty > 1"),
            Twin(checker.goes_in_hole, "rules.foundations == HOLE and ", ""),
            Twin(checker.refiller, "position[waste(rules)] == EMPTY", "position[stock(rules)] != EMPTY"),
            Twin(checker.rule_against_building, "source != waste(rules)", "False"),
            Twin(checker.rule_against_building, "rules.tableau.build == NO_BUILDING", "False"),
            Twin(checker.rule_against_building, "if needs_all and", "if False and"),
            Twin(checker.is_next_on, "foundation - rules.suits", "foundation - 4"),
            Twin(checker.rule_against_building, "== rules.ranks", "== 13"),
        ),
    ),
    Obligation(
        name="variants-accept-blind",
        claim="With a hole, a reserve or a refill, the checker plays the blind game as the spec does.",
        bounds="a card to a cell with a hole, with a refill and from a reserve; an ace or a king to a hole",
        models=agreement.MODELS,
        attempt=ForAll(agreement.accepts_alike_blind, blind_cases, agreement.PREDICATES, agreement.STAND_INS),
        twins=(Twin(checker.as_landed, " and rules.tableau.build != BY_COLOUR", ""),),
    ),
    Obligation(
        name="variants-generate",
        claim="With a hole, a reserve, limited passes or a short deck, the checker lists the spec's moves.",
        bounds=f"two layouts of {agreement.FEW_MOVES}",
        models=agreement.MODELS,
        attempt=partial(agreement.over_listings, agreement.lists_alike, listings),
        twins=(
            Twin(closure.list_moves, ", (turned, home)", ""),
            Twin(closure.ranks_taken, "game.has_hole(rules)", "False"),
            Twin(closure.ranks_taken, "1 << rules.ranks", "1 << KING"),
        ),
    ),
)
