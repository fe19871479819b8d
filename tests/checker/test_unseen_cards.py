"""Certificates that hold whatever the unseen cards are."""

import io
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import surecell
from support import patience_files, patiences, view_files, views
from support.patience_files import closure_of, judge
from support.whole_play import truth_about, with_unseen
from surecell import PatiencePosition, PatienceRules
from surecell.checker import verdict
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.reading import UnreadableError
from surecell.kernels.compiled.card_games import ENGINE
from surecell.spec import patience, views as spec_views
from surecell.spec.unseen import filled_in, has_unseen, is_seen_position, missing_cards, with_cards_for_unseen

SAMPLES = Path(__file__).parents[1] / "samples"
SIZES = [1, pytest.param(4, marks=pytest.mark.slow), pytest.param(40, marks=pytest.mark.census)]
BY_SUIT = PatienceRules(2, 0, "suit", "none", "unlimited", stock="draw-3")
STUCK = "13 13 13 8 ; ; <??> <??> KS ; QS | JS |"


def claim_about(rules, line):
    """The closure of the game that is filled in, as a certificate about the game that is seen."""
    start = PatiencePosition.parse(str(line), rules.cells)
    return closure_of(rules, filled_in(rules, start))._replace(start=start)


def seen_games(rules_and_starts, rng):
    for rules, whole in rules_and_starts:
        start = with_unseen(whole, rng)
        if has_unseen(start) and (truth := truth_about(rules, start, 60)):
            assert is_seen_position(rules, start)
            yield rules, start, truth


@pytest.mark.parametrize("size", SIZES)
def test_a_closed_set_is_accepted_just_if_no_play_turns_up_an_unseen_card(size):
    rng, accepted, refused = Random(size), 0, 0
    every = (patiences.random_rules(rng) for _ in range(40 * size))
    for rules, start, truth in seen_games(
        ((rules, patiences.endgame(rules, 9, rng)) for rules in every), rng
    ):
        if not (whole := closure_of(rules, filled_in(rules, start), most=100)):
            continue
        said, is_won = (
            judge(whole._replace(start=start).text(), ENGINE),
            any(map(patience.is_won, whole.members)),
        )
        is_hidden = not (truth.shows_unseen or is_won)
        # A twin that moves may pass for a card that does not.
        assert said.valid == is_hidden or (is_hidden and rules.decks * 4 > rules.suits), (rules, start)
        assert said.valid or is_won or "unseen card" in said.reason, (rules, start)
        accepted, refused = accepted + said.valid, refused + (not said.valid and not is_won)
    assert min(accepted, refused) >= 2 * size


@pytest.mark.parametrize("size", SIZES)
def test_views_prove_it_just_if_no_play_turns_up_an_unseen_card(size):
    rng, proved, refused = Random(size), 0, 0
    every = (
        views.random_stock(views.random_rules(rng, *rng.choice(views.NINE_SETTINGS), 3), rng)
        for _ in range(25 * size)
    )
    for rules, start, truth in seen_games(
        ((rules, views.random_start(rules, 12, rng)) for rules in every), rng
    ):
        found = surecell.certify(start, rules).certificate
        assert bool(found) != truth.shows_unseen and (not found or found.views), (rules, start)
        filled = filled_in(rules, start)
        first = spec_views.view_of(rules, filled, filled, *views.random_kind(filled, rng))
        members = view_files.closed_set(first, view_files.Mover(rules, filled, PLAIN), 60)
        data = view_files.sealed(rules, start, b"".join(view_files.packed(filled, each) for each in members))
        said = judge(data)
        assert not (said.valid and truth.shows_unseen), (rules, start)
        proved, refused = proved + bool(found), refused + ("unseen card" in (said.reason or ""))
    assert min(proved, refused) >= size


def test_it_holds_for_every_arrangement_and_is_bound_to_each(engine):
    claim = claim_about(BY_SUIT, STUCK)
    for cards in permutations(missing_cards(BY_SUIT, claim.start)):
        known = with_cards_for_unseen(claim.start, cards)
        assert not truth_about(BY_SUIT, known).is_won
        for data in (
            claim.text(),
            patience_files.sealed(
                claim.header(), closure_of(BY_SUIT, filled_in(BY_SUIT, claim.start)).steps()
            ),
        ):
            assert judge(data, engine, BY_SUIT, known).valid


