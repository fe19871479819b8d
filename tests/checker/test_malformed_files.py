"""A malformed file gets one printable line that names the place and the cause."""

import io
import re
import zlib
from pathlib import Path
from random import Random

import pytest

from support.checker_runs import judge
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.certificates import PLAIN

SAMPLES = Path(__file__).parents[1] / "samples"
SOLUTION, TEXT, BINARY = (
    (SAMPLES / name).read_bytes() for name in ("solution-1.txt", "text-1.cert", "binary-1.cert")
)
SOLUTION_HEADER, TEXT_HEADER = (b"".join(data.splitlines(keepends=True)[:4]) for data in (SOLUTION, TEXT))
FORMS = "'surecell solution 1' or 'surecell certificate 1'"
POSITION = "a position (four foundations ; cells ; columns)"
MOVE = "a move such as '7. TH from column 3 to cell 1'"

MALFORMED = [
    (b"", f"line 1: {FORMS} is missing"),
    (b"# Nothing yet\n\n", f"line 2: {FORMS} is missing"),
    (b"x" * 99, f"line 1: expected {FORMS}, found '{'x' * 40}'"),
    (b"\x1b[2J\xff\x00", f"line 1: expected {FORMS}, found '\\x1b[2J\ufffd\\x00'"),
    (b"surecell solution " + b"9" * 99, f"line 1: this checker reads version 1, not '{'9' * 40}'"),
    (b"surecell solution 1\n", "line 1: the 'rules' line is missing"),
    (b"surecell solution 1\nrules " + b"x" * 99, f"line 2: there is no rule '{'x' * 40}'"),
    (b"surecell solution 1\nrulescolumns=8", "line 2: expected the 'rules' line, found 'rulescolumns=8'"),
    (SOLUTION.replace(b"deal 1", b"deal -1"), "line 3: expected a deal from 1 to 8589934591, found '-1'"),
    (SOLUTION.replace(b"deal 1", b"blind all"), "line 3: expected the 'start' line, found 'blind all'"),
    (SOLUTION.replace(b"JD", b"\x1b[8m", 1), "line 4: expected a card, found '\\x1b[8m'"),
    (SOLUTION_HEADER + b"1. 6S to home", f"line 5: expected {MOVE}, found '1. 6S to home'"),
    (SOLUTION_HEADER + b"1. from cell 1 to home", f"line 5: expected {MOVE}, found '1. from cell 1 to home'"),
    (
        SOLUTION_HEADER + b"1. 6S from cell 1 to home!",
        f"line 5: expected {MOVE}, found '1. 6S from cell 1 to home!'",
    ),
    (SOLUTION_HEADER + b"1. 6X from cell 1 to home", "line 5: expected a card, found '6X'"),
    (TEXT_HEADER + b"0 0 0 0 ; KS", f"line 5: expected {POSITION}, found '0 0 0 0 ; KS'"),
    (TEXT_HEADER + b"0 0 0;;;;", f"line 5: expected {POSITION}, found '0 0 0;;;;'"),
    (TEXT_HEADER + b"0 0 0 0 0;;;;", f"line 5: expected {POSITION}, found '0 0 0 0 0;;;;'"),
    (TEXT_HEADER + b"0 0 0 -1;;;;", "line 5: expected a foundation from 0 to 13, found '-1'"),
    (TEXT_HEADER + "0 0 0 \u0663;;;;".encode(), "line 5: expected a foundation from 0 to 13, found '\u0663'"),
    (TEXT_HEADER + b"0 0 0 0;10H;;;", "line 5: expected a card, found '10H'"),
    (TEXT_HEADER + b"0 0 0 0;;-;;", "line 5: expected a card, found '-'"),
    (TEXT_HEADER + b"#" * 4096 + b"\n", "line 5: longer than 4096 bytes"),
]


@pytest.mark.parametrize(("data", "message"), MALFORMED, ids=range(len(MALFORMED)))
def test_the_error_names_the_line_and_the_cause(data, message):
    with pytest.raises(reading.UnreadableError) as raised:
        judge(data)
    assert str(raised.value) == message


@pytest.mark.timeout(300)
def test_a_line_without_an_end_is_not_read_to_its_end():
    stream = io.BytesIO(bytes(1_000_000))
    with pytest.raises(reading.UnreadableError, match="line 1: longer than"):
        verdict.judge(stream)
    assert stream.tell() == 4097


