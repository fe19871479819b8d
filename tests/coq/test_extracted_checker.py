"""The checker that is extracted from Coq, on its own and behind `check --verified`."""

import io
from dataclasses import replace
from pathlib import Path

import pytest

import surecell
from support import forgeries
from surecell import certificates, coq
from surecell.certificates.writing import text_form
from surecell.coq import extracted, toolchain
from surecell.judging import checking
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.rules import Position

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("library")]

UNWINNABLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)


@pytest.fixture
def judged(monkeypatch):
    """What the extracted checker says of a file's own bytes, with no Python checker before it."""
    program = toolchain.extracted_checker()
    monkeypatch.setattr(toolchain, "extracted_checker", lambda: program)
    return lambda data, bound_to=None: extracted.run_extracted(
        data.decode().splitlines(keepends=True), bound_to and bound_to[:2]
    )


def test_it_accepts_honest_certificates(judged):
    cases = list(forgeries.honest())
    assert len(cases) >= 6
    for case in cases:
        assert judged(case.data, case.bound_to).stdout == f"valid {surecell.check(case.data).positions}\n"


def test_it_rejects_every_forgery(judged):
    by_the_theorem = 0
    for case in forgeries.forgeries():
        said = judged(case.data, case.bound_to)
        parses = case.parses and case.name != "a missing rule"  # Its reader wants all five settings.
        assert (said.returncode, said.stdout) == (1 if parses else 2, ""), case.name
        assert "Fatal error" not in said.stderr, case.name
        if parses and any(words in case.reason for words in ("leads out", "is won", "not a member")):
            assert said.stderr == "check_certificate refuses it\n", case.name
            by_the_theorem += 1
    assert by_the_theorem >= 20


@pytest.mark.parametrize(
    ("start", "status"),
    [
        ("13 13 11 13 ; ; QH KH", 0),
        ("13 13 11 13 ; ; KH", 1),
        ("13 13 11 13 ; ; QH KH KH", 1),
        ("13 13 11 13 ; ; KH KH", 1),
        ("13 13 11 13 ; ; QH KH AS", 1),
        ("13 13 11 13 ; ; QH Kr", 1),
    ],
)
def test_the_start_must_hold_each_card_once(judged, start, status):
    stuck = Position.parse(start, 0)
    data = forgeries.Claim(surecell.Rules(columns=1, cells=0), stuck, (stuck,)).text()
    assert judged(data).returncode == status


@pytest.mark.parametrize("number", [*UNWINNABLE, pytest.param(4260084873, marks=pytest.mark.census)])
def test_it_accepts_the_unwinnable_deals(number):
    certificate = surecell.certify(number).certificate
    report = coq.check_verified(certificate.data, number)
    assert (report.verdict, report.positions) == ("valid", certificate.positions)


def test_it_misses_one_member_in_thousands(judged):
    data = surecell.certify(781948).certificate.data
    lines = b"".join(text_form(io.BytesIO(data))).splitlines(keepends=True)
    assert judged(b"".join(lines)).returncode == 0
    assert judged(b"".join(lines[:4000] + lines[4001:])).stderr == "check_certificate refuses it\n"


def test_the_command_takes_the_shipped_certificate(cli):
    ran = cli("check", Path(certificates.__file__).with_name("11982.cert"), "--verified", "--deal", 11982)
    assert ran.status == 0
    assert ran.out in (Path(__file__).parents[2] / "docs/coq.md").read_text()


def test_the_command_reads_all_that_check_reads(cli):
    text = forgeries.lost_endgame(ALL_CLASSES).text().decode()
    typed = "\ufeff# é\r\n" + text.replace(" ", "\u00a0\t").replace("\n", " \r\n\r\n").rstrip()
    ran = cli("check", "-", "--verified", "--json", stdin=typed)
    assert ran.status == 0
    assert ran.json == cli("check", "-", "--json", stdin=text).json | {"verified": True}


def test_the_command_says_why_it_rejects(cli):
    ran = cli("check", "-", "--verified", "--deal", 3, stdin=forgeries.lost_deal().text())
    assert ran.status == 1
    assert "cells=0, not cells=4" in ran.out
    assert "Coq" not in ran.out


def test_the_command_takes_other_rules(cli):
    lost = forgeries.closure_of(surecell.Rules(3, 1, "suit", "kings", "unlimited"), forgeries.LOST)
    ran = cli("check", "-", "--verified", "--json", stdin=lost.text())
    assert (ran.status, ran.json["verified"]) == (0, True)


def test_a_fault_in_the_python_checker_is_caught(cli, monkeypatch):
    claim = forgeries.lost_endgame()
    fooled = replace(surecell.check(claim.text()), positions=len(claim.members) - 1)
    monkeypatch.setattr(checking, "judge", lambda *arguments, **keywords: fooled)
    ran = cli("check", "-", "--verified", stdin=claim.without(claim.members[-1]).text())
    assert (ran.status, ran.out) == (4, "")
    assert "check_certificate refuses it" in ran.err
