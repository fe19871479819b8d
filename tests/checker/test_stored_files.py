"""Files that have been released stay valid: a sample of each format version, and the shipped certificate."""

import io
import math
import struct
from itertools import accumulate
from pathlib import Path

import pytest

import surecell
from support.binary_certificates import POP, PUSH, sealed
from support.checker_runs import judge
from support.forgeries import Binding
from support.lengths import judge_length
from surecell.judging.checking import check_length
from surecell.judging.evidence import LengthCertificate
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
LENGTHS = ("length-text-1.cert", "length-binary-1.cert")
SHIPPED = ROOT / "certificates" / "11982.cert"


@pytest.mark.parametrize(
    ("name", "form", "size"),
    [
        ("solution-1.txt", "surecell solution", 126),
        ("text-1.cert", "surecell certificate", 31),
        ("binary-1.cert", "surecell binary-certificate", 31),
        ("text-2.cert", "surecell certificate", 9),
        ("binary-2.cert", "surecell binary-certificate", 9),
    ],
)
def test_each_format_version_still_opens(engine, name, form, size):
    said = judge((SAMPLES / name).read_bytes(), engine)
    assert (said.header.form, said.valid, said.size) == (form, True, size)


@pytest.mark.parametrize("name", LENGTHS)
def test_each_form_about_length_still_opens(engine, name):
    assert judge_length((SAMPLES / name).read_bytes(), engine, at_least=69)[1:3] == (True, 9)


def test_the_commands_say_that_safe_moves_are_forced(cli):
    for name, forced in (("text-1.cert", False), ("text-2.cert", True), ("binary-2.cert", True)):
        assert cli("check", SAMPLES / name, "--plain", "--json").json["forced"] == forced
        assert ("With safe moves forced" in cli("check", SAMPLES / name, "--plain").out) == forced


@pytest.mark.parametrize("name", LENGTHS)
def test_the_commands_that_want_another_claim_refuse_a_length(cli, name):
    for command in (["check"], ["check", "--plain", "--json"], ["verify"], ["replay"]):
        ran = cli(*command, SAMPLES / name)
        assert (ran.status, ran.out) == (2, "")
        assert "a certificate about length; give it to 'verify SOLUTION --shortest FILE'" in ran.err


@pytest.mark.parametrize("name", LENGTHS)
def test_the_commands_api_reports_a_length_and_saves_it_in_both_forms(name, tmp_path):
    report = check_length(SAMPLES / name, 2, {"cells": 1}, at_least=69)
    assert (report.verdict, report.at_least, report.positions, report.forced) == ("valid", 69, 9, True)
    assert check_length(SAMPLES / name, at_least=70).at_least is None
    with pytest.raises(surecell.InputError, match="this is a certificate; give it to 'check'"):
        check_length(SAMPLES / "binary-2.cert")
    certificate = LengthCertificate(report.game, 9, 69, (SAMPLES / LENGTHS[1]).read_bytes())
    certificate.save(tmp_path / "saved", text=name == LENGTHS[0])
    assert (tmp_path / "saved").read_bytes()[:99] == (SAMPLES / name).read_bytes()[:99]


def test_the_commands_and_the_api_open_each_sample(cli):
    assert cli("verify", SAMPLES / "solution-1.txt", "--deal", 1).status == 0
    for name in ("text-1.cert", "binary-1.cert"):
        assert cli("check", SAMPLES / name, "--plain", "--json").json["positions"] == 31
        assert cli("check", SAMPLES / name, "--deal", 1).status == 1
        assert len(surecell.check(SAMPLES / name).blind) == 26


def test_compiled_the_shipped_certificate_proves_11982_lost_and_nothing_more():
    from surecell.kernels.compiled.card_games import ENGINE

    data = SHIPPED.read_bytes()
    assert judge(data, ENGINE, Binding(STANDARD, deal(11982)))[1:3] == (True, 43_434)
    assert not judge(data, ENGINE, Binding(STANDARD, deal(11983))).valid
    header, _, body = data.partition(b"positions 43434\n")
    steps = struct.unpack("<43433H", body[:-4])
    assert sealed(header, steps) == data
    depths = accumulate((bool(step & PUSH) - bool(step & POP) for step in steps), initial=1)
    assert max(depths) <= math.log2(43_434)
    assert "leads out of the set" in judge(sealed(header, steps[:-1]), ENGINE).reason
    relaxed = header.replace(b"=limited", b"=unlimited")
    assert "leads out of the set" in judge(sealed(relaxed, steps), ENGINE).reason


@pytest.mark.slow
def test_the_shipped_certificate_is_valid_in_plain_python():
    assert surecell.check(SHIPPED, 11982, plain=True).positions == 43_434


@pytest.mark.slow
def test_the_shipped_certificate_is_valid_in_the_text_form():
    from surecell.certificates.writing import text_form
    from surecell.kernels.compiled.card_games import ENGINE

    assert judge(b"".join(text_form(io.BytesIO(SHIPPED.read_bytes()), ENGINE)), ENGINE).size == 43_434
