"""`explain`, and the sentence that `solve`, `certify` and `hint` lead with."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import surecell
from support import patiences
from support.whole_play import cards_home, truth_about, with_unseen
from surecell import PATIENCES, Limits, PatiencePosition, PatienceRules, explain, story_of
from surecell.answers.knots import Knots
from surecell.display.spots import Spot
from surecell.game.play import as_patience
from surecell.spec.rules import Move, Place
from surecell.spec.unseen import has_unseen

QUEEN = "The queen of spades can never move: both red kings and a lower spade lie beneath it."
BY_THREES = "--game", "klondike_by_threes"
STUCK = (
    "0 0 0 0 ; ; QC ; <??> TC ; <??> <??> 7H ; <??> <??> <??> TS ; <??> <??> <??> <??> 3C ;"
    " <??> <??> <??> <??> <??> 8H ; <??> <??> <??> <??> <??> <??> QH"
    " | 4C JS 2C KH AD 8S 7D AC 5C 4S 8C 8D 6D TH 3H | KC 4H 9S KS 9D TD AH QS 3D"
)
OPEN = STUCK.replace("TC", "JH")
BY_SUIT = PatienceRules(2, 1, "suit", "none")
DRAWING = PatienceRules(2, 0, "suit", "none", "unlimited", stock="draw-3")


def test_klondike_by_threes_68(cli):
    ran = cli("explain", 68, *BY_THREES, "--max-positions", 50_000, "--certificate", "68.cert")
    assert ran.status == 0 and QUEEN in ran.out.splitlines()[0]
    assert "Never move (*): AC KD KH 5S QS\nNever turn face up: AC KD KH 5S\nAt most 28 of the 52" in ran.out
    assert "<QS>*" in ran.out and "<4H>\n" in ran.out and ran.out.count(">*") == 5
    assert cli("check", "68.cert", "--deal", 68, *BY_THREES).status == 0


def test_the_json_has_the_facts_and_a_line_that_reaches_its_count(cli):
    said = cli("explain", 11982, "--json").json
    assert (said["verdict"], said["most_home"], said["line_home"]) == ("unwinnable", 2, 2)
    assert {"AC", "QC"} == set(said["cards"]) < set(said["never_moved"]) and said["never_turned"] == []
    position = surecell.deal(11982)
    for move in said["line"]:
        played = Move.parse(f"{move['from']} to {move['to']}".replace(":", " "))
        position = surecell.apply_move(surecell.Rules(), position, played)
    assert sum(position.home) == 2


@pytest.mark.parametrize("command", [["solve"], ["certify", "-o", "68.cert"], ["hint"]])
def test_verdicts_give_the_sentence_and_no_word_of_classes(cli, command):
    assert QUEEN in cli(*command, 68, *BY_THREES).out
    out = cli(*command, 100, "--cells", 0).out
    assert "never" in out and "blind" not in out and "forced" not in out


def test_it_exits_as_certify_does(cli):
    assert cli("explain", 1).status == 1
    ran = cli("explain", 11982, "--max-positions", 100, "--json")
    assert (ran.status, ran.json["verdict"]) == (3, "unknown") and "most_home" not in ran.json


def test_a_line_that_the_checker_refuses_is_a_fault(monkeypatch):
    monkeypatch.setattr("surecell.checker.freecell.rules.broken_rule", lambda *_: 5)
    game = surecell.numbered_game(11982)
    from surecell.answers.explaining import home_after

    with pytest.raises(surecell.InternalError, match="refused the solver's line"):
        home_after(game, [Move(Place("column"), Place("cell"))])


def test_a_story_needs_only_the_certificate_and_may_keep_face_down_cards_to_itself():
    lost = replace(surecell.certify(68, PATIENCES["klondike_by_threes"]).certificate, reasons=None)
    assert story_of(lost).sentence == QUEEN and " ".join(map(str, story_of(lost).cards)) == "QS KD KH 5S"
    discreet = story_of(lost, peeking=False)
    assert discreet.sentence.startswith("A face-down card in column 7 can never move")
    assert discreet.cards == discreet.never_moved == () and len(discreet.unmoved_spots) == 5


@pytest.mark.parametrize(
    ("rules", "stated", "asked"),
    [
        (BY_SUIT, "13 13 13 8 ; QS ; 9S TS KS JS ;", "13 13 13 8 ; QS ; ; 9S TS KS JS"),
        (DRAWING, "13 13 13 8 ; ; <??> <??> KS ; QS | JS |", "13 13 13 8 ; ; QS ; <??> <??> KS | JS |"),
        (DRAWING, "13 13 13 8 ; ; <??> <??> KS ; QS | JS |", "13 13 13 8 ; ; <TS> <9S> KS ; QS | JS |"),
    ],
)
def test_a_story_is_about_the_game_in_whatever_order_the_file_has_its_columns(rules, stated, asked):
    own, other = (
        surecell.certify(PatiencePosition.parse(line, rules.cells), rules, exact=True).certificate
        for line in (asked, stated)
    )
    loaded = surecell.Certificate(own.game, other.positions, other.blind, other.data)
    assert story_of(loaded) == story_of(own) and story_of(own).never_moved


@pytest.mark.parametrize(
    ("rules", "line", "sentence"),
    [
        (
            PatienceRules(2, 0, "suit", "kings"),
            "13 13 13 8 ; ; 9S QS KS JS ; TS",
            "The jack of spades can never move: the queen of spades and a lower spade lie beneath it.",
        ),
        (
            PatienceRules(1, 0, "suit", "none"),
            "13 13 13 11 ; ; QS KS",
            "The king of spades can never move: a lower spade lies beneath it, and no column takes it.",
        ),
        (
            PatienceRules(2, 0, empty_column="kings"),
            "12 11 10 12 ; ; <KC> <JH> QH ; <KS> <KD> <KH> QD",
            "The jack of hearts is never freed: the queen of hearts, which covers it, can never move.",
        ),
        (
            PatienceRules(1, 0, "suit", "kings", decks=2),
            "13 13 13 10 13 13 13 10 ; ; <QS> <JS> <JS> <KS> <KS> QS",
            "The queen of spades in column 1 can never move: both kings of spades and both jacks of spades"
            " lie beneath it.",
        ),
        (
            PatienceRules(1, 0, "suit", "none", stock="draw-3"),
            "13 13 13 10 ; ; | JS QS KS |",
            "No line of play gets more than 49 of the 52 cards home.",
        ),
    ],
)
def test_the_sentences(rules, line, sentence):
    assert explain(PatiencePosition.parse(line), rules).story.sentence.startswith(sentence)


def test_explain_looks_for_a_set_that_shows_more():
    game = surecell.numbered_game(106, layout="klondike_by_threes")
    found = explain(game, limits=Limits(max_positions=40_000))
    assert found.certificate.views
    assert found.story.most_home == 14 < story_of(surecell.certify(game).certificate).most_home


def test_a_hole_with_cells_under_rules_that_allow_no_blind_class():
    rules = PatienceRules(1, 1, "none", sequence_move="one-suit", foundations="hole-no-wrap", ranks=3)
    start = PatiencePosition.parse("0 0 0 0 ; ; AC AD | hole AH AS 2C 2D 2H 2S 3C 3D 3H 3S | ranks 3", 1)
    assert explain(start, rules).story.most_home == 10


def test_two_cards_may_hold_each_other():
    story = story_of(surecell.certify(29, PATIENCES["klondike"]).certificate)
    assert story.sentence.startswith(
        "The queen of diamonds and the queen of hearts can never move: every card"
    )


@pytest.mark.parametrize("games", [100, pytest.param(5000, marks=pytest.mark.census)])
def test_a_knot_is_cause_enough(games):
    """Whatever else is so of the game: it is found here with no certificate."""
    rng, sizes = Random(games), Counter()
    for _ in range(games):
        rules = replace(patiences.random_rules(rng), cells=0)
        start = patiences.endgame(rules, 12, rng)
        cards = {
            Spot(Place("column", number), row): card
            for number, column in enumerate(start.columns)
            for row, card in enumerate(column)
        }
        if (knot := Knots(rules, start, cards).smallest()) and (truth := truth_about(rules, start)):
            assert all(spot.row < truth.unmoved[spot.place.number] for spot in knot), (rules, start)
            sizes[len(knot)] += 1
    assert sizes[1] > games // 50


@pytest.mark.parametrize("games", [12, pytest.param(600, marks=pytest.mark.census)])
def test_in_a_small_game_the_line_is_the_best_and_the_bound_is_met(games):
    rng, lost = Random(games), 0
    for rules in (patiences.random_rules(rng) for _ in range(games)):
        start = patiences.endgame(rules, 10, rng)
        if (truth := truth_about(rules, start, until_won=True)) and not truth.is_won:
            found = explain(start, rules)
            position = found.game.start
            for move in found.line:
                position = surecell.apply_move(found.game.rules, position, move)
            assert (
                cards_home(as_patience(position))
                == found.line_home
                == found.story.most_home
                == truth.most_home
            )
            lost += 1
    assert lost > games // 8


@pytest.mark.parametrize("games", [25, pytest.param(1500, marks=pytest.mark.census)])
def test_a_small_game_is_proved_lost_just_if_no_play_turns_up_an_unseen_card(games):
    rng, proved = Random(games), 0
    for rules in (patiences.random_rules(rng) for _ in range(games)):
        start = with_unseen(patiences.endgame(rules, 9, rng), rng)
        if has_unseen(start) and (truth := truth_about(rules, start)):
            is_proved, is_so = (
                bool(surecell.certify(start, rules).certificate),
                not (truth.shows_unseen or truth.is_won),
            )
            assert is_proved == is_so or (is_so and rules.decks * 4 > rules.suits), (rules, start)
            proved += is_proved
    assert proved > games // 25


def test_a_limit_after_the_verdict_only_shortens_the_line():
    found = explain(68, PATIENCES["klondike_by_threes"], limits=Limits(max_positions=5000))
    assert found.story.sentence == QUEEN and 0 < found.line_home <= found.story.most_home


def test_a_board_with_unseen_cards_that_is_lost(cli):
    assert "<??>" in cli("show", STUCK, *BY_THREES).out
    ran = cli("explain", STUCK, *BY_THREES)
    assert ran.status == 0 and ran.out.startswith("Lost, whatever the unseen cards are")
    assert "no unseen card is ever turned up" in ran.out and "assumes" not in ran.out
    said = cli("explain", STUCK, *BY_THREES, "--json").json
    assert said["never_moved"] == ["QC", "TC", "7H", "TS", "3C", "8H", "QH"] and said["unseen"]
    for form in [], ["--text"]:
        assert cli("certify", STUCK, *BY_THREES, "-o", "lost", *form).status == 0
        ran = cli("check", "lost", "--board", STUCK, *BY_THREES)
        assert ran.status == 0 and "is lost, whatever the unseen cards are" in ran.out
        assert cli("check", "lost", "--board", OPEN, *BY_THREES).status == 1


def test_moves_may_be_played_on_it_until_an_unseen_card_is_turned_up(cli):
    assert cli("explain", STUCK, *BY_THREES, "--after", "draw draw").status == 0
    ran = cli("show", OPEN, *BY_THREES, "--after", "21")
    assert ran.status == 2 and "turns up an unseen card" in ran.err


@pytest.mark.parametrize("command", [["coq", "--no-run", "-o", "Lost.v"], ["check", "--verified"]])
def test_coq_knows_no_unseen_cards(cli, command):
    cli("certify", STUCK, *BY_THREES, "-o", "lost")
    ran = cli(*command, "lost")
    assert ran.status == 2 and "needs every card" in ran.err


@pytest.mark.parametrize("command", [["explain"], ["certify", "-o", "lost"]])
def test_one_that_is_not_proved_lost_is_unknown(cli, command):
    ran = cli(*command, OPEN, *BY_THREES)
    assert ran.status == 3 and "'hint'" in ran.out


@pytest.mark.parametrize("command", [["solve"], ["solve", "--after", "draw"], ["verify", "-", "--board"]])
def test_a_command_that_needs_every_card_points_to_hint(cli, command):
    ran = cli(*command, STUCK, *BY_THREES, stdin="draw")
    assert ran.status == 2 and "needs every card" in ran.err and "'hint'" in ran.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (STUCK.replace("<??> TC", "TC"), "20 unseen cards .* but 21 are missing"),
        (STUCK.replace("TC", "QC"), "more of QC than"),
        (STUCK.replace("<??> TC", "<TC> ??"), "lies face up"),
    ],
)
def test_a_board_that_nobody_could_see(line, cause):
    with pytest.raises(surecell.InputError, match=cause):
        explain(PatiencePosition.parse(line), PATIENCES["klondike_by_threes"])
