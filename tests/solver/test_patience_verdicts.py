"""Deciding the patiences: verdicts, limits, options and short solutions."""

import random
from itertools import pairwise

import pytest

from support.patiences import CLASSICS, FAMILY, endgame, random_rules, reachable
from surecell import (
    InputError,
    Limits,
    PatiencePosition,
    PatienceRules,
    certify,
    check,
    deal,
    solve,
)
from surecell.base.watcher import Watcher
from surecell.solver.options import ORDERS, SearchOptions
from surecell.solver.patience.decide import Portfolio
from surecell.solver.patience.hunt import Ending, Outcome
from surecell.solver.patience.lines import number_of, positions_along
from surecell.solver.patience.rows import places_of, spec_move
from surecell.solver.patience.trimming import trimmed
from surecell.spec import patience
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import DRAW, REDEAL, WASTE
from surecell.spec.rules import Move

pytestmark = pytest.mark.usefixtures("without_views")

THREES = FAMILY["klondike_by_threes"]
SMALL_LOSS = 2010


@pytest.mark.parametrize("games", [20, pytest.param(60, marks=pytest.mark.slow)])
def test_verdicts_equal_brute_force_under_any_rules(games):
    rng, verdicts = random.Random(games), []
    while len(verdicts) < games:
        rules = random_rules(rng)
        start = endgame(rules, rng.randint(1, 7), rng)
        if positions := reachable(start, lambda each, rules=rules: patience.successors(rules, each), most=25):
            verdicts.append("solved" if any(map(patience.is_won, positions)) else "unwinnable")
            assert solve(start, rules).verdict == verdicts[-1], (rules, start)
            assert certify(start, rules, exact=True).verdict == verdicts[-1], (rules, start)
    assert min(map(verdicts.count, ("solved", "unwinnable"))) >= games // 10


@pytest.mark.parametrize("repairs", [True, False])
def test_a_blind_win_that_cheats_is_repaired_or_searched_again_with_suits(repairs, monkeypatch):
    rules = PatienceRules(3, 1, sequence_move="unlimited", foundations="worry-back")
    start = PatiencePosition.parse("9 9 9 9 ; ; TH TS QS QH QC ; TD JD JC JS KS ; QD KC JH KD KH TC", 1)
    if not repairs:
        monkeypatch.setattr(Portfolio, "finished", lambda *_: None)
    portfolio = Portfolio(rules, start, Watcher(None), SearchOptions())
    line = portfolio.search_on(10**6)
    assert portfolio.blind < ALL_CLASSES
    assert patience.is_won(list(positions_along(rules, start, line))[-1])


def test_after_a_hunt_runs_out_of_moves_every_hunt_is_thorough(monkeypatch):
    endings, thorough = iter([Ending.OPEN, Ending.STUCK, Ending.SPENT, Ending.SPENT, Ending.WON]), []

    def hunt_from(_portfolio, _start, mode, _nodes):
        thorough.append(mode.thorough)
        ending = next(endings)
        return Outcome(ending, 1, 0, [1] * (ending == Ending.WON))

    monkeypatch.setattr(Portfolio, "hunt_from", hunt_from)
    assert Portfolio(THREES, deal(1, THREES), Watcher(None), SearchOptions()).settle() == [1]
    assert thorough == [False, False, True, True, True]


def test_a_game_that_is_won_needs_no_move():
    assert solve(PatiencePosition((13,) * 4, (), ((),) * 7), THREES).solution.moves == ()


@pytest.mark.parametrize("name", FAMILY)
def test_a_tiny_budget_gives_unknown(name):
    for limits in (Limits(max_positions=3), Limits(max_memory=1), Limits(timeout=1e-9)):
        result = solve(2, FAMILY[name], limits=limits)
        assert (result.verdict, result.searched) == ("unknown", None)
        assert "limit" in result.reason


def test_a_loss_is_blind_unless_exact_and_forces_nothing():
    blind, exact = (
        certify(SMALL_LOSS, THREES).certificate,
        certify(SMALL_LOSS, THREES, exact=True).certificate,
    )
    assert blind.blind and not exact.blind and not blind.forced
    assert check(blind.data).verdict == "valid"
    assert certify(SMALL_LOSS, THREES, limits=Limits(max_positions=blind.positions - 1)).verdict == "unknown"


def test_a_loss_is_certified_when_only_some_classes_are_blind(monkeypatch):
    """Small lost games whose blind game cheats are too rare to find, so the suits go back at the start."""
    some = frozenset(sorted(ALL_CLASSES)[::3])
    monkeypatch.setattr("surecell.solver.patience.decide.ALL_CLASSES", some)
    certificate = certify(SMALL_LOSS, THREES).certificate
    assert len(certificate.blind) == len(some)
    assert check(certificate.data).verdict == check(certificate.data, plain=True).verdict == "valid"