def test_a_text_certificate_has_a_greatest_size(monkeypatch):
    members = judge(TEXT).size
    monkeypatch.setattr(reading, "MOST_MEMBERS", members)
    assert judge(TEXT).valid
    with pytest.raises(
        reading.UnreadableError, match=f"^line {members + 5}: .* at most {members} positions$"
    ):
        judge(TEXT + TEXT.splitlines()[-1])


@pytest.mark.parametrize("data", [SOLUTION, TEXT], ids=["solution", "certificate"])
def test_what_an_editor_does_to_a_file_changes_nothing(data):
    for saved in (
        b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        data.replace(b" ", b" \t").replace(b"\n", b" \n\n  "),
        data.replace(b"\n", b"\n  # caf\xe9\n"),
        data.replace(b" ; ", b";").rstrip(),
        b"#" * 4095 + b"\n" + data,
    ):
        assert judge(saved)[1:] == judge(data)[1:]
        assert judge(saved).valid


SCRAPS = [
    b"",
    b" ",
    b"\n",
    b";",
    b"-",
    b"#",
    b"0",
    b"13",
    b"9" * 30,
    b"Kr",
    b"AS",
    b"home",
    b"{}",
    b"\x1b[2J",
]


def damaged(chance, data):
    for _ in range(chance.choice([1, 1, 2, 5])):
        parts = re.split(chance.choice([b"(\n)", b"([ \n=])", b"(?s)(.)"]), data)
        one, other = chance.randrange(len(parts)), chance.randrange(len(parts))
        parts[one] = chance.choice([chance.choice(SCRAPS), chance.randbytes(1), parts[other]])
        data = b"".join(parts)
    return data


def outcome(data, engine):
    try:
        said = judge(data, engine)
    except reading.UnreadableError as error:
        assert re.match("(line|byte) [0-9]+: ", str(error))
        return "unreadable", str(error)
    return ("valid", " ".join(said.header.start.split())) if said.valid else ("invalid", said.reason)


@pytest.mark.parametrize("tries", [120, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("data", [SOLUTION, TEXT, BINARY], ids=["solution", "text", "binary"])
def test_fuzzed_files_end_in_a_verdict_or_one_line_and_alike_at_both_speeds(data, tries, engine):
    chance, kinds = Random(1), set()
    for _ in range(tries):
        fuzzed = damaged(chance, data)
        if data is BINARY:  # Or else the checksum would stop nearly all of them.
            fuzzed = fuzzed[:-4] + zlib.crc32(fuzzed[:-4]).to_bytes(4, "little")
        kind, words = outcome(fuzzed, engine)
        assert words.isprintable() and len(words) < 400
        assert engine is PLAIN or (kind, words) == outcome(fuzzed, PLAIN)
        kinds.add(kind)
    assert kinds == {"valid", "invalid", "unreadable"}


@pytest.mark.parametrize("data", [SOLUTION, TEXT, BINARY], ids=["solution", "text", "binary"])
def test_the_commands_exit_2_with_one_line_for_what_they_cannot_parse(cli, data):
    chance, statuses = Random(2), set()
    for _ in range(40):
        ran = cli("verify" if data is SOLUTION else "check", "-", stdin=damaged(chance, data))
        said = ran.err if ran.status == 2 else ran.out
        assert said == ran.out + ran.err and said.replace("\n", "").isprintable()
        assert ran.status != 2 or said.count("\n") == 1
        statuses.add(ran.status)
    assert {2} <= statuses <= {0, 1, 2}


@pytest.mark.parametrize(("filler", "most"), [(b"\n", 4), (b"#" * 31 + b"\n", 2)])
def test_comments_and_blank_lines_may_not_go_on_for_ever(monkeypatch, filler, most):
    assert reading.MOST_SKIPPED == 16 << 20
    monkeypatch.setattr(reading, "MOST_SKIPPED", 64)
    assert judge(SOLUTION.replace(b"\n", b"\n" + filler * most)).valid
    with pytest.raises(reading.UnreadableError, match=f"line {most + 1}: too many blank lines and comments"):
        judge(filler * (most + 1) + SOLUTION)
    monkeypatch.setattr(reading, "MOST_SKIPPED", 63)
    with pytest.raises(reading.UnreadableError, match=f"line {most}: too many"):
        judge(filler * most + SOLUTION)
