"""Verdicts and counts that other programs have found."""

from importlib.resources import files

import pytest

import surecell
from surecell import Rules


@pytest.mark.parametrize(("number", "cells"), [(1941, 4), (98714, 4), (739671, 4), (551, 1), (11982, 5)])
def test_deals_that_trip_other_solvers_are_solved(number, cells):
    result = surecell.solve(number, Rules(cells=cells), fast=True)
    position = surecell.deal(number, Rules(cells=cells))
    for move in result.solution.moves:
        assert move.count == 1
        position = surecell.apply_move(Rules(cells=cells), position, move)
    assert result.verdict == "solved" and surecell.is_won(position)


def test_11982_is_won_if_runs_move_freely():
    result = surecell.solve(11982, surecell.PRESETS["relaxed_freecell"], fast=True)
    assert any(move.count > 1 for move in result.solution.moves)


@pytest.mark.parametrize(
    ("number", "cells", "exact", "positions"),
    [
        (11982, 4, True, 83_239),
        (11982, 4, False, 43_434),
        (781948, 4, True, 7_736),
        (781948, 4, False, 8_827),
        (7489392343, 4, False, 168_231),
        pytest.param(2901685480, 4, False, 345_558, marks=pytest.mark.slow),
        pytest.param(4260084873, 4, False, 384_837, marks=pytest.mark.slow),
        pytest.param(798194, 0, False, 848_681, marks=pytest.mark.slow),
    ],
)
def test_certificates_have_the_known_sizes(number, cells, exact, positions):
    certificate = surecell.certify(number, Rules(cells=cells), exact=exact, forcing=False).certificate
    assert (certificate.positions, len(certificate.blind)) == (positions, 0 if exact else 26)
    assert len(certificate.data) < 2 * positions + 400


@pytest.mark.parametrize(
    "number",
    [4031781602]
    + [
        pytest.param(n, marks=pytest.mark.slow)
        for n in (472883268, 1648519227, 2631025155, 4635380376, 8344494472)
    ],
)
def test_classes_get_their_suits_back_where_the_blind_game_is_won(number):
    result = surecell.certify(number)
    assert result.verdict == "unwinnable"
    assert 0 < len(result.certificate.blind) < 26


@pytest.mark.parametrize("number", [-1, -2])
def test_the_fixed_layouts_are_lost(number):
    certificate = surecell.solve(number).certificate
    assert surecell.check(certificate.data, number).game.deal == number


def test_the_shipped_certificate_is_about_11982():
    report = surecell.check((files("surecell.certificates") / "11982.cert").read_bytes(), 11982)
    assert (report.verdict, report.positions) == ("valid", 43_434)


def test_solutions_are_short_but_no_shorter_than_possible():
    shortest = [87, 75, 73, 85, 90, 79, 76, 75, 92, 85]  # Sukegawa and Hoki.
    lengths = [len(surecell.solve(number).solution.moves) for number in range(1, 11)]
    assert all(ours >= least for ours, least in zip(lengths, shortest, strict=True))
    assert sum(lengths) <= sum(shortest) + 40


@pytest.mark.slow
def test_only_11982_is_lost_among_the_first_32000():
    census = surecell.sweep_deals(range(1, 32001))
    assert (census.solved, census.unwinnable, census.unknown) == (31_999, (11982,), ())
