"""The limit on a run move, and the single-card moves that it is shorthand for."""

from itertools import product

import pytest

from support.brute_force import reachable
from support.drawn_games import NARROW, games
from surecell.spec.rules import (
    Card,
    IllegalMoveError,
    Move,
    Place,
    Position,
    Rules,
    apply_move,
    broken_rule,
    canonical,
    expand,
    legal_moves,
    run_limit,
)

SOURCE, TARGET = Place("column", 0), Place("column", 1)


def laid_out(count, cells, spare, to_empty, **settings):
    """A run of hearts from the queen or the king down, a place for it, and a cell that is taken."""
    highest = 13 if to_empty else 12
    run = tuple(Card(rank, 2) for rank in range(highest, highest - count, -1))
    columns = ((Card(5, 0), *run), () if to_empty else (Card(13, 2),), *[()] * spare)
    rules = Rules(2 + spare, cells + 1, "suit", **settings)
    return rules, Position((0, 0, 0, 0), (Card(9, 0), *[None] * cells), columns)


def played_singly(rules, position, move):
    for single in expand(rules, position, move):
        assert single.count == 1
        position = apply_move(rules, position, single)
    return position


@pytest.mark.parametrize("to_empty", [False, True])
@pytest.mark.parametrize("empty_column", ["any", "kings", "none"])
def test_a_run_moves_up_to_the_limit_and_expands_to_the_same_result(empty_column, to_empty):
    for cells, spare, count in product(range(4), range(4), range(1, 13)):
        rules, position = laid_out(count, cells, spare, to_empty, empty_column=empty_column)
        move, limit = Move(SOURCE, TARGET, count), (cells + 1) * (2**spare if empty_column == "any" else 1)
        assert run_limit(rules, position, TARGET) == limit
        is_legal = count <= limit and not (to_empty and empty_column == "none")
        assert (broken_rule(rules, position, move) is None) == is_legal
        if is_legal:
            assert played_singly(rules, position, move) == apply_move(rules, position, move)


def test_a_run_over_the_limit_is_refused_with_the_sum():
    with pytest.raises(IllegalMoveError) as raised:
        expand(*laid_out(7, 2, 1, True), Move(SOURCE, TARGET, 7))
    assert str(raised.value) == "a run of 7 is over the limit: (2 empty cells + 1) x 2^(1 spare columns) = 6"


@pytest.mark.parametrize(
    ("count", "cells", "spare", "length"), [(1, 2, 2, 1), (3, 2, 2, 5), (4, 1, 2, 9), (4, 2, 1, 7)]
)
def test_an_expansion_uses_no_more_space_than_it_needs(count, cells, spare, length):
    assert len(expand(*laid_out(count, cells, spare, False), Move(SOURCE, TARGET, count))) == length


def test_under_unlimited_a_run_needs_no_space_and_is_one_move():
    rules, position = laid_out(13, 0, 0, True, sequence_move="unlimited")
    move = Move(SOURCE, TARGET, 13)
    assert expand(rules, position, move) == [move]
    assert move in legal_moves(rules, position)


@pytest.mark.parametrize(("cells", "spare"), [(0, 0), (1, 0), (0, 1)])
def test_single_moves_carry_the_limit_and_not_one_card_more(cells, spare):
    limit = (cells + 1) * 2**spare
    for count in (limit, limit + 1):
        rules, position = laid_out(count, cells, spare, False)
        source, target, *others = position.columns
        carried = Position(position.home, position.cells, (source[:1], target + source[1:], *others))
        assert (canonical(carried) in reachable(rules, position)) == (count == limit)


def test_every_run_in_the_drawn_games_expands_to_the_same_result():
    runs = [
        (rules, start, move)
        for rules, start in games(NARROW, 2)
        if rules.sequence_move == "limited"
        for move in legal_moves(rules, start)
        if move.count > 1
    ]
    assert runs
    assert all(played_singly(*run) == apply_move(*run) for run in runs)
