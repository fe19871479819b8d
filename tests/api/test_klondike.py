"""Klondike's views behind the public functions."""

import json
from dataclasses import replace

import pytest

import surecell
from surecell import DRAW, PATIENCES, Game, Limits, apply_move, certify, check, deal, hint, solve, verify
from surecell.web.replies import reply

ONES, THREES = PATIENCES["klondike"], PATIENCES["klondike_by_threes"]


@pytest.mark.parametrize("number", [12, 54, 68, 525])
def test_a_deal_that_listing_positions_cannot_close_is_lost_by_views(number):
    lost = solve(number, THREES).certificate
    assert lost.views and lost.positions < 50_000
    assert check(lost.data, number, THREES).views
    assert not check(lost.data, number + 1, THREES)
    assert not check(lost.data, number, ONES)


@pytest.mark.parametrize("rules", [ONES, THREES, replace(THREES, foundations="stay", build="rank")])
def test_a_win_is_an_ordinary_solution_and_is_shortened(rules):
    fast, short = solve(5, rules, fast=True).solution, solve(5, rules).solution
    assert len(short.moves) < len(fast.moves)
    assert all(verify(str(each).encode(), 5, rules) for each in (fast, short))


def test_a_game_in_progress_is_decided_by_views():
    position = deal(68, THREES)
    for _ in range(3):
        position = apply_move(THREES, position, DRAW)
    assert check(certify(position, THREES).certificate.data, position, THREES, plain=True).views


def test_a_game_that_the_views_do_not_cover_is_decided_by_its_positions():
    assert not certify(7, THREES, exact=True).certificate.views
    unbuilt = replace(deal(7, THREES), hidden=(0, 0, 2, 3, 4, 5, 6))
    lost = certify(unbuilt, THREES).certificate
    assert not lost.views and check(lost.data, unbuilt, THREES)


def test_a_limit_gives_unknown():
    for limits in (Limits(max_positions=3), Limits(max_memory=1), Limits(timeout=1e-9)):
        result = solve(54, THREES, limits=limits)
        assert result.verdict == "unknown" and "limit" in result.reason


def test_the_count_of_a_search_only_grows():
    heard = []
    solve(525, THREES, progress=lambda stage, done, total: total or heard.append(done))
    assert heard == sorted(heard) and len(set(heard)) > 3


def test_a_hint_decides_every_move_as_solving_after_it_does():
    for number in (5, 68):
        found = hint(number, THREES)
        assert not found.unknown and found.keeps + found.loses
        for move in found.keeps + found.loses:
            after = Game(THREES, apply_move(THREES, found.game.start, move))
            assert (solve(after, fast=True).verdict == "solved") == (move in found.keeps)


def test_the_commands_write_and_check_both_forms(cli):
    for flags in ([], ["--text"]):
        made = cli("certify", 68, "--game", "klondike_by_threes", "-o", "68.cert", "--json", *flags).json
        said = cli("check", "68.cert", "--deal", 68, "--game", "klondike_by_threes", "--json").json
        assert (said["verdict"], said["views"], said["positions"]) == ("valid", True, made["positions"])


def test_the_page_says_that_its_evidence_is_views():
    said = reply(
        {"do": "decide", "place": "game=klondike_by_threes&deal=68", "peek": True}, None, surecell.Limits()
    )
    assert (said["verdict"], said["views"]) == ("unwinnable", True), json.dumps(said)
