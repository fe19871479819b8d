"""What the checker derives from an accepted set, against every line of play."""

import io
from pathlib import Path
from random import Random

import pytest

import surecell
from support import endgames, patience_files, patiences, view_files, views
from support.whole_play import truth_about
from surecell import PatiencePosition, PatienceRules, Position, Rules
from surecell.checker import verdict
from surecell.checker.core.card_game import Question
from surecell.checker.core.certificates import PLAIN
from surecell.checker.reasons import Reasons
from surecell.checker.reasons.deriving import reasons_from
from surecell.kernels.compiled.card_games import ENGINE
from surecell.spec import views as spec_views
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience_blind import may_be_blind

SIZES = [1, pytest.param(4, marks=pytest.mark.slow), pytest.param(40, marks=pytest.mark.census)]


def derived(data, engine=PLAIN):
    """None if the certificate is invalid."""
    return verdict.judge(io.BytesIO(data), Question(derive=reasons_from), engine).derived


def is_true(reasons, truth):
    pairs = zip(reasons.unmoved, truth.unmoved, strict=True)
    return all(claimed <= real for claimed, real in pairs) and reasons.most_home >= truth.most_home


def lost(games):
    for rules, start in games:
        if (truth := truth_about(rules, start, 100, until_won=True)) and not truth.is_won:
            yield rules, start, truth


@pytest.mark.parametrize("size", SIZES)
def test_forcing_safe_moves_hides_nothing_and_blind_classes_only_claim_less(size):
    smaller = 0
    for rules, start, truth in lost(
        game for each in endgames.SETTINGS for game in endgames.endgames(each, 2 * size, 9)
    ):
        whole, forced, blind = (
            surecell.certify(start, rules, exact=exact, forcing=forcing).certificate
            for exact, forcing in ((True, False), (True, True), (False, True))
        )
        assert whole.reasons == forced.reasons == derived(forced.data) == truth[1:3], (rules, start)
        assert is_true(blind.reasons, truth), (rules, start)
        smaller += forced.positions < whole.positions
    assert smaller >= size


@pytest.mark.parametrize("size", SIZES)
def test_a_patience_s_exact_set_shows_all_that_is_true_unless_there_are_twins(size):
    rng, tried = Random(size), 0
    every = (patiences.random_rules(rng) for _ in range(25 * size))
    for rules, start, truth in lost(
        (rules, patiences.endgame(rules, rng.randint(6, 12), rng)) for rules in every
    ):
        exact = derived(data := patience_files.closure_of(rules, start).text())
        assert exact == derived(data, ENGINE) and is_true(exact, truth), (rules, start)
        assert exact.most_home == truth.most_home, (rules, start)
        assert rules.decks * 4 > rules.suits or exact.unmoved == truth.unmoved, (rules, start)
        if may_be_blind(rules) and (blind := patience_files.closure_of(rules, start, ALL_CLASSES, 100)):
            assert is_true(derived(blind.text(), ENGINE) or exact, truth), (rules, start)
        tried += 1
    assert tried > 5 * size


@pytest.mark.parametrize("size", SIZES)
def test_views_of_any_kind_claim_nothing_false(size):
    rng, forgetful = Random(size), 0
    every = (
        views.random_stock(views.random_rules(rng, *rng.choice(views.NINE_SETTINGS), 3), rng)
        for _ in range(20 * size)
    )
    for rules, start, truth in lost((rules, views.random_start(rules, 12, rng)) for rules in every):
        first = spec_views.view_of(rules, start, start, *views.random_kind(start, rng))
        members = view_files.closed_set(first, view_files.Mover(rules, start, PLAIN), 60)
        if reasons := derived(view_files.binary_file(rules, start, members)):
            assert is_true(reasons._replace(unmoved=reasons.unmoved[:3]), truth), (rules, start)
            forgetful += first.home is None
        assert is_true(surecell.certify(start, rules).certificate.reasons, truth), (rules, start)
    assert forgetful >= size


@pytest.mark.parametrize(
    ("rules", "line", "reasons"),
    [
        # Only the set knows no move of the whole column to the empty one, or of the queen to the other cell.
        (Rules(2, 0, "suit", "kings"), "13 13 13 9 ; ; TS KS JS QS ;", Reasons((4, 0), 48)),
        (Rules(2, 0, "suit", "none"), "13 13 13 9 ; ; TS JS QS KS ;", Reasons((4, 0), 48)),
        (Rules(1, 2, "suit", "none"), "13 13 13 7 ; QS ; 8S 9S JS TS KS", Reasons((4, 0, 0), 46)),
        (Rules(1, 1, "suit", "none"), "13 13 13 7 ; JS ; 8S 9S TS QS KS", Reasons((5, 1), 46)),
        (
            PatienceRules(2, 0, "suit", "kings", "face-up", 1),
            "13 13 13 10 ; ; KS JS QS ;",
            Reasons((0, 0), 49),
        ),
    ],
)
def test_a_move_that_only_reorders_is_a_move(engine, rules, line, reasons):
    start = (Position if isinstance(rules, Rules) else PatiencePosition).parse(line, rules.cells)
    assert derived(surecell.certify(start, rules, exact=True).certificate.data, engine) == reasons


def test_a_card_that_moves_to_its_parent_s_twin_has_moved(engine):
    """The position is then the same but for the order of its columns."""
    rules = PatienceRules(3, 0, "suit", "none", decks=2)
    start = "13 13 13 11 13 13 13 7 ; ; QS JS ; QS ; 8S 9S TS KS KS"
    data = patience_files.closure_of(rules, start).text()
    assert truth_about(rules, PatiencePosition.parse(start)).unmoved[0] < 2
    assert derived(data, engine).unmoved[0] < 2


def test_no_reason_is_derived_unasked_or_from_a_set_that_is_refused():
    claim = patience_files.closure_of(PatienceRules(2, 0, "suit", "none"), "13 13 13 9 ; ; TS JS KS ; QS")
    assert derived(claim.text()) and patience_files.judge(claim.text()).derived is None
    assert derived(claim.without(claim.members[0]).text()) is None


def test_a_set_about_length_gives_no_reasons():
    """It leaves out most positions, and its game can be won."""
    with pytest.raises(ValueError, match="not closed"):
        derived((Path(__file__).parents[1] / "samples/length-text-1.cert").read_bytes())