@pytest.mark.parametrize(
    ("asked", "is_valid"),
    [
        (STUCK, True),
        ("13 13 13 8 ; ; QS ; <??> <??> KS | JS |", True),
        ("13 13 13 8 ; ; <TS> <??> KS ; QS | JS |", True),
        ("13 13 13 8 ; ; <??> <??> KS ; QS | ?? |", False),
        ("13 13 13 8 ; ; <??> <??> QS ; KS | JS |", False),
        ("13 13 13 8 ; ; <9S> TS KS ; QS | JS |", False),
        ("13 13 13 8 ; ; <??> KS ; <??> QS | JS |", False),
    ],
)
def test_it_is_bound_to_what_the_player_sees(asked, is_valid):
    assert judge(claim_about(BY_SUIT, STUCK).text(), PLAIN, BY_SUIT, asked).valid == is_valid


def test_one_about_known_cards_says_nothing_of_unseen_ones():
    known = closure_of(BY_SUIT, filled_in(BY_SUIT, PatiencePosition.parse(STUCK)))
    assert judge(known.text()).valid
    assert "another position" in judge(known.text(), PLAIN, BY_SUIT, STUCK).reason


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("13 13 13 8 ; ; <9S> <TS> KS ; <??> QS | JS |", "must hold each card"),
        ("13 13 13 8 ; ; <??> KS ; QS | JS |", "must hold each card"),
        ("13 13 13 8 ; ; <??> <Ab> KS ; QS | JS |", "must hold each card"),
    ],
)
def test_a_false_start(line, cause):
    said = judge(claim_about(BY_SUIT, STUCK)._replace(start=line).text())
    assert not said.valid and cause in said.reason


@pytest.mark.parametrize(
    ("line", "where"),
    [
        ("13 13 13 8 ; ; <??> <??> KS ; <9S> QS | |", None),
        ("13 13 13 8 ; ; <9S> KS ; QS | ?? JS |", "outside the columns"),  # The jack is built.
        ("13 13 13 8 ; ; <9S> KS ; <JS> QS | ?? |", "outside the columns"),
        ("13 13 13 7 ; ; <8S> <QS> 9S ; KS | ?? JS |", None),  # Only the jack comes to the top.
        ("13 13 13 7 ; ; <8S> <QS> 9S ; KS | JS ?? |", "outside the columns"),
        ("13 13 13 8 ; ; <??> JS ; <9S> <KS> QS | |", "of column 1"),
    ],
)
def test_each_way_that_an_unseen_card_shows(engine, line, where):
    rules, start = BY_SUIT, PatiencePosition.parse(line)
    claim = closure_of(rules, with_cards_for_unseen(start, missing_cards(rules, start)))
    said = judge(claim._replace(start=line).text(), engine)
    assert said.reason == (where and f"the set lets an unseen card {where} be turned up")


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        (BY_SUIT, "13 13 13 8 ; ; 9S ?? KS ; <JS> QS | |"),  # It never moves, but rules read it.
        # Its twin in the stock never shows.
        (
            PatienceRules(1, 1, "suit", "none", decks=2, stock="draw-3"),
            "13 13 13 10 13 13 13 10 ; ?? ; <JS> <JS> KS | QS KS |",
        ),
    ],
)
def test_no_unseen_card_is_face_up(rules, line):
    start = PatiencePosition.parse(
        line.replace("??", str(*missing_cards(rules, PatiencePosition.parse(line.replace("??", ""))))),
        rules.cells,
    )
    assert (
        judge(closure_of(rules, start)._replace(start=line).text()).reason
        == "the start has an unseen card face up"
    )


def test_no_unseen_card_is_in_the_hole():
    """Its twin in the reserve never shows."""
    rules = PatienceRules(1, 0, "none", decks=2, foundations="hole-no-wrap", reserve=1, ranks=2)
    line = "0 0 0 0 0 0 0 0 ; ; | reserve AC 2C | hole {} AD AD AH AH AS AS 2C 2D 2D 2H 2H 2S 2S | ranks 2"
    claim = closure_of(rules, line.format("AC"))
    assert judge(claim.text()).valid
    assert (
        judge(claim._replace(start=line.format("??")).text()).reason == "the start has an unseen card face up"
    )


def test_no_certificate_of_freecell_has_unseen_cards():
    with pytest.raises(UnreadableError, match="expected a card"):
        judge((SAMPLES / "text-1.cert").read_bytes().replace(b"KS", b"??", 1))


def test_no_solution_has_unseen_cards():
    with pytest.raises(UnreadableError, match="expected a card"):
        judge(patience_files.solution_file(BY_SUIT, STUCK, ""))


@pytest.mark.parametrize("name", ["text", "binary", "view-text", "view-binary"])
def test_the_stored_samples(engine, name):
    said = verdict.judge(io.BytesIO((SAMPLES / f"unseen-{name}-1.cert").read_bytes()), engine=engine)
    assert said.valid and said.header.has_unseen and said.header.has_views == name.startswith("view")
