"""The patiences' fast generator, search, builders and spelling, each against the spec."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings, strategies as st

from support.patiences import FAMILY, endgame, random_rules, reachable
from surecell import movetest
from surecell.movetest.boards.board import MOST_CARDS, board_of, cards_out, position_of
from surecell.movetest.boards.encoding import decode, encode
from surecell.movetest.boards.families import sample_of, tables_of
from surecell.movetest.boards.kinds import Kind
from surecell.movetest.budget import Budget
from surecell.movetest.claims.patience_reach import reach_from
from surecell.spec.patience import apply_move, is_position, legal_moves


def few_or_many(few, many):
    return pytest.mark.parametrize("count", [few, pytest.param(many, marks=pytest.mark.slow)])


def samples(count, max_cards=MOST_CARDS):
    chance = Random(count)
    for number in range(count):
        rules = random_rules(chance) if number % 3 else chance.choice(list(FAMILY.values()))
        tables = tables_of(rules)
        yield rules, tables, sample_of(tables, chance, get_args(Kind)[number % 5], max_cards)


@few_or_many(20, 200)
def test_the_fast_generator_has_the_specs_successors(count):
    for rules, tables, sample in samples(count):
        position, key = position_of(rules, sample.board), tables.key_of(sample.board)
        assert is_position(rules, position)
        afters = (apply_move(rules, position, move) for move in legal_moves(rules, position))
        assert set(tables.successors(key)) == {tables.key_of(board_of(after)) for after in afters} - {key}


@few_or_many(20, 200)
def test_a_built_position_is_encoded_exactly_and_a_tight_one_comes_with_its_win(count):
    for _, tables, sample in samples(count):
        row = encode(tables, sample.board)
        assert decode(tables, lambda _, row=row: next(row)) == sample.board
        assert not list(row)
        if sample.kind == "tight":
            assert sample.winnable[0] == tables.key_of(sample.board)
            assert tables.is_plainly_won(sample.winnable[-1])
            assert all(after in (key, *tables.successors(key)) for key, after in pairwise(sample.winnable))


def test_every_row_of_numbers_is_a_position_and_any_number_of_cards_may_be_left():
    chance = Random(1)
    for rules in (random_rules(chance) for _ in range(60)):
        tables, most, cards = tables_of(rules), chance.choice([5, 20, 58, 99]), chance.randint(0, 30)
        board = decode(tables, lambda highest, most=most: chance.randint(0, min(most, highest)))
        smaller = tables.at_most(board, cards)
        assert is_position(rules, position_of(rules, board))
        assert is_position(rules, position_of(rules, smaller))
        assert len(cards_out(smaller.home)) <= cards


@few_or_many(12, 80)
def test_reach_agrees_with_brute_force_both_ways(count):
    chance, answers = Random(2), Counter()
    for rules in (replace(random_rules(chance), columns=2) for _ in range(count)):
        start, tables = endgame(rules, 4, chance), tables_of(rules)
        key = tables.key_of(board_of(start))
        truth = reachable(key, lambda key, tables=tables: set(tables.successors(key)), 100)
        # What easier games reach is the likeliest to be taken for reachable.
        easier = replace(rules, build="rank", empty_column="any", sequence_move="face-up")
        goals = {key, tables.key_of(key._replace(stock=key.stock[::-1], columns=key.columns[::-1]))}
        for _ in range(2):
            goals |= {after for goal in goals for after in tables_of(easier).successors(goal)}
        for goal in sorted(truth | goals) if truth else []:
            finding = reach_from(tables, key, Budget(0)).to(goal)
            assert finding.reachable == (goal in truth), (rules, start, position_of(rules, goal))
            answers[finding.reachable] += 1
    assert min(answers[True], answers[False]) > 2 * count


@settings(max_examples=5)
@given(movetest.patience_settings(), st.data())
def test_every_strategy_takes_a_patiences_rules(rules, data):
    for kind in get_args(Kind):
        position = data.draw(getattr(movetest, f"{kind.replace(' ', '_')}_positions")(rules))
        assert is_position(rules, position)
        assert kind != "endgame" or len(cards_out(position.home)) <= 13
    assert len(cards_out(data.draw(movetest.positions(rules, 20)).home)) <= 20


@pytest.mark.parametrize("game", ["simple_simon", "two_decks", "worry_back", "die_schlange"])
def test_an_open_game_is_given_no_face_down_card(game):
    build = partial(sample_of, tables_of(FAMILY[game]), Random(1), max_cards=MOST_CARDS)
    assert not any(any(position_of(FAMILY[game], build(kind).board).hidden) for kind in get_args(Kind))
