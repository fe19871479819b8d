"""Engines for games with a reserve, a hole, a base rank, limited passes or fewer suits."""

from dataclasses import replace

import pytest

from surecell import DEAL, PATIENCES, REDEAL, apply_move, legal_moves
from surecell.game.presets import GAMES
from surecell.movetest import check_moves
from surecell.movetest.adapters import lines_in
from surecell.spec import patience


def under(**changes):
    """An engine that has one setting wrong."""

    def successors(rules, position):
        wrong = replace(rules, **changes)
        return [apply_move(wrong, position, move) for move in patience.basic_moves(wrong, position)]

    return successors


def only(is_kept):
    return lambda rules, position: [m for m in patience.basic_moves(rules, position) if is_kept(position, m)]


def forgets_to_count(rules, position):
    moves = patience.basic_moves(rules, position)
    return [replace(apply_move(rules, position, move), redeals=position.redeals) for move in moves]


def puts_a_king_on_an_ace(position, move):
    on = position.columns[move.target.number][-1:] if move.target.kind == "column" else ()
    return move not in (DEAL, REDEAL) and [card.rank for card in on] == [1]


FAULTY = {
    "no refill": ("canfield", under(refill="none"), "impossible", "filled at once"),
    "no wrapping": ("canfield", only(lambda *each: not puts_a_king_on_an_ace(*each)), "missing", "goes on A"),
    "part of a column": ("canfield_strict", under(sequence_move="unlimited"), "illegal", "whole column"),
    "a pass too many": ("vegas", under(passes=4), "impossible", "redeals 3"),
    "passes not counted": ("vegas", forgets_to_count, "illegal", "each redeal is counted"),
    "a deal over a gap": ("spider_2_suits", under(deal_when="always"), "illegal", ""),
    "a hole that wraps": ("golf", under(foundations="hole"), "illegal", "not one rank"),
    "a hole that does not": ("black_hole", under(foundations="hole-no-wrap"), "missing", "one rank from"),
    "the last reserve pile": ("thirty", only(lambda _, move: move.source != ("reserve", 1)), "missing", ""),
}


LONG_TO_SHRINK = "a hole that does not", "part of a column", "a deal over a gap"


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.census if name in LONG_TO_SHRINK else pytest.mark.slow)
        for name in FAULTY
    ],
)
def test_a_fault_is_found(name):
    game, function, fault, words = FAULTY[name]
    found = check_moves(function, PATIENCES[game], layout=game, seed=1).counterexample
    assert (found.fault, words in found.reason) == (fault, True), found


@pytest.mark.parametrize(
    "game",
    [
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("canfield", "golf", "spider_1_suit", "thirty")
        ),
        *(pytest.param(name, marks=pytest.mark.census, id=f"all-{name}") for name in GAMES),
    ],
)
def test_the_spec_upholds_every_claim(game):
    for claim in ("exact-runs", "legal", "keeps-wins"):
        report = check_moves(legal_moves, GAMES[game], layout=game, claim=claim, effort=0.01, seed=1)
        assert report.counterexample is None
        assert report.successors


def test_a_programs_answer_is_not_split_within_a_reserve():
    lines = ["8 8 8 6 ; ; 8S | reserve ; 7S | ranks 8 ", " 8 8 8 6 ; ; | 8S | | reserve 7S ; "]
    assert lines_in(PATIENCES["thirty"], "|".join([*lines, ""])) == lines
