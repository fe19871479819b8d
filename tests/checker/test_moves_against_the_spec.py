"""The checker's rules, written apart from the spec's, are the same rules."""

from array import array
from itertools import product

import pytest

from support.checker_runs import Table, judge, place_numbered
from support.drawn_games import NARROW, WIDE, blinded, games, kind_of
from support.forgeries import ONLY_MOVE, overlooking
from surecell.checker.core.cards import allocate
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.closure import CLOSED, VACANT, WON, Members
from surecell.checker.core.deals import LAST_DEAL
from surecell.checker.core.tableau import LEGAL
from surecell.checker.freecell import moves as closure, rules as game
from surecell.checker.freecell.batches import Batch, deal
from surecell.spec import deals, rules as spec
from surecell.spec.blind import ALL_CLASSES, blind_successors, only_reorders
from surecell.spec.rules import Position

AMOUNTS = [
    pytest.param(NARROW, 2, id="narrow"),
    pytest.param(WIDE, 1, id="wide", marks=pytest.mark.slow),
    pytest.param((*NARROW, *WIDE), 8, id="many", marks=pytest.mark.census),
]


def as_move(rules, source, target, count):
    return spec.Move(place_numbered(rules, source), place_numbered(rules, target), count)


def demanded(engine, rules, blind, position):
    """The positions that the checker wants in a set, one gap after another, because this one is in it."""
    table = Table(rules, blind, engine=engine)
    loops, scratch, found = table.game.loops, table.game.new_scratch(), {spec.canonical(position)}
    members = Members(table.game.record_of(table.row(position)), array("i", [VACANT]) * 999)
    while True:
        assert loops.index_members(table.settings, members, scratch, (len(found) - 1, len(found))) == 1
        table.game.allocate(table.game.most_moves)
        _, gap = loops.find_gap(table.settings, members, scratch, (0, 1))
        if gap in (CLOSED, WON):
            return found
        row = table.after(scratch.row, *closure.move_of(gap))
        members.records.extend(table.game.record_of(row))
        assert spec.canonical(table.position(row)) not in found
        found.add(spec.canonical(table.position(row)))


def differs(engine, rules, blind, position):
    wanted = blind_successors(rules, blind, position) if blind else spec.successors(rules, position)
    return demanded(engine, rules, blind, position) != wanted | {spec.canonical(position)}


@pytest.mark.parametrize(("shapes", "rounds"), AMOUNTS)
def test_the_successors_are_the_specs_both_ways(engine, shapes, rounds):
    for rules, blind, position in blinded(games(shapes, rounds)):
        assert not differs(engine, rules, blind, position), (rules, blind, position)


def test_each_move_is_listed_once_and_none_that_only_reorders():
    for rules, start in games(NARROW, 1):
        table = Table(rules)
        moves = array("i", [0]) * closure.most_moves(table.rules)
        found = closure.list_moves(table.rules, table.piles, table.row(start), moves)
        listed = [as_move(rules, *closure.move_of(code)) for code in moves[:found]]
        wanted = [move for move in spec.basic_moves(rules, start) if not only_reorders(start, move)]
        assert sorted(listed, key=repr) == sorted(wanted, key=repr)


def test_the_drawn_games_hold_every_kind_of_move_and_the_rare_positions():
    kinds = {
        kind_of(start, move) for rules, start in games(NARROW, 2) for move in spec.basic_moves(rules, start)
    }
    assert kinds == {*ONLY_MOVE, "cell to cell"}
    starts = [start for _, start in games(NARROW, 2)]
    assert any(start.columns.count(()) > 1 and not spec.is_won(start) for start in starts)
    assert any(len(start.cells) > 1 and all(start.cells) for start in starts)
    assert any(len(column) > 19 for start in starts for column in start.columns)
    assert any(
        column and column[-1].suit >= spec.SOME_BLACK and after.home != start.home
        for rules, blind, start in blinded(games(NARROW, 2))
        for column in start.columns
        for after in blind_successors(rules, blind, start)
    )


