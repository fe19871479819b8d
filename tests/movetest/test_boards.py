"""The compiled moves, the search, the builders and the encoding, each against the spec."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings, strategies as st

import surecell
from support.patiences import FAMILY, endgame, random_rules, reachable
from surecell import PATIENCES, PRESETS, PatienceRules, Rules, apply_move, legal_moves, movetest
from surecell.game.play import is_position
from surecell.movetest.boards.board import board_of, position_of
from surecell.movetest.boards.deals import deals_of
from surecell.movetest.boards.encoding import decode, encode
from surecell.movetest.boards.kinds import Kind, built
from surecell.movetest.boards.tables import tables_of
from surecell.movetest.boards.tight import tight_line
from surecell.movetest.boards.traps import Endgame
from surecell.movetest.budget import Budget
from surecell.movetest.claims.reach import Reach

GAMES = [*FAMILY.values(), *PATIENCES.values(), *PRESETS.values(), Rules(18, 8, "rank")]


def few_or_many(few, many):
    return pytest.mark.parametrize("count", [few, pytest.param(many, marks=pytest.mark.slow)])


@cache
def samples(count):
    chance = Random(count)
    games = [
        deals_of(random_rules(chance) if number % 3 else chance.choice(GAMES)) for number in range(count)
    ]
    return [(deals, built(deals, chance, get_args(Kind)[at % 5])) for at, deals in enumerate(games)]


def by_the_spec(tables, key):
    position = position_of(tables.game, key)
    afters = (apply_move(tables.game, position, move) for move in legal_moves(tables.game, position))
    return {tables.key_of(board_of(after)) for after in afters} - {key}


@few_or_many(30, 200)
def test_the_compiled_moves_are_the_specs(count):
    for deals, sample in samples(count):
        tables, key = deals.tables, deals.tables.key_of(sample.board)
        position = position_of(tables.game, sample.board)
        assert is_position(tables.game, position)
        assert set(tables.successors(key)) - {key} == by_the_spec(tables, key)
        for move, after in tables.moves(sample.board):
            real = board_of(apply_move(tables.game, position, move))
            assert real.with_piles({"hole": tables.key_of(real).pile("hole")}) == after


@few_or_many(30, 200)
def test_a_built_position_is_encoded_exactly(count):
    for deals, sample in samples(count):
        row = encode(deals.tables, sample.board)
        assert decode(deals, lambda _, row=row: next(row)) == sample.board
        assert not list(row)


@pytest.mark.parametrize(
    "rules", [PRESETS["freecell"], PRESETS["fan"], FAMILY["klondike_by_threes"]], ids=str
)
def test_a_tight_line_is_a_way_to_win(rules):
    deals = deals_of(rules)
    lines = [line for seed in range(6) if (line := tight_line(deals, Random(seed)))]
    assert len(lines) > 3
    for keys in (list(map(deals.tables.key_of, line)) for line in lines):
        assert all(after in (key, *by_the_spec(deals.tables, key)) for key, after in pairwise(keys))
        assert surecell.solve(position_of(rules, keys[-1]), rules, fast=True).verdict == "solved"


def test_an_endgames_wins_and_losses_are_those_of_brute_force():
    chance, rules = Random(3), replace(FAMILY["klondike_by_threes"], columns=2, foundations="stay")
    tables, counts = tables_of(rules), Counter()
    successors = cache(partial(by_the_spec, tables))
    for searched in (Endgame(tables, board_of(endgame(rules, 7, chance))) for _ in range(20)):
        for key in searched.winnable | searched.lost:
            is_winnable = any(each.home == tables.won for each in reachable(key, successors))
            assert (key in searched.winnable, key in searched.lost) == (is_winnable, not is_winnable)
            counts[is_winnable] += 1
    assert min(counts[True], counts[False]) > 10


def test_every_row_of_numbers_is_a_position_and_any_number_of_cards_may_be_left():
    chance = Random(1)
    for rules in (*(random_rules(chance) for _ in range(60)), *GAMES):
        deals, most, cards = deals_of(rules), chance.choice([5, 20, 58, 99]), chance.randint(0, 30)
        board = decode(deals, lambda highest, most=most: chance.randint(0, min(most, highest)))
        smaller = deals.fit(deals.tables.at_most(board, cards))
        assert all(
            is_position(rules, position_of(rules, each)) for each in (board, deals.fit(board), smaller)
        )
        assert len(deals.tables.out(smaller)) <= cards


@few_or_many(12, 80)
def test_reach_agrees_with_brute_force_both_ways(count):
    chance, answers, reasons = Random(2), Counter(), set()
    narrow = [replace(random_rules(chance), columns=2) for _ in range(count)]
    for rules in (
        *narrow,
        *[PatienceRules(3, 1, empty_column=each) for each in ("any", "kings")] * (count // 12),
    ):
        start, tables = endgame(rules, 4, chance), tables_of(rules)
        key = tables.key_of(board_of(start))
        truth = reachable(key, partial(by_the_spec, tables), 100)
        # What easier games reach is the likeliest to be taken for reachable.
        easier = replace(rules, build="rank", empty_column="any", sequence_move="face-up", deal_when="always")
        reverse = key._replace(columns=key.columns[::-1]).with_piles({"stock": key.pile("stock")[::-1]})
        goals = {key, tables.key_of(reverse)}
        for _ in range(2):
            goals |= {after for goal in goals for after in tables_of(easier).successors(goal)}
        for goal in sorted(truth | goals) if truth else []:
            finding = Reach(tables, key, Budget(0)).to(goal)
            assert finding.reachable == (goal in truth), (rules, start, position_of(rules, goal))
            answers[finding.reachable] += 1
            reasons.add(finding.why_not)
    assert min(answers[True], answers[False]) > 2 * count
    for words in ("complete search", "does not go on", "may not fill"):
        assert any(words in reason for reason in reasons)


@settings(max_examples=5)
@given(movetest.patience_settings(), st.data())
def test_every_strategy_takes_a_patiences_rules(rules, data):
    out = tables_of(rules).out
    for kind in get_args(Kind):
        position = data.draw(getattr(movetest, f"{kind.replace(' ', '_')}_positions")(rules))
        assert is_position(rules, position)
        assert kind != "endgame" or len(out(board_of(position))) <= 13
    assert len(out(board_of(data.draw(movetest.positions(rules, 20))))) <= 20


@pytest.mark.parametrize("game", ["simple_simon", "two_decks", "worry_back", "die_schlange"])
def test_an_open_game_is_given_no_face_down_card(game):
    build = partial(built, deals_of(FAMILY[game]), Random(1))
    assert not any(any(position_of(FAMILY[game], build(kind).board).hidden) for kind in get_args(Kind))
