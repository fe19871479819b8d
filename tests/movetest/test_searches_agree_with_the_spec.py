"""A false counterexample could only come from the fast generator or from the search built on it."""

from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from support.brute_force import reachable
from surecell.movetest import positions, rule_settings
from surecell.movetest.boards.board import WON, board_of, key_of, sent_home, tables_for
from surecell.movetest.boards.kinds import scattered
from surecell.movetest.boards.tight import tight_line
from surecell.movetest.budget import Budget
from surecell.movetest.claims.reach import Reach
from surecell.spec.rules import Rules, apply_move, legal_moves


def key(position):
    return key_of(board_of(position))


@settings(max_examples=100)
@given(rule_settings(), st.data())
def test_the_fast_generator_has_the_specs_successors(rules, data):
    position = data.draw(positions(rules))
    wanted = {key(apply_move(rules, position, move)) for move in legal_moves(rules, position)}
    assert set(tables_for(rules).successors(key(position))) == wanted - {key(position)}


@pytest.mark.slow
def test_reach_agrees_with_brute_force_both_ways():
    chance, answers = Random(0), []
    for build, empty, sequence in [
        ("alternate-colour", "any", "limited"),
        ("alternate-colour", "kings", "unlimited"),
        ("rank", "none", "limited"),
        ("suit", "any", "unlimited"),
    ] * 3:
        rules = Rules(3, 1, build, empty, sequence)
        start = scattered(rules, chance, 6, chance.randint(0, 1), 0, 0.6)
        truth = set(map(key, reachable(rules, start)))
        # What an easier game reaches is the likeliest to be taken for reachable.
        easier, goals = tables_for(Rules(3, 2, "rank", "any", "unlimited")), {key(start)}
        for _ in range(3):
            goals |= {after for goal in goals for after in easier.successors(goal)}
        for goal in truth | {goal for goal in goals if len(goal.cells) <= 1}:
            finding = Reach(tables_for(rules), key(start), Budget(0)).to(goal)
            assert finding.reachable == (goal in truth)
            answers.append(finding)
    assert sum(finding.reachable for finding in answers) > 100
    for reason in ("complete search", "does not go on", "may not fill"):
        assert any(reason in finding.why_not for finding in answers)


@settings(max_examples=100)
@given(rule_settings(), st.integers())
def test_a_tight_line_is_a_way_to_win(rules, seed):
    tables = tables_for(rules)
    line = tight_line(tables, Random(seed))
    assert sent_home(line[-1]).home == WON
    for step in range(1, len(line)):
        assert line[step] in (line[step - 1], *tables.successors(line[step - 1]))