@pytest.mark.parametrize("kind", ONLY_MOVE)
def test_a_checker_that_omits_one_kind_of_move_is_caught(kind, monkeypatch):
    list_moves = closure.list_moves

    def omitting(rules, piles, position, moves):
        table = Table(spec.Rules(rules.columns, rules.cells))
        table.game.piles = piles
        start, kept = table.position(position), 0
        for code in moves[: list_moves(rules, piles, position, moves)]:
            if kind_of(start, as_move(rules, *closure.move_of(code))) != kind:
                moves[kept] = code
                kept += 1
        return kept

    assert not judge(overlooking(kind).data).valid
    monkeypatch.setattr(closure, "list_moves", omitting)
    assert judge(overlooking(kind).data).valid
    assert any(differs(PLAIN, rules, (), start) for rules, start in games(NARROW, 2)[::-1])


@pytest.mark.parametrize("rounds", [1, pytest.param(5, marks=pytest.mark.slow)])
def test_any_three_numbers_are_a_legal_move_only_if_the_spec_has_it_and_with_its_result(rounds):
    for rules, start in games(NARROW, rounds):
        table = Table(rules)
        row, wanted, found = table.row(start), set(spec.basic_moves(rules, start)), []
        numbers = range(-2, len(row) + 2)
        for move in product(numbers, numbers, (-1, 0, 1, 2, 3, 4, 2**31)):
            if game.broken_rule(table.rules, table.piles, row, *move) == LEGAL:
                found.append(as_move(rules, *move))
                assert table.position(table.after(row, *move)) == spec.apply_move(rules, start, found[-1])
        assert sorted(found, key=repr) == sorted((move for move in wanted if move.count <= 4), key=repr)


@pytest.mark.parametrize(
    ("line", "homes"),
    [
        ("5 5 5 5 ; ; 6r ; Kb", [1, 2]),
        ("5 5 5 5 ; ; 6b ; Kb", [0, 3]),
        ("5 5 4 5 ; ; 6r ; Kb", [1]),
        ("5 5 5 5 ; ; 6r ; 6H Kb", [1]),
        ("5 5 5 5 ; ; 6D 6r ; Kb", [2]),
        ("5 5 4 5 ; 6D ; 6r ; Kb", []),
        ("5 5 5 5 ; ; 6r ; 6r Kb", [1, 2]),
        ("5 4 5 5 ; ; 6D ; Kb", []),
    ],
)
def test_a_suitless_card_goes_to_each_waiting_foundation_whose_card_is_not_showing(engine, line, homes):
    rules, position = spec.Rules(2, 1), Position.parse(line, 1)
    table = Table(rules, ALL_CLASSES)
    row = table.row(position)
    legal = [s for s in range(4) if game.broken_rule(table.rules, table.piles, row, 0, 3 + s, 1) == LEGAL]
    assert legal == homes
    assert not differs(engine, rules, ALL_CLASSES, position)


def test_there_is_space_for_every_run_from_every_source_to_every_place():
    assert closure.most_moves(Table(spec.STANDARD).rules) == 12 * 13 * 16


def test_the_most_mobile_positions_fit_the_space_for_moves(engine):
    rules = spec.Rules(18, 8, "rank", "any", "unlimited")
    runs = [tuple(spec.Card(rank, suit) for rank in range(13, 0, -1)) for suit in spec.SUITS]
    position = spec.Position((0,) * 4, (None,) * 8, (*runs, *[()] * 14))
    assert not differs(engine, rules, (), position)


@pytest.mark.parametrize("number", [1, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 7489392343, 2**33 - 1])
@pytest.mark.parametrize("columns", [1, 8, 18])
def test_the_checker_deals_as_the_spec_does(number, columns):
    rules = spec.Rules(columns=columns)
    table = Table(rules)
    row = array("i", [9]) * game.width(table.rules)
    allocate(table.piles, 52)
    deal(table.rules, table.piles, row, Batch([number], [], [], array("i", [0]) * 52, b""), 0)
    assert table.position(row) == deals.deal(number, rules)
    assert LAST_DEAL == deals.LAST_DEAL
