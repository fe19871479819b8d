"""`solve` and `verify` with `shortest`: against brute force, published lengths, limits and a lying solver."""

from collections import Counter
from functools import cache
from random import Random

import pytest

import surecell
from support.endgames import LIMITED, distances, endgames
from surecell import InputError, Limits, Position, Rules
from surecell.answers import shortest
from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.notation.writing.formats import FORMATS
from surecell.solver.freecell import decide
from surecell.solver.freecell.complete import bounded
from surecell.spec.shortest import moves_needed

PUBLISHED = dict(enumerate([87, 75, 73, 85, 90, 79, 76, 75, 92, 85], 1))  # By Sukegawa and Hoki.
QUICK = (2, 3, 6, 7)
CRAMPED = Position.parse("9 13 10 11 ; ; KH KS JH QS KC QC ; TC JC QH", 1)


@cache
def solved(number):
    return surecell.solve(number, shortest=True)


def with_first_wins(monkeypatch):
    """No beam, so that the bounded search must find the shortest win itself."""
    monkeypatch.setattr(decide, "shorter_line", lambda *arguments: None)


def against_brute_force(games, out, positions):
    """Judge positions that endgames lead to, which have built cards and cards in cells.

    A hard one needs more moves than its own bound. Those are rare, so none is passed over.
    """
    chance, met = Random(out), Counter()
    for setting in LIMITED:
        for rules, first in [*endgames(setting, games, out), (Rules(2, 1, *setting), CRAMPED)]:
            distance = distances(rules, first)
            early = sorted(distance, key=lambda each: (sum(each.home), str(each)))[: 4 * positions]
            hard = [each for each in early if distance[each] not in (None, moves_needed(each))]
            for start in dict.fromkeys([*hard, *chance.sample(early, min(positions, len(early)))]):
                result, length = surecell.solve(start, rules, shortest=True), distance[start]
                assert result.at_least == length, (rules, str(start))
                if length is None:
                    assert result.verdict == "unwinnable"
                else:
                    assert (result.verdict, len(result.solution.moves)) == ("solved", length)
                met["lost" if length is None else "plain" if length == moves_needed(start) else "hard"] += 1
    return met


def test_small_endgames_against_brute_force(monkeypatch):
    with_first_wins(monkeypatch)
    met = against_brute_force(2, 6, 2)
    assert min(met["lost"], met["plain"], met["hard"]) > 0


@pytest.mark.slow
def test_thousands_of_endgames_against_brute_force(monkeypatch):
    with_first_wins(monkeypatch)
    met = against_brute_force(45, 8, 12)
    assert met.total() >= 3000
    assert min(met["lost"], met["plain"], met["hard"]) >= 50


@pytest.mark.parametrize(
    "number", [*QUICK, pytest.param(8, marks=pytest.mark.slow), pytest.param(10, marks=pytest.mark.slow)]
)
def test_the_published_lengths(number):
    result = solved(number)
    assert (result.verdict, result.reason, result.certificate) == ("solved", None, None)
    assert len(result.solution.moves) == result.at_least == PUBLISHED[number]


def test_the_search_finds_the_shortest_win_that_no_beam_did(monkeypatch):
    with_first_wins(monkeypatch)
    assert len(surecell.solve(7).solution.moves) > PUBLISHED[7]
    assert len(surecell.solve(7, shortest=True).solution.moves) == PUBLISHED[7]


def test_a_won_game_takes_no_moves():
    result = surecell.solve(Position((13, 13, 13, 13), (), ((),) * 8), shortest=True)
    assert (result.verdict, result.solution.moves, result.at_least) == ("solved", (), 0)


def test_a_limit_on_positions_leaves_the_highest_bound_that_fits():
    sizes = solved(2).length_certificate.positions
    result = surecell.solve(2, shortest=True, limits=Limits(max_positions=sizes - 1))
    assert (result.verdict, result.at_least, result.searched) == ("unknown", 74, None)
    assert f"limit of {sizes - 1:,} positions" in result.reason
    assert surecell.verify(str(result.solution).encode(), 2)
    assert surecell.solve(2, shortest=True, limits=Limits(max_positions=sizes)).verdict == "solved"


