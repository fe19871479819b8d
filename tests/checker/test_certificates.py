"""Honest certificates are accepted and forged ones refused, in both forms and at both speeds."""

import io
import re
from dataclasses import replace

import pytest

from support import forgeries
from support.binary_certificates import as_binary, header_of, sealed
from support.brute_force import reachable
from support.checker_runs import judge
from support.drawn_games import blinded, games
from support.forgeries import Claim
from surecell.checker import verdict
from surecell.checker.core import certificates, reading
from surecell.checker.core.card_game import Question
from surecell.checker.core.certificates import PLAIN
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.rules import Position, canonical, is_won

# The binary form has no way to name a position that the start does not lead to, or to leave the start out.
TEXT_ONLY = (
    "a member with",
    "a stray win",
    "home only",
    "foundation of 14",
    "at the end",
    "an empty file",
    "less the start",
)
IN_BINARY = [case for case in forgeries.forgeries() if not any(words in case.name for words in TEXT_ONLY)]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


def refusal(case, data, engine):
    if not case.parses:
        with pytest.raises(reading.UnreadableError) as raised:
            judge(data, engine)
        return str(raised.value)
    if case.bound_to:
        assert judge(data, engine).valid
    said = judge(data, engine, case.bound_to)
    assert (said.valid, said.size, said.move) == (False, None, None)
    return said.reason


@each(forgeries.honest())
def test_an_honest_certificate_is_valid_and_its_distinct_members_are_counted(case, engine):
    lines = case.data.removeprefix(header_of(case.data)).decode().splitlines()
    distinct = len({canonical(Position.parse(line, case.bound_to.rules.cells)) for line in lines})
    for data in (case.data, as_binary(case.data)):
        for bound_to in (None, case.bound_to):
            assert judge(data, engine, bound_to)[1:5] == (True, distinct, None, None)


@each(forgeries.forgeries())
def test_a_forgery_is_refused_in_the_text_form(case, engine):
    assert case.reason in refusal(case, case.data, engine)


@each(IN_BINARY)
def test_a_forgery_is_refused_in_the_binary_form(case, engine):
    data = as_binary(case.data) if case.parses else sealed(header_of(case.data))
    assert case.reason.replace("start is not a member", "leads out") in refusal(case, data, engine)


def test_the_start_that_is_asked_about_may_be_in_another_order(engine):
    claim = forgeries.closure_of(replace(forgeries.PAIR, cells=2), "13 13 9 10 ; KH KS ; TH JS QH ; JH QS")
    start = claim.start
    turned = claim._replace(start=replace(start, cells=start.cells[::-1], columns=start.columns[::-1]))
    assert judge(claim.text(), engine, turned.binding()).valid
    assert judge(turned.text(), engine, claim.binding()).valid


def test_a_numbered_deal_may_have_its_columns_in_another_order(engine):
    claim = forgeries.lost_deal()
    assert judge(claim._replace(start=canonical(claim.start)).text(), engine).valid


def test_a_start_of_another_shape_is_not_the_one_asked_about(engine):
    question = Question({"columns": "3", "cells": "1"}, start="13 13 13 13 ; ;")
    said = verdict.judge(io.BytesIO(forgeries.lost_endgame().text()), question, engine)
    assert said.reason == "the file starts from another position than the one asked about"


def test_a_gap_is_named_by_its_position_and_a_move_that_fits_the_position_shown(engine):
    rules = replace(forgeries.PAIR, cells=2)
    start = Position.parse("13 13 12 11 ; KH ; QS KS ;", 2)
    said = judge(Claim(rules, start, (start,)).text(), engine)
    assert said.reason == (
        "in position 1 at line 5 (13 13 12 11 ; - KH ; ; QS KS),"
        " the legal move KS from column 2 to column 1 leads out of the set, to 13 13 12 11 ; - KH ; KS ; QS"
    )
    run = judge(forgeries.overlooking("run to column").data, engine)
    assert "the legal move QH JS from column 1 to column 2 " in run.reason


def test_a_gap_gives_the_files_own_line_and_the_member_that_mends_it(engine):
    *kept, _ = forgeries.lost_endgame().text().decode().splitlines()
    text = "".join(f"{line}\n\n# A remark\n" for line in kept)
    gap = re.fullmatch(r"in position (\d+) at line (\d+) .*, to (.*)", judge(text.encode(), engine).reason)
    assert int(gap[2]) == 3 * (3 + int(gap[1])) + 1
    assert judge((text + gap[3]).encode(), engine).valid


def test_a_won_member_is_named_by_its_number(engine):
    said = judge(forgeries.lost_endgame().text() + b"13 13 13 13;;;;\n", engine)
    assert said.reason == "position 21 at line 25 (13 13 13 13 ; ; ; ;) is won"


@pytest.mark.parametrize("at_once", [1, 2, 7, 30])
def test_no_member_is_lost_between_batches(engine, monkeypatch, at_once):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", at_once)
    monkeypatch.setattr("surecell.checker.core.steps.STEPS_AT_ONCE", at_once)
    claim = forgeries.lost_endgame(ALL_CLASSES)
    assert judge(as_binary(claim.text()), engine).size == len(claim.members)
    win = Position.parse("13 13 13 13 ; ; ; ;", 1)
    for at in (0, at_once - 1, at_once, len(claim.members)):
        members = (*claim.members[:at], win, *claim.members[at:])
        assert judge(claim._replace(members=members).text(), engine).reason.startswith(f"position {at + 1} ")


def test_calls_that_may_run_at_once_can_be_made_in_any_order_and_none_may_be_left_out(monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 3)
    backwards = PLAIN._replace(each=lambda work, spans: [work(span) for span in spans[::-1]][::-1])
    claim = forgeries.lost_endgame()
    for kept in range(2, len(claim.members) + 1):
        text = claim._replace(members=claim.members[:kept]).text()
        assert judge(text, backwards) == judge(text)
    with pytest.raises(ValueError, match="shorter"):
        judge(text, PLAIN._replace(each=lambda work, spans: map(work, spans[:-1])))


def test_progress_is_reported_for_each_batch(engine, monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 15)
    monkeypatch.setattr("surecell.checker.core.steps.STEPS_AT_ONCE", 15)
    text, heard = forgeries.lost_endgame().text(), []
    listening = engine._replace(progress=lambda *news: heard.append(news))
    judge(as_binary(text), listening)
    batches = [(stage, first, 20) for stage in ("indexing", "checking") for first in (0, 15)]
    assert heard == [("reading", 1, 0), ("reading", 16, 0), *batches]
    heard.clear()
    judge(text + text.removeprefix(header_of(text)) * 51, listening)
    assert heard[:2] == [("reading", 1024, 0), ("indexing", 0, 1040)]


@pytest.mark.parametrize("rounds", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_the_closure_of_an_endgame_is_valid_only_if_the_real_game_is_lost(engine, rounds):
    verdicts = set()
    endgames = games(((2, 1), (3, 0)), rounds, 12)
    for (rules, start), (_, blind, _) in zip(endgames, blinded(endgames), strict=True):
        members = reachable(rules, start, blind, most=60)
        real = members and reachable(rules, start, most=200)
        if real:
            text = Claim(rules, start, tuple(members), blind).text()
            valid = judge(text, engine).valid
            assert valid == judge(as_binary(text), engine).valid == (not any(map(is_won, members)))
            assert not (valid and any(map(is_won, real)))
            verdicts.add(valid)
    assert verdicts == {True, False}
