"""The solver's moves of the patiences, against the spec's."""

import random
from dataclasses import replace

import pytest

from support.patiences import FAMILY, endgame, played_positions, random_rules, reachable
from surecell import deal
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, zeros
from surecell.solver.engine.search import Search
from surecell.solver.patience import moves
from surecell.solver.patience.decide import problem_of
from surecell.solver.patience.hunt import line_of
from surecell.solver.patience.lines import positions_along, spelt_out
from surecell.solver.patience.macros import list_macros
from surecell.solver.patience.rows import position_of, row_of, row_width, settings_of
from surecell.solver.stored import Ending
from surecell.spec import patience
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience_blind import as_member, blind_steps, blind_successors, may_be_blind

LISTED = zeros(Numbers, moves.MOST_MOVES)


def some_classes(rules, rng):
    return frozenset(rng.sample(sorted(ALL_CLASSES), rng.choice([0, 18, 26]) * may_be_blind(rules)))


def standard(rules, position):
    written = zeros(Bytes, row_width(rules))
    moves.canonical(settings_of(rules), row_of(rules, position), written)
    return bytes(written)


def sunk(position):
    """A row keeps only the top of a hole."""
    return replace(position, hole=position.hole[-1:])


def compare_along_a_game(rules, position, length, rng):
    """The functions run as plain Python here. The sizes of closed sets, below, test them compiled."""
    blind = some_classes(rules, rng)
    settings, after = settings_of(rules, blind, position.base), zeros(Bytes, row_width(rules))
    for _ in range(length):
        row, ours, theirs = row_of(rules, position), set(), list(blind_steps(rules, blind, position))
        assert sunk(position_of(rules, row)) == sunk(position)
        assert moves.won(settings, row) == patience.is_won(position)
        for move in LISTED[: moves.list_moves(settings, row, LISTED)]:
            moves.play(settings, row, move, after)
            ours.add(sunk(reached := position_of(rules, after)))
            assert after == row_of(rules, reached)
        assert ours <= set(map(sunk, theirs)), (rules, position)
        wanted = {as_member(rules, each) for each in theirs}
        assert {as_member(rules, each) for each in ours} == wanted, (rules, position)
        assert {standard(rules, each) for each in theirs} == {standard(rules, each) for each in wanted}
        assert len({standard(rules, each) for each in wanted}) == len(wanted)
        if not theirs:
            return
        position = rng.choice(theirs)


@pytest.mark.parametrize("name", FAMILY)
@pytest.mark.parametrize("length", [1, pytest.param(20, marks=pytest.mark.slow)])
def test_successors_are_the_specs_in_each_game(name, length):
    compare_along_a_game(FAMILY[name], deal(length, FAMILY[name]), length, random.Random(name))


@pytest.mark.parametrize("games", [40, pytest.param(200, marks=pytest.mark.slow)])
def test_successors_are_the_specs_under_any_rules(games):
    rng = random.Random(games)
    for _ in range(games):
        rules = random_rules(rng)
        compare_along_a_game(rules, endgame(rules, rng.randint(2, 14), rng), 6, rng)


def test_a_column_may_hold_both_decks():
    rules = FAMILY["der_katzenschwanz"]
    start = deal(1, rules)
    start = replace(start, columns=((), sum(start.columns, ()), *[()] * 7))
    compare_along_a_game(rules, start, 4, random.Random(0))


@pytest.mark.parametrize("games", [6, pytest.param(40, marks=pytest.mark.slow)])
def test_a_closed_search_holds_as_many_positions_as_the_spec_reaches(games):
    rng, closed = random.Random(games), 0
    while closed < games:
        rules = random_rules(rng)
        start, blind = endgame(rules, rng.randint(5, 12), rng), some_classes(rules, rng)
        search = Search(problem_of(rules, start, blind), Watcher(None))
        if search.run(50) == Ending.CLOSED and search.count > 3:
            members = reachable(
                as_member(rules, start),
                lambda each, rules=rules, blind=blind: blind_successors(rules, blind, each),
            )
            assert len(members) == search.count, (rules, start)
            closed += 1


def after_each_macro(rules, position):
    """The positions along each. The spec raises an error if a move is illegal."""
    settings, row = settings_of(rules), row_of(rules, position)
    for chosen in list(LISTED[: list_macros(settings, row, False, LISTED)]):
        yield list(
            positions_along(rules, position, spelt_out(rules, position, line_of(settings, row, [chosen])))
        )


def test_every_macro_is_legal():
    rng, macros = random.Random(1), 0
    for _ in range(60):
        rules = random_rules(rng)
        macros += len(list(after_each_macro(rules, endgame(rules, rng.randint(4, 16), rng))))
    assert macros > 60


@pytest.mark.parametrize("name", ["klondike", "klondike_by_threes"])
def test_macros_reach_every_card_that_the_stock_can_be_turned_to(name):
    rules = FAMILY[name]

    def turns(position):
        legal = [move for move in patience.TURNS if not patience.broken_rule(rules, position, move)]
        return {patience.apply_move(rules, position, move) for move in legal}

    for position in played_positions(rules, 3, 24)[::4]:
        playable = {
            each.waste[-1]
            for each in reachable(position, turns)
            for target in patience.targets(rules)
            if not patience.broken_rule(rules, each, patience.Move(patience.WASTE, target))
        }
        talon = {*position.stock, *position.waste}
        played = {
            card
            for *_, last in after_each_macro(rules, position)
            for card in talon - {*last.stock, *last.waste}
        }
        assert played == playable
