"""What the long loops are given. Compiled, they would notice no lack of space."""

from pathlib import Path

import pytest

from support.checker_runs import Table, judge
from support.lengths import judge_length
from surecell.checker.core import card_game, cards
from surecell.checker.core.card_game import Question
from surecell.checker.core.certificates import PLAIN, indexed
from surecell.spec.rules import Rules

SAMPLES = Path(__file__).parents[1] / "samples"


def test_space_is_made_before_each_move_and_each_deal(monkeypatch):
    allocate = cards.allocate

    def allocate_no_more(piles, count):
        del piles[4 * piles[cards.PILE_COUNT] :]
        allocate(piles, count)

    for module in (cards, card_game):
        monkeypatch.setattr(module, "allocate", allocate_no_more)
    data = (SAMPLES / "solution-1.txt").read_bytes()
    assert judge(data.replace(b"deal 1\n", b"")).valid
    assert "is not deal 2" in judge(data.replace(b"deal 1", b"deal 2")).reason


def test_a_copy_of_the_piles_has_space_for_the_longest_run_of_every_move():
    game = Table(Rules(1, 0)).game
    own = game.own_settings().piles
    assert own is not game.piles and len(own) >= 4 * (cards.CARD_CODES + cards.KING * game.most_moves)


def test_the_table_is_under_half_full_and_the_start_is_found_in_it():
    game = Table(Rules(1, 0)).game
    records = cards.zeros(2) * 3
    records[0] = 8
    members, distinct, start = indexed(game, records)
    assert (len(members.table), len(members.records), distinct, start) == (7, 6, 2, 1)


@pytest.mark.parametrize(
    ("member", "kind"), [("0 0 0 8 ; ; AD ; KS", "safe"), ("0 0 0 8 ; ; 5H ; 6S", "legal")]
)
def test_a_move_out_is_called_safe_only_if_a_column_or_a_cell_has_a_safe_card(member, kind):
    start = "13 13 13 11 ; ; QS KS ;"
    rules = "rules columns=2 cells=0 build=rank empty-column=none sequence-move=limited"
    lines = ["surecell certificate 2", rules, "blind none", "forced safe", f"start {start}", start, member]
    assert f"the {kind} move" in judge("\n".join(lines).encode()).reason


def test_a_bound_on_length_answers_for_no_greater_one():
    said = judge_length((SAMPLES / "length-text-1.cert").read_bytes(), PLAIN, at_least=70)
    assert said.reason == "the file claims only that a win takes at least 69 moves, not 70"


def test_a_question_asks_for_no_length_unless_it_says_so():
    assert Question().at_least == 0