@pytest.mark.parametrize("limits", [Limits(timeout=1e-9), Limits(max_memory=1), Limits(max_positions=1)])
def test_the_smallest_limits_leave_the_starts_own_bound(limits):
    result = surecell.solve(2, shortest=True, limits=limits)
    assert (result.verdict, result.at_least, result.length_certificate.positions) == ("unknown", 68, 1)
    assert "limit" in result.reason


def test_a_bound_that_was_not_checked_in_time_is_not_reported():
    def out_of_time(stage, done, total):
        if stage == "checking" and total > 10_000:
            raise LimitReachedError("time", "a test")

    result = surecell.solve(2, shortest=True, progress=out_of_time)
    assert (result.verdict, result.length_certificate.positions <= 10_000) == ("unknown", True)
    assert 68 < result.at_least < 75


def test_a_game_that_is_neither_won_nor_lost_still_gets_a_bound():
    result = surecell.solve(11982, shortest=True, limits=Limits(max_positions=300))
    assert (result.verdict, result.solution) == ("unknown", None)
    assert result.at_least > moves_needed(surecell.deal(11982))


def test_what_is_refused():
    with pytest.raises(InputError, match="sequence-move=unlimited"):
        surecell.solve(2, Rules(sequence_move="unlimited"), shortest=True)
    with pytest.raises(InputError, match="not both"):
        surecell.solve(2, shortest=True, fast=True)


search_honestly = bounded.search_below

LIES = {
    "a set that lacks a member": lambda rules, start, at_least, *rest: b"",
    "the set of a lower bound": lambda rules, start, at_least, *rest: search_honestly(
        rules, start, at_least - 1, *rest
    ),
    "an unfinished win": lambda *arguments: list(solved(7).solution.moves[:-1]),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_lie_is_a_fault_of_ours(lie, monkeypatch):
    solved(7)
    monkeypatch.setattr(bounded, "search_below", LIES[lie])
    with pytest.raises(surecell.InternalError):
        surecell.solve(7, shortest=True)


def test_a_refused_set_is_searched_again_with_another_hash(monkeypatch):
    honest = solved(7)
    monkeypatch.setattr(bounded, "search_below", lambda *given: search_honestly(*given) if given[-1] else b"")
    assert surecell.solve(7, shortest=True) == honest


def test_a_wider_beam_gives_a_checked_win_or_keeps_the_old_one():
    long, best = surecell.solve(7, fast=True).solution, solved(7).solution
    assert len(shortest.improved(long, 2001, Watcher(None)).moves) < len(long.moves)
    assert shortest.improved(best, 2001, Watcher(None)) is best


@pytest.mark.parametrize("form", FORMATS)
def test_a_shortest_win_is_verified_in_every_notation(form):
    result = solved(7)
    report = surecell.verify(result.solution.text(form).encode(), 7, shortest=result.length_certificate.data)
    assert (report.verdict, report.at_least, report.game.deal) == ("valid", 76, 7)


def test_a_longer_win_or_another_games_certificate_is_invalid():
    best, data = str(solved(7).solution).encode(), solved(7).length_certificate.data
    longer = surecell.verify(str(surecell.solve(7, fast=True).solution).encode(), shortest=data)
    assert (longer.verdict, longer.at_least) == ("invalid", None)
    assert "at least 76 moves" in longer.reason
    assert "another position" in surecell.verify(str(solved(3).solution).encode(), shortest=data).reason
    assert surecell.verify(best.rpartition(b"76. ")[0], shortest=data).verdict == "invalid"


def test_a_win_with_fewer_cells_is_held_to_the_cells_that_were_asked_about():
    few, many = (surecell.solve(CRAMPED, Rules(2, cells), shortest=True) for cells in (1, 4))
    text, data = str(few.solution).encode(), few.length_certificate.data
    assert surecell.verify(text, shortest=data)
    for game, rules in [(many.game, None), (None, Rules(2, 4)), (None, {"cells": 4})]:
        assert surecell.verify(text, game, rules)
        assert "cells=1, not cells=4" in surecell.verify(text, game, rules, shortest=data).reason
        report = surecell.verify(text, game, rules, shortest=many.length_certificate.data)
        assert bool(report) == (few.at_least == many.at_least)


def test_the_text_form_serves_as_well(tmp_path):
    result = solved(7)
    result.length_certificate.save(tmp_path / "text", text=True)
    assert surecell.verify(str(result.solution).encode(), shortest=tmp_path / "text").at_least == 76
