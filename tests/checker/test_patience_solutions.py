"""Replaying a patience's solution: a win of each kind, and a rejection for each rule."""

import io
from dataclasses import replace
from pathlib import Path

import pytest

from support.patience_files import judge, solution_file
from surecell import PATIENCES, deal
from surecell.checker import verdict
from surecell.checker.core.card_game import Question
from surecell.checker.core.reading import UnreadableError
from surecell.spec.patience import PatienceRules

HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"
DRAWN = PatienceRules(3, 1, "alternate-colour", "kings", "unlimited", 1, "draw-3", "worry-back")
DEALT = PatienceRules(2, 0, decks=2, sequence_move="face-up", stock="deal", foundations="worry-back")
SUITS = PatienceRules(2, 1, "rank", sequence_move="one-suit", decks=2, foundations="whole-suits")
LIMITED = replace(DRAWN, sequence_move="limited", foundations="stay")

KLONDIKE = "13 13 9 10 ; ; <KH> KS QH ; QS ; | TH JH JS |"
GYPSY = "13 13 13 13 13 13 11 11 ; ; <QH> KS ; | QS KH |"
SIMON = f"13 13 0 13 13 13 0 13 ; ; {HEARTS[:-6]} ; {HEARTS} 2H AH"
WINS = {
    "a stock that is drawn": (
        DRAWN,
        KLONDIKE,
        "draw, JS from waste to column 1, redeal, draw, JH from waste to cell 1, TH from waste to home,"
        " TH from home to column 1, KS QH JS TH from column 1 to column 3, TH from column 3 to home,"
        " JH from cell 1 to home, JS from column 3 to home, QH from column 3 to home,"
        " QS from column 2 to home, KS from column 3 to home, KH from column 1 to home",
    ),
    "a stock that is dealt": (
        DEALT,
        GYPSY,
        "KS from column 1 to column 2, QH from column 1 to home, QH from home to column 2,"
        " KS QH from column 2 to column 1, QH from column 1 to home, deal, QS from column 1 to home,"
        " KH from column 2 to home, KS from home to column 2, KS from column 1 to home,"
        " KS from column 2 to home",
    ),
    "whole suits": (
        SUITS,
        SIMON,
        f"2H AH from column 2 to column 1, {HEARTS} from column 1 to home, {HEARTS} from column 2 to home",
    ),
}


@pytest.mark.parametrize(("rules", "start", "moves"), WINS.values(), ids=WINS)
def test_a_win_is_valid_and_no_part_of_it_is(rules, start, moves):
    each = moves.split(", ")
    said = judge(solution_file(rules, start, moves), rules=rules, start=start)
    assert (said.valid, said.size, list(map(str, said.moves))) == (True, len(each), each)
    assert said.header.blind == 0
    for length in range(len(each)):
        said = judge(solution_file(rules, start, ", ".join(each[:length])))
        assert not said.valid and said.reason.startswith(f"the game is unfinished: after {length} moves")


def test_the_stored_form_still_opens():
    rules = PATIENCES["klondike_by_threes"]
    data = (Path(__file__).parents[1] / "samples" / "patience-solution-1.txt").read_bytes()
    assert judge(data, rules=rules, start=deal(2, rules))[1:3] == (True, 116)


def test_an_unfinished_game_counts_the_cards_home():
    assert judge(solution_file(DEALT, GYPSY, "deal")).reason.endswith(", 100 of 104 cards are home")


NO_TURN = "with stock={}, there is no such move to the waste, or of the stock"
WHOLE = "only a whole suit, from king to ace, goes home"


