"""What verdict.py gives the long loops, which compiled would notice no lack of room and no span left out."""

from array import array
from pathlib import Path

import pytest

from support.checker_runs import judge
from support.lengths import judge_length
from surecell.checker import closure, rules as game, verdict

SAMPLES = Path(__file__).parents[1] / "samples"
RULES = game.Rules(1, 0, 0, 0, 0, 0)


def test_room_is_made_before_each_move_and_each_deal(monkeypatch):
    make_room = game.make_room

    def make_no_more(piles, cards):
        del piles[4 * piles[game.PILE_COUNT] :]
        make_room(piles, min(cards, 52))

    monkeypatch.setattr(game, "make_room", make_no_more)
    data = (SAMPLES / "solution-1.txt").read_bytes()
    assert judge(data.replace(b"deal 1\n", b"")).valid
    assert "is not deal 2" in judge(data.replace(b"deal 1", b"deal 2")).reason


def test_a_copy_of_the_piles_has_room_for_the_longest_run_of_every_move():
    own = verdict.copy_of(RULES, game.new_piles())
    assert len(own) >= 4 * (game.CARD_CODES + game.KING * closure.most_moves(RULES))


def test_the_table_is_under_half_full():
    start = game.zeros(5)
    table, distinct, _ = verdict.indexed(RULES, start, closure.record_of(RULES, start) * 3, verdict.PLAIN)
    assert (len(table), distinct) == (7, 1)


@pytest.mark.parametrize(("piles", "sizes"), [(9_999, [2, 2, 1]), (10_000, [4, 1]), (20_000, [5])])
def test_spans_grow_with_the_piles_and_all_must_be_answered(monkeypatch, piles, sizes):
    monkeypatch.setattr(verdict, "MEMBERS_AT_ONCE", 2)
    members = verdict.Members(game.zeros(5 * closure.record_size(RULES)), game.zeros(0), game.zeros(0))
    given = len, RULES, array("i", [0, 0, 0, piles]), members
    assert list(verdict.gaps_by(*given, verdict.PLAIN)) == sizes
    with pytest.raises(ValueError, match="zip"):
        list(verdict.gaps_by(*given, verdict.PLAIN._replace(each=lambda work, spans: [])))


@pytest.mark.parametrize(
    ("member", "kind"), [("0 0 0 8 ; ; AD ; KS", "safe"), ("0 0 0 8 ; ; 5H ; 6S", "legal")]
)
def test_a_move_out_is_called_safe_only_if_a_column_or_a_cell_has_a_safe_card(member, kind):
    start = "13 13 13 11 ; ; QS KS ;"
    rules = "rules columns=2 cells=0 build=rank empty-column=none sequence-move=limited"
    lines = ["surecell certificate 2", rules, "blind none", "forced safe", f"start {start}", start, member]
    assert f"the {kind} move" in judge("\n".join(lines).encode()).reason


def test_a_bound_on_length_answers_for_no_greater_one():
    said = judge_length((SAMPLES / "length-text-1.cert").read_bytes(), verdict.PLAIN, at_least=70)
    assert said.reason == "the file claims only that a win takes at least 69 moves, not 70"


def test_a_question_asks_for_no_length_unless_it_says_so():
    assert verdict.Question().at_least == 0
