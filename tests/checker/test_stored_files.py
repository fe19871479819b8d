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
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
SHIPPED = ROOT / "certificates" / "11982.cert"


@pytest.mark.parametrize(
    ("name", "form", "size"),
    [
        ("solution-1.txt", "surecell solution", 126),
        ("text-1.cert", "surecell certificate", 31),
        ("binary-1.cert", "surecell binary-certificate", 31),
    ],
)
def test_each_format_version_still_opens(engine, name, form, size):
    said = judge((SAMPLES / name).read_bytes(), engine)
    assert (said.header.form, said.valid, said.size) == (form, True, size)


def test_the_commands_and_the_api_open_each_sample(cli):
    assert cli("verify", SAMPLES / "solution-1.txt", "--deal", 1).status == 0
    for name in ("text-1.cert", "binary-1.cert"):
        assert cli("check", SAMPLES / name, "--plain", "--json").json["positions"] == 31
        assert cli("check", SAMPLES / name, "--deal", 1).status == 1
        assert len(surecell.check(SAMPLES / name).blind) == 26


def test_compiled_the_shipped_certificate_proves_11982_lost_and_nothing_more():
    from surecell.kernels.compiled_checker import ENGINE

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
    from surecell.kernels.compiled_checker import ENGINE

    assert judge(b"".join(text_form(io.BytesIO(SHIPPED.read_bytes()), ENGINE)), ENGINE).size == 43_434