@pytest.mark.parametrize(
    ("rules", "start", "moves", "rule"),
    [
        (DRAWN, KLONDIKE, "deal", NO_TURN.format("draw-3")),
        (DRAWN, KLONDIKE, "QS from column 2 to waste", NO_TURN.format("draw-3")),
        (DEALT, GYPSY, "draw", NO_TURN.format("deal")),
        (SUITS, SIMON, "redeal", NO_TURN.format("none")),
        (DRAWN, KLONDIKE, "draw, draw", "there is no card to turn"),
        (DEALT, GYPSY, "deal, deal", "there is no card to turn"),
        (DRAWN, KLONDIKE, "redeal", "the waste is redealt only when the stock is empty"),
        (DRAWN, KLONDIKE, "TH from waste to home", "waste is empty"),
        (DRAWN, KLONDIKE, "draw, TH from waste to home", "waste ends in JS"),
        (
            DRAWN,
            KLONDIKE,
            "draw, JH JS from waste to column 2",
            "cards leave any place but a column one at a time",
        ),
        (DRAWN, KLONDIKE, "KH KS QH from column 1 to column 3", "a face-down card does not move"),
        (DRAWN, KLONDIKE, "KS QS from column 2 to column 3", "column 2 ends in QS"),
        (DRAWN, KLONDIKE, "Qb from column 2 to cell 1", "column 2 ends in QS"),
        (DRAWN, KLONDIKE, "Qr from column 1 to home", "column 1 ends in QH"),
        (DRAWN, KLONDIKE, "KH from home to column 3", "home ends in 9H"),
        (DRAWN, KLONDIKE, "KC from home to home", "a card must move to another place"),
        (DRAWN, KLONDIKE, "QS from column 2 to column 2", "a card must move to another place"),
        (DRAWN, KLONDIKE, "QS from column 2 to home", "a foundation takes its suit in order from the ace"),
        (DRAWN, KLONDIKE, "QS from column 2 to column 3", "an empty column takes kings"),
        (DRAWN, KLONDIKE, "KS QH from column 1 to cell 1", "a run moves only to a column"),
        (DRAWN, KLONDIKE, "KS QH from column 1 to home", "a run moves only to a column"),
        (DRAWN, KLONDIKE, "KC from home to cell 1, KD from home to cell 1", "a cell holds only one card"),
        (
            DRAWN,
            KLONDIKE,
            "QS from column 2 to column 1",
            "a card goes only on one a rank higher, building in alternate colours",
        ),
        *(
            (DRAWN, KLONDIKE, f"QS from {places}", "these rules have no such place")
            for places in (
                "column 0 to cell 1",
                "column -2 to cell 1",
                "column 4 to home",
                "column 2 to cell 2",
                "column 2 to cell 0",
                "column 2 to column -1",
            )
        ),
        (
            replace(DRAWN, cells=0),
            KLONDIKE,
            "QC KC from home to column 3",
            "cards leave any place but a column one at a time",
        ),
        (LIMITED, KLONDIKE, "KS QH from column 1 to cell 1", "a run moves only to a column"),
        (DRAWN, KLONDIKE, "Kb from home to column 3", "home ends in KC"),
        (LIMITED, KLONDIKE, "KH from home to column 3", "cards never leave a foundation"),
        (
            LIMITED,
            KLONDIKE,
            "KS QH from column 1 to column 3",
            "with limited run moves, a run is written one card at a time",
        ),
        (SUITS, SIMON, "AH 2H AH from column 2 to column 1", "the cards are not a run"),
        (SUITS, SIMON, "AH from column 2 to home", WHOLE),
        (SUITS, SIMON, f"{HEARTS[6:]} 2H AH from column 2 to home", WHOLE),
        (
            replace(DRAWN, sequence_move="one-suit"),
            KLONDIKE,
            "KS QH from column 1 to column 3",
            "the cards are not of one suit",
        ),
    ],
)
def test_each_rule_is_named_with_its_move(rules, start, moves, rule):
    said, each = judge(solution_file(rules, start, moves)), moves.split(", ")
    assert (said.valid, said.move, said.rule) == (False, len(each), rule)
    assert said.reason == f"move {len(each)} ({each[-1]}): {rule}"
    assert len(said.moves) == len(each)


def test_home_is_whichever_foundation_of_two_has_the_card():
    rules, start = replace(DEALT, cells=2), "13 13 13 13 13 13 12 13 ; ; KH ;"
    away = "KH from home to cell 1, QH from home to cell 2, QH from cell 2 to home, KH from cell 1 to home"
    lower = "QH from home to cell 1, QH from cell 1 to home"
    assert judge(solution_file(rules, start, f"{away}, {lower}, KH from column 1 to home")).valid


def test_moves_are_numbered_in_order():
    data = solution_file(*WINS["a stock that is drawn"]).replace(b"\n3. ", b"\n4. ")
    assert judge(data).reason == "move 3 (redeal): it is numbered 4"


@pytest.mark.parametrize(
    "line",
    [
        "1. JS from stock to waste",
        "1. draw 3",
        "draw",
        "1. from waste to home",
        "1. KS from column 1 to columns",
    ],
)
def test_a_line_that_is_no_move(line):
    with pytest.raises(UnreadableError, match=r"^line 4: expected a move such as"):
        judge(solution_file(DRAWN, KLONDIKE, "") + line.encode())


def test_too_many_moves():
    def with_most(most):
        stream = io.BytesIO(solution_file(*WINS["whole suits"]))
        return verdict.judge(stream, Question(most_moves=most))

    assert with_most(3).valid
    with pytest.raises(UnreadableError, match="line 6: a solution has at most 2 moves"):
        with_most(2)


def test_a_solution_names_its_columns_and_may_spare_cells():
    data = solution_file(*WINS["whole suits"])
    swapped = f"13 13 0 13 13 13 0 13 ; ; {HEARTS} 2H AH ; {HEARTS[:-6]}"
    assert "another position" in judge(data, rules=SUITS, start=swapped).reason
    assert judge(data, rules=replace(SUITS, cells=2), start=SIMON).valid
    assert judge(data, rules=replace(SUITS, cells=0), start=SIMON).valid


def test_moves_are_judged_under_the_rules_asked_about_whatever_the_header_states():
    staying = replace(DRAWN, foundations="stay")
    rules, start, moves = WINS["a stock that is drawn"]
    said = judge(solution_file(rules, start, moves), rules=staying, start=start)
    assert (said.move, said.rule) == (7, "cards never leave a foundation")
    assert (said.header.settings["foundations"], said.differing) == ("stay", {"foundations": "worry-back"})
    assert judge(solution_file(staying, start, moves), rules=rules, start=start).valid
    straight = moves.replace(" TH from home to column 1, KS QH JS TH", " KS QH JS").replace(
        " TH from column 3 to home,", ""
    )
    said = judge(solution_file(rules, start, straight), rules=staying, start=start)
    assert (said.valid, said.header.settings["foundations"], said.differing) == (True, "stay", {})
    assert judge(solution_file(rules, start, straight), rules=replace(staying, stock="draw-1")).move == 2
    said = judge(solution_file(rules, start, straight), rules=replace(DRAWN, stock="none"))
    assert said.reason == "the file is about stock=draw-3, not stock=none"
