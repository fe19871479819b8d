"""Replaying a solution: one rejection for each rule, and what a solution is bound to."""

import io
from dataclasses import replace
from pathlib import Path

import pytest

from support.checker_runs import judge
from support.forgeries import Binding
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.card_game import Question
from surecell.checker.core.forms import Claim
from surecell.game.settings import header_lines
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Position, Rules

SAMPLE = (Path(__file__).parents[1] / "samples" / "solution-1.txt").read_bytes()
RULES = Rules(3, 2, empty_column="kings", sequence_move="unlimited")
START = Position.parse("13 13 10 10 ; KS ; JH KH QS ; JS QH ;", 2)
WIN = [
    "KH QS from column 1 to column 3",
    "JH from column 1 to home",
    "QH from column 2 to cell 2",
    "QH from cell 2 to home",
    "JS from column 2 to home",
    "QS from column 3 to home",
    "KH from column 3 to home",
    "KS from cell 1 to home",
]


def solution(moves, rules=RULES, start=START):
    lines = ["surecell solution 1", *header_lines(rules, start, None)]
    return "\n".join([*lines, *(f"{number}. {move}" for number, move in enumerate(moves, 1))]).encode()


def test_a_win_is_valid():
    assert judge(solution(WIN), bound_to=Binding(RULES, START))[1:5] == (True, 8, None, None)


def test_a_solution_has_no_blind_class():
    assert judge(solution(WIN)).header.blind == 0


def test_a_won_start_needs_no_move():
    assert judge(solution([], start=Position.parse("13 13 13 13 ; ; ; ;", 2)))[1:3] == (True, 0)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        *(
            (f"QS from column 1 to {place}", "these rules have no such place")
            for place in ("column 4", "cell 3")
        ),
        *((f"QS from column 1 to cell {number}", "these rules have no such place") for number in (0, -1)),
        *(
            (f"QS from column {number} to cell 2", "these rules have no such place")
            for number in (0, -2, -8, 4)
        ),
        *((f"{card} from column 1 to cell 9", "these rules have no such place") for card in ("QS", "QH")),
        ("TH from home to cell 2", "cards never leave a foundation"),
        ("QS from column 1 to column 1", "a card must move to another place"),
        ("QS from column 3 to cell 2", "column 3 is empty"),
        ("QS from cell 2 to column 1", "cell 2 is empty"),
        ("JH from column 1 to home", "column 1 ends in QS"),
        ("Qb from column 1 to cell 2", "column 1 ends in QS"),
        ("Qb from column 1 to home", "column 1 ends in QS"),
        ("Qr from column 2 to home", "column 2 ends in QH"),
        ("KD QS from column 1 to column 3", "column 1 ends in KH QS"),
        ("KS QH from cell 1 to column 3", "cell 1 ends in KS"),
        ("JH KH QS from column 1 to column 3", "the cards are not a run"),
        ("KH QS from column 1 to cell 2", "a run moves only to a column"),
        ("KH QS from column 1 to home", "a run moves only to a column"),
        ("QS from column 1 to cell 1", "a cell holds only one card"),
        ("QS from column 1 to home", "a foundation takes its suit in order from the ace"),
        (
            "QS from column 1 to column 2",
            "a card goes only on one a rank higher, building in alternate colours",
        ),
        ("QS from column 1 to column 3", "an empty column takes kings"),
    ],
)
def test_an_illegal_move_is_named_with_its_rule(move, rule):
    there_and_back = ["QS from column 1 to cell 2", "QS from cell 2 to column 1"]
    said = judge(solution([*there_and_back, move, *WIN]))
    assert said[1:5] == (False, None, f"move 3 ({move}): {rule}", 3)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"sequence_move": "limited"}, "with limited run moves, a run is written one card at a time"),
        ({"empty_column": "none"}, "an empty column takes none"),
        ({"build": "suit"}, "the cards are not a run"),
    ],
)
def test_the_moves_are_judged_by_the_rules_that_the_file_states(change, rule):
    assert judge(solution(WIN, replace(RULES, **change))).reason == f"move 1 ({WIN[0]}): {rule}"


@pytest.mark.parametrize(("moves", "home"), list(enumerate([46, 46, 47, 47, 48, 49, 50, 51])))
def test_a_truncated_solution_is_unfinished(moves, home):
    reason = f"the game is unfinished: after {moves} moves, {home} of 52 cards are home"
    assert judge(solution(WIN[:moves]))[1:5] == (False, None, reason, None)


def test_a_move_after_the_win_is_refused():
    assert judge(solution([*WIN, WIN[-1]])).move == 9


