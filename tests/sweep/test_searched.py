"""`searched` is the same in `solve` and in a sweep, however the sweep shares out its work."""

import pytest

from support.sweeps import NO_CELLS, records_of, rows_of
from surecell import Limits, Rules, extract_evidence, numbered_game, solve, sweep_deals
from surecell.sweep import chunk
from surecell.sweep.records import HARD, QUICK

# Wins and losses of every stage: in a batch, one by one, and past the smallest share of a round.
GAMES = {
    "no cells": (NO_CELLS, "freecell", [-1, *range(150, 225), 4983]),
    "one cell": (Rules(cells=1), "freecell", range(1, 13)),
    "a layout of its own": (None, "forecell", range(1, 5)),
}
WAYS = {
    "in batches": ({}, 1),
    "in small chunks": ({}, 7),
    "handed out again": ({"CHUNK_SECONDS": -1, "CLOSED_AT_ONCE": 8}, 1),
    "in later rounds": ({"MOST_POSITIONS": {QUICK: 20_000, HARD: 25_000}}, 2),
}


@pytest.mark.parametrize(
    "game", ["no cells", *(pytest.param(each, marks=pytest.mark.slow) for each in list(GAMES)[1:])]
)
def test_a_sweep_counts_as_solve_does(tmp_path, monkeypatch, game):
    rules, layout, deals = GAMES[game]
    expected = {deal: solve(numbered_game(deal, rules, layout), fast=True).searched for deal in deals}
    assert min(expected.values()) > 0 and len(set(expected.values())) > len(deals) / 2
    for way, (settings, jobs) in WAYS.items():
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setattr(chunk, name, value)
            sweep_deals(deals, rules, layout=layout, folder=tmp_path / way, jobs=jobs)
        rows = rows_of(tmp_path / way)
        assert {int(row["deal"]): int(row["searched"]) for row in rows} == expected, way
        assert all(float(row["seconds"]) > 0 for row in rows)


def test_the_count_has_the_whole_closed_set_and_none_of_the_shortening(cli):
    lost = cli("solve", 11982, "--json").json
    assert lost["searched"] > lost["positions"]
    assert cli("solve", 24, "--json").json["searched"] == solve(24, fast=True).searched
    assert solve(11982, limits=Limits(max_positions=100)).searched is None


@pytest.mark.slow
def test_short_keeps_the_very_solutions_of_solve(cli):
    assert cli("sweep", "1,5,11982", "--short", "-o", "short").status == 0
    for deal in (1, 5, 11982):
        kept, found = extract_evidence("short", deal), solve(deal)
        assert (kept.solution, kept.searched) == (found.solution, found.searched)
    cli("sweep", "1,5", "-o", "first")
    assert all(record.size > records_of("short")[deal].size for deal, record in records_of("first").items())
    assert "swept with --short" in cli("sweep", 2, "-o", "short").err
    assert "swept without --short" in cli("sweep", 2, "--short", "-o", "first").err


def test_a_sample_is_of_the_same_deals_under_any_rules(cli):
    def swept(folder, *flags):
        assert cli("sweep", "1-1000000", "--sample", 5, "-o", folder, *flags).status == 0
        return list(records_of(folder))

    drawn = swept("four", "--seed", 9)
    assert len(drawn) == 5 and swept("none", "--seed", 9, "--cells", 0) == drawn != swept("other")
