"""Klondike's solver against the spec: its moves, its wins and its certificates; and its limits."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import surecell
from support.views import (
    NINE_SETTINGS,
    can_be_won,
    key_of,
    places_in,
    random_game,
    random_kind,
    random_rules,
    random_start,
    random_stock,
    views_in,
)
from surecell import PATIENCES, Limits, PatiencePosition, deal
from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.certificates.views import binary_form, text_form
from surecell.solver.findings import ClosedViews, Win
from surecell.solver.klondike import fitting, search
from surecell.solver.klondike.decide import can_decide, decide
from surecell.solver.klondike.depth_first import COUNT, MOVES
from surecell.solver.klondike.keys import COUNTS_PASSES, KEEPS_HOME, PASS, PASSES, PLACES
from surecell.solver.klondike.search import Search
from surecell.solver.options import SearchOptions
from surecell.spec import patience
from surecell.spec.views import covers, is_won, shows_unwinnable, successors, talon, view_of, within_reach

BY_ONES, BY_THREES = PATIENCES["klondike"], PATIENCES["klondike_by_threes"]
SAMPLES = Path(__file__).parents[1] / "samples"


def decided(rules, start, limits=None, progress=None, **options):
    start = deal(start, rules) if isinstance(start, int) else start
    return decide(rules, start, Watcher(limits, progress), SearchOptions(**options))


def wins(rules, start, found):
    end = reduce(lambda position, move: patience.apply_move(rules, position, move), found.moves, start)
    return patience.is_won(end)


def seems_closed(rules, start, members, tried):
    """`shows_unwinnable`, but for the moves of only so many members, since the spec is slow."""
    by_dealt = {}
    for member in members:
        by_dealt.setdefault(member.dealt, []).append(member)
    chosen = Random(1).sample(members, tried)
    views = [
        view_of(rules, start, start),
        *(after for each in chosen for after in successors(rules, start, each)),
    ]
    is_covered = all(
        any(covers(rules, start, member, view) for member in by_dealt.get(view.dealt, ())) for view in views
    )
    return is_covered and not any(map(is_won, members))


def solver_moves(rules, start, view):
    """Read from the first frame of a search that has expanded one view."""
    searching = Search(rules, start, Watcher(None))
    kind = places_in(start, view.tracked) | KEEPS_HOME * (view.home is not None)
    reach = places_in(start, view.reachable) | PASS * (view.passes or 0)
    searching.ask(kind | COUNTS_PASSES * bool(view.passes), (key_of(start, view), reach), 1)
    frame = searching.memory.frames.tolist()[0]
    moves = frame[MOVES : MOVES + 2 * frame[COUNT]]
    return list(zip(moves[::2], moves[1::2], strict=True))


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_the_moves_of_every_kind_of_view_are_the_specs(build, empty_column):
    rng, compared = Random(f"{build} {empty_column}"), 0
    for cards_out in (12, 24, 36, 52):
        rules = random_stock(random_rules(rng, build, empty_column, min(cards_out // 4, 7)), rng)
        start = random_start(rules, cards_out, rng)
        for position in random_game(rules, start, 8, rng):
            view = view_of(rules, start, position, *random_kind(start, rng))
            if is_won(view):
                continue
            # The solver leaves out the usual reach, and a move that another one covers.
            theirs, ours = {}, {}
            for after in successors(rules, start, view):
                key = key_of(start, after), after.passes
                theirs[key] = theirs.get(key, 0) | places_in(start, after.reachable)
            assert theirs.pop((key_of(start, view), view.passes)) & ~places_in(start, view.reachable) == 0
            for key, rest in solver_moves(rules, start, view):
                left = [card for place, card in enumerate(talon(start)) if key >> 21 + place & 1]
                usual = () if view.passes else within_reach(rules, start, replace(view, left=set(left)), 0)
                ours[key, (rest & PASSES) // PASS or None] = rest & PLACES | places_in(start, usual)
            assert ours == theirs, (rules, start, view)
            compared += len(ours)
    assert compared > 25


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_games_in_progress_end_in_real_wins_or_in_certificates_that_hold(build, empty_column):
    rng, verdicts = Random(f"{build} {empty_column}"), set()
    for _ in range(40):
        rules = random_stock(random_rules(rng, build, empty_column, columns := rng.randint(1, 4)), rng)
        start = random_start(rules, rng.randint(0, 4 + 5 * columns), rng)
        found = decided(rules, start, seed=rng.randrange(3))
        verdicts.add(type(found))
        if isinstance(found, Win):
            assert wins(rules, start, found), (rules, start)
        elif len(members := views_in(start, found.members)) < 15:
            assert shows_unwinnable(rules, start, set(members)), (rules, start)
    assert verdicts == {Win, ClosedViews}


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_small_endgames_are_won_just_where_brute_force_wins(build, empty_column):
    rng = Random(f"{build} {empty_column}")
    for _ in range(10):
        rules = replace(random_rules(rng, build, empty_column, 2), foundations="stay")
        start = random_start(rules := random_stock(rules, rng), 9, rng)
        assert isinstance(decided(rules, start), Win) == can_be_won(rules, start), (rules, start)


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_wins_of_whole_deals_are_real(build, empty_column):
    rules = replace(BY_ONES, build=build, empty_column=empty_column)
    found = ((number, decided(rules, number)) for number in range(1, 500))
    for number, win in islice(((number, each) for number, each in found if isinstance(each, Win)), 1):
        assert wins(rules, deal(number, rules), win)
    assert next(found)


@pytest.mark.parametrize(("name", "last"), [("klondike_by_threes", 120), ("klondike", 120)])
def test_the_verdicts_are_lonelybots(name, last, reference_data):
    text = (reference_data / "published" / f"lonelybot-{name.replace('_', '-')}.txt").read_text()
    theirs = {word: rest for word, *rest in map(str.split, text.splitlines())}["unwinnable"]
    ours = [n for n in range(1, last + 1) if isinstance(decided(PATIENCES[name], n), ClosedViews)]
    assert ours == [number for number in map(int, theirs) if number <= last]


@pytest.mark.parametrize("settings", [{"passes": 3}, {"stock": "draw-1", "passes": 1}, {"stock": "draw-4"}])
def test_the_checker_accepts_what_is_found_with_other_stocks(settings):
    rules = replace(BY_THREES, **settings)
    results = [surecell.solve(deal(number, BY_THREES), rules, fast=True) for number in range(1, 13)]
    assert {result.verdict for result in results} == {"solved", "unwinnable"}
    assert all(result.certificate.views for result in results if result.verdict == "unwinnable")


@pytest.mark.slow
def test_a_deals_certificate_holds():
    start = deal(95, BY_THREES)
    members = views_in(start, decided(BY_THREES, start).members)
    assert len(set(members)) == len(members)
    assert shows_unwinnable(BY_THREES, start, set(members))


def test_deal_525_needs_the_foundations():
    searching = Search(BY_THREES, start := deal(525, BY_THREES), Watcher(None))
    assert searching.ask(PLACES, searching.start, 10**6) >= 0
    members = views_in(start, decided(BY_THREES, start).members)
    assert any(view.home for view in members)
    assert seems_closed(BY_THREES, start, members, 20)


def test_deal_54_needs_few_members_once_the_right_card_is_tracked():
    assert len(decided(BY_THREES, 54).members) < 12 * 20_000


def test_a_shortened_win_is_real_and_shorter():
    first, short = decided(BY_THREES, 1), decided(BY_THREES, 1, short=True)
    assert wins(BY_THREES, deal(1, BY_THREES), short)
    assert len(short.moves) < len(first.moves)


def test_an_answer_depends_on_nothing_that_came_before_nor_on_other_threads():
    numbers = [54, 1, 257, 68, 2]
    alone = [decided(BY_THREES, number) for number in numbers]
    search.automaton_of.cache_clear()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda number: decided(BY_THREES, number), numbers[::-1])) == alone[::-1]


def test_an_automaton_that_is_full_begins_afresh():
    before = decided(BY_THREES, 68)
    facts = Search(BY_THREES, deal(68, BY_THREES), Watcher(None)).game.automaton.facts
    facts[fitting.STATES] = fitting.MOST_STATES - fitting.SPARE_STATES + 1
    assert decided(BY_THREES, 68) == before
    assert facts[fitting.STATES] < 1000


def test_searches_cut_into_short_calls_with_little_room_give_the_same_verdicts(monkeypatch):
    for name, size in {"NODES_AT_ONCE": 128, "FIRST_SLOTS": 4, "FIRST_FRAMES": 2}.items():
        monkeypatch.setattr(search, name, size)
    start = deal(54, BY_THREES)
    assert seems_closed(BY_THREES, start, views_in(start, decided(BY_THREES, start).members), 10)
    assert wins(BY_THREES, deal(1, BY_THREES), decided(BY_THREES, 1))


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        (Limits(max_positions=50), "positions"),
        (Limits(max_memory=1), "memory"),
        (Limits(timeout=1e-9), "time"),
    ],
)
def test_a_limit_gives_no_verdict(limits, name):
    with pytest.raises(LimitReachedError) as reached:
        decided(BY_THREES, 54, limits)
    assert reached.value.limit == name


def test_progress_only_grows_and_may_interrupt():
    heard = []

    def listen(stage, done, _):
        heard.append((stage, done))
        if done > 3000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decided(BY_THREES, 54, progress=listen)
    assert len(heard) > 2
    assert heard == sorted(heard)


def test_other_games_and_other_searches_are_left_to_the_patiences_solver():
    start = deal(1, BY_THREES)
    assert can_decide(BY_THREES, start, SearchOptions(short=True, seed=5))
    assert not can_decide(BY_THREES, start, SearchOptions(exact=True))
    assert not can_decide(BY_THREES, start, SearchOptions(order="random"))
    assert not can_decide(PATIENCES["yukon"], deal(1, PATIENCES["yukon"]), SearchOptions())


def test_both_forms_are_written_as_the_samples_are():
    rules = replace(BY_THREES, columns=2)
    start = PatiencePosition.parse("13 13 8 9 ; ; <9H> QS ; <TH> <TS> KS | KH JS JH QH |")
    binary = (SAMPLES / "view-binary-1.cert").read_bytes()
    members = binary[-4 - 3 * 12 : -4]
    assert members.startswith((0x1FFFE00000E0001A).to_bytes(8, "little") + bytes([0x0C, 0, 0, 0]))
    assert shows_unwinnable(rules, start, set(views_in(start, members)))
    assert binary_form(rules, start, members) == binary
    text = b"".join(text_form(rules, start, members))
    assert text == (SAMPLES / "view-text-1.cert").read_bytes()
    assert text.decode() in (SAMPLES.parents[1] / "docs" / "klondike.md").read_text()