@pytest.mark.parametrize("number", [1, 3])
def test_moves_are_numbered_in_order(number):
    said = judge(solution(WIN).replace(b"2. JH", b"%d. JH" % number))
    assert (said.move, said.reason) == (2, f"move 2 ({WIN[1]}): it is numbered {number}")


def test_a_solution_with_fewer_cells_is_still_a_solution():
    for cells, valid in ((1, False), (2, True), (3, True)):
        start = replace(START, cells=(*START.cells, None)[:cells])
        assert judge(solution(WIN), bound_to=Binding(replace(RULES, cells=cells), start)).valid is valid


@pytest.mark.parametrize(
    ("rules", "start", "reason"),
    [
        (STANDARD, deal(2), "the file starts from another position than the one asked about"),
        (STANDARD, replace(deal(1), columns=deal(1).columns[::-1]), "another position"),
        (Rules(cells=3), deal(1, Rules(cells=3)), "to cell 4): these rules have no such place"),
        (Rules(columns=9), deal(1, Rules(columns=9)), "the file is about columns=8, not columns=9"),
        (Rules(build="suit"), deal(1), "building by suit"),
        (Rules(build="rank"), deal(2), "the file is about build=alternate-colour, not build=rank"),
    ],
)
def test_a_solution_is_bound_to_its_game(rules, start, reason):
    assert judge(SAMPLE, bound_to=Binding(STANDARD, deal(1))).valid
    assert reason in judge(SAMPLE, bound_to=Binding(rules, start)).reason


@pytest.mark.parametrize(
    "asked", [{"build": "rank"}, {"foundations": "worry-back"}, {"sequence-move": "face-up"}]
)
def test_a_win_under_the_rules_asked_about_is_valid_and_is_said_to_be_of_those(asked):
    said = verdict.judge(io.BytesIO(SAMPLE), Question(asked, deal=1))
    assert (said.valid, said.header.deal) == (True, 1) and said.header.settings.items() >= asked.items()


def test_a_freecell_file_is_played_by_a_patiences_rules_only_if_those_are_asked_about():
    def judged(data, asked):
        return verdict.judge(io.BytesIO(data), Question(asked))

    data = solution([*WIN, "KS from home to cell 1", WIN[-1]])
    assert judged(data, {"cells": "3", "foundations": "worry-back"}).valid
    said = judged(data, {"cells": "3"})
    assert (said.move, said.header.form, said.differing) == (9, "surecell solution", {"cells": "2"})
    assert judged(solution(WIN), {"sequence-move": "one-suit"}).rule == "the cards are not of one suit"


def test_a_freecell_file_has_no_words_for_a_stock():
    for move in ("draw", "QS from waste to home", "QS from column 1 to waste"):
        with pytest.raises(reading.UnreadableError, match=r"expected a move such as '7.+TH from column 3"):
            judge(solution([move]))


def test_a_rules_line_may_leave_out_what_is_standard():
    first, _, rest = SAMPLE.split(b"\n", 2)
    assert judge(b"\n".join([first, b"rules", rest])) == judge(SAMPLE)


def test_a_solution_cannot_claim_another_deal():
    assert (
        judge(SAMPLE.replace(b"deal 1", b"deal 2")).reason
        == "the start is not deal 2, as the file says it is"
    )


def test_a_start_that_lacks_a_card_is_refused():
    assert judge(solution(WIN).replace(b"; KS ;", b"; ;")).reason == (
        "the start must hold each card once, with its suit, but has 0 of KS"
    )


def test_a_solution_has_a_greatest_length():
    assert verdict.ANY_GAME.most_moves == 1_000_000
    question = Question(most_moves=8)
    assert verdict.judge(io.BytesIO(solution(WIN)), question).valid
    with pytest.raises(reading.UnreadableError, match=r"^line 12: a solution has at most 8 moves$"):
        verdict.judge(io.BytesIO(solution([*WIN, WIN[0]])), question)


def test_a_question_may_name_the_deal_and_the_claim():
    def reason(**asked):
        return verdict.judge(io.BytesIO(SAMPLE), Question(**asked)).reason

    assert reason(deal=1, claim=Claim.WINNABLE) is None
    assert reason(deal=2) == "the file starts from another position than the one asked about"
    assert reason(claim=Claim.UNWINNABLE) == "the file's claim is winnable, not unwinnable"


def test_a_verdict_hands_back_the_moves_that_it_read_and_the_rule_that_one_breaks():
    assert len(judge(solution(WIN)).moves) == len(WIN)
    said = judge(solution([*WIN, WIN[-1]]))
    assert said.reason == f"move {said.move} ({said.moves[-1]}): {said.rule}"
    assert said.rule == f"{said.moves[-1].source} is empty"
