"""The bound is never too high, and certificates that no win is shorter are right, as brute force judges."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from support.endgames import LIMITED, costs_below, distances, endgames
from surecell.spec.deals import deal
from surecell.spec.rules import CARD_BY_NAME, Position, Rules, canonical, successors
from surecell.spec.shortest import moves_needed, self_waiting, shows_no_shorter_win, waiting_pairs, waits_for


def test_a_card_waits_for_what_it_buries_and_for_the_rest_of_that_suit():
    position = Position.parse("0 0 0 0 ; 2C ; 5H KS 7C 3D ; AD", 1)
    waited = [name for name, card in CARD_BY_NAME.items() if waits_for(position, CARD_BY_NAME["7C"], card)]
    assert waited == ["5H", "6H", "7H", "8H", "9H", "TH", "JH", "QH", "KH", "KS"]
    assert not any(waits_for(position, CARD_BY_NAME["2C"], card) for card in CARD_BY_NAME.values())


@pytest.mark.parametrize(
    ("line", "alone", "pairs", "needed"),
    [
        ("13 13 13 13 ; ; ;", "", "", 0),
        ("13 13 11 13 ; ; KH QH ;", "", "", 2),
        ("13 13 11 13 ; ; QH KH ;", "KH", "", 3),
        ("11 13 11 13 ; ; QH KC ; QC KH", "", "KC KH", 5),
        ("11 13 11 13 ; ; KH KC ; QC ; QH", "", "", 4),
        ("10 13 11 13 ; ; QH JC KC ; QC KH", "KC", "", 6),
        ("11 11 11 13 ; ; QD QH KC ; QC KH KD", "", "KC KD", 7),
        ("11 11 11 13 ; ; QH KC KD ; QC QD KH", "", "KC KH", 7),
        ("11 11 11 11 ; ; QD QS KC ; QC KD KS ; KH QH", "", "KC KD", 9),
        ("11 11 11 11 ; ; QD KC ; QC KD ; QS KH ; QH KS", "", "KC KD, KH KS", 10),
    ],
)
def test_the_three_parts_of_the_bound(line, alone, pairs, needed):
    position = Position.parse(line, 0)
    for each in (position, replace(position, columns=position.columns[::-1])):
        assert " ".join(map(str, self_waiting(each))) == alone
        assert ", ".join(f"{card} {other}" for card, other in waiting_pairs(each)) == pairs
        assert moves_needed(each) == needed


def test_the_bound_of_deal_2_which_takes_75_moves():
    assert moves_needed(deal(2)) == 68


@pytest.mark.parametrize("deals", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_one_move_changes_the_bound_by_at_most_one(deals):
    chance, changes, rules = Random(1), set(), Rules(8, 4, "rank")
    for position in map(deal, range(2, 2 + deals)):
        for _ in range(6):
            needed, nexts = moves_needed(position), sorted(successors(rules, position), key=str)
            changes |= {moves_needed(after) - needed for after in nexts}
            position = chance.choice(nexts or [position])
    assert changes == {-1, 0, 1}


def judged(games):
    """Hold the bound and certificates against brute force. Returns a tally of what was met."""
    met = Counter()
    for rules, start in games:
        distance = distances(rules, start)
        for position, moves in distance.items():
            if moves is not None:
                assert moves_needed(position) <= moves, str(position)
                met["pairs"] += bool(waiting_pairs(position))
        shortest = distance[canonical(start)]
        met["lost" if shortest is None else "won"] += 1
        for forced in (False, True):
            for at_least in [20] if shortest is None else [shortest, shortest + 1]:
                costs = costs_below(rules, start, at_least, forced=forced)
                holds = shows_no_shorter_win(rules, start, costs, at_least, forced=forced)
                assert holds == (shortest is None or at_least == shortest), str(start)
    return met


def test_small_endgames_under_every_limited_setting():
    met = sum((judged(endgames(setting, 3, 6)) for setting in LIMITED), Counter())
    assert min(met["lost"], met["won"]) >= 3


@pytest.mark.parametrize("build", ["alternate-colour", "rank"])
def test_an_endgame_with_waiting_pairs(build):
    start = Position.parse("10 12 11 11 ; ; JC KS KH ; QS QC KD ; QH KC", 0)
    assert judged([(Rules(3, 0, build), start)])["pairs"]


@pytest.mark.slow
@pytest.mark.parametrize("setting", LIMITED, ids="/".join)
def test_larger_endgames(setting):
    met = judged(endgames(setting, 12, 8))
    assert min(met["lost"], met["won"]) > 0


RULES = Rules(2, 1)
START = Position.parse("9 13 10 11 ; ; KH KS JH QS KC QC ; TC JC QH", 1)
SHORTEST = 13


@pytest.mark.parametrize("forced", [False, True])
def test_no_member_may_be_left_out_or_cost_more(forced):
    costs = costs_below(RULES, START, SHORTEST, forced=forced)
    assert len(costs) > 1
    assert shows_no_shorter_win(RULES, START, costs, SHORTEST, forced=forced)
    for member, cost in costs.items():
        fewer = {each: costs[each] for each in costs if each != member}
        assert not shows_no_shorter_win(RULES, START, fewer, SHORTEST, forced=forced)
        assert not shows_no_shorter_win(RULES, START, costs | {member: cost + 1}, SHORTEST, forced=forced)


def test_a_won_member_must_cost_the_whole_length():
    costs = costs_below(RULES, START, forced=True)
    assert shows_no_shorter_win(RULES, START, costs, SHORTEST, forced=True)
    assert not shows_no_shorter_win(RULES, START, costs, SHORTEST + 1, forced=True)


def test_runs_that_move_as_one_and_impossible_starts_are_refused():
    costs = {canonical(START): 0}
    assert shows_no_shorter_win(RULES, START, costs, 1, forced=True)
    assert not shows_no_shorter_win(replace(RULES, sequence_move="unlimited"), START, costs, 1, forced=True)
    assert not shows_no_shorter_win(replace(RULES, cells=2), START, costs, 1, forced=True)


@pytest.mark.parametrize("pick", [0, -1])
def test_any_one_safe_card_will_do(pick):
    rules, start = Rules(2, 0, "suit", "none"), Position.parse("12 12 11 13 ; ; QH KH KC ; KD", 0)
    costs = costs_below(rules, start, forced=True, pick=pick)
    assert shows_no_shorter_win(rules, start, costs, 20, forced=True)
    assert not shows_no_shorter_win(rules, start, costs, 20, forced=False)