def test_what_is_proved_only_for_freecell_is_refused():
    with pytest.raises(InputError, match=r"forcing safe moves covers only FreeCell.*(?i:klondike)"):
        certify(1, THREES, forcing=True)
    with pytest.raises(InputError, match=r"covers only FreeCell.*(?i:klondike)"):
        solve(1, THREES, shortest=True)


def test_an_order_or_a_seed_changes_the_search_but_not_the_verdict():
    def cards_out(position):
        return 3 * sum(position.hidden) + len(position.stock + position.waste) - sum(position.home)

    ways = [{"order": order} for order in (*ORDERS, cards_out)] + [{"order": "random", "seed": 1}]
    results = [solve(2003, THREES, fast=True, **way) for way in ways]
    assert {result.verdict for result in results} == {"solved"}
    assert len({result.searched for result in results}) == len(ways)
    again = solve(2003, THREES, fast=True, **ways[-1])
    assert (again.solution, again.searched) == (results[-1].solution, results[-1].searched)
    assert {solve(SMALL_LOSS, THREES, **way).verdict for way in ways} == {"unwinnable"}


def assert_no_detour(rules, start, moves):
    positions = [start]
    for move in moves:
        positions.append(patience.apply_move(rules, positions[-1], move))
    assert patience.is_won(positions[-1])
    assert len({patience.canonical(rules, each) for each in positions}) == len(positions)
    for move, following in pairwise(moves):
        if move in (DRAW, REDEAL):
            assert following == DRAW or following.source == WASTE
        elif move.target.kind != "home":
            assert (move.target, move.count) != (following.source, following.count)


@pytest.mark.parametrize(
    "name", [name if name == "klondike" else pytest.param(name, marks=pytest.mark.slow) for name in CLASSICS]
)
def test_a_solution_has_no_detour_and_is_shorter_than_the_first_found(name):
    rules = FAMILY[name]
    first, short = (solve(2004, rules, fast=fast).solution.moves for fast in (True, False))
    assert len(short) < len(first)
    for moves in (first, short):
        assert_no_detour(rules, deal(2004, rules), moves)


@pytest.mark.parametrize(
    ("line", "moves", "length"),
    [
        # The queen goes to a cell and back, with another move between.
        ("13 11 13 11 ; ; KS QD ; QS ; KD", "0>3 1>4 3>0", 0),
        # The queen stops in a cell on its way to the king.
        ("13 11 13 11 ; ; QD ; QS ; KD KS", "0>3 1>4 3>2", 1),
    ],
)
def test_a_card_does_not_move_twice_where_less_will_do(line, moves, length):
    rules = PatienceRules(3, 2)
    start, places = PatiencePosition.parse(line, 2), places_of(rules)
    opening = [
        number_of(places, Move(*(places[int(end)] for end in each.split(">")))) for each in moves.split()
    ]
    *_, middle = positions_along(rules, start, opening)
    ending = Portfolio(rules, middle, Watcher(None), SearchOptions(exact=True)).search_on(1000)
    cut = [spec_move(places, move) for move in trimmed(rules, start, opening + ending)]
    assert len(cut) <= length + 1 + len(ending)
    assert_no_detour(rules, start, cut)


def test_a_pass_through_the_stock_for_nothing_is_dropped():
    rules = PatienceRules(2, 0, stock="draw-1")
    start, places = PatiencePosition.parse("13 13 11 11 ; ; QS ; QH | KS KH |"), places_of(rules)
    draw, redeal = number_of(places, DRAW), number_of(places, REDEAL)
    spade, heart = (4096 + 64 * foundation for foundation in (5, 4))
    waste = places.index(WASTE)
    line = [draw, spade, draw, heart + 1, redeal, draw, spade + waste, draw, heart + waste]
    assert trimmed(rules, start, line) == [spade, heart + 1, draw, spade + waste, draw, heart + waste]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["klondike_by_threes", "simple_simon"])
def test_no_verdict_conflicts_with_solvitaires(name, reference_data):
    text = (reference_data / "published" / f"solvitaire-{name.replace('_', '-')}.txt").read_text()
    said = {word: rest for word, *rest in map(str.split, text.splitlines())}
    first, last = map(int, said["deals"][0].split("-"))
    numbers = [number for number in range(first, last + 1) if str(number) not in said["undecided"]]
    limits = Limits(max_positions=30_000)
    ours = {number: solve(number, FAMILY[name], fast=True, limits=limits).verdict for number in numbers}
    for number, verdict in ours.items():
        assert verdict in ("unknown", "unwinnable" if str(number) in said["unwinnable"] else "solved"), number
    assert list(ours.values()).count("unknown") < len(ours) // 4
