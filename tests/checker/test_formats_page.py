"""The examples in docs/formats.md."""

import re
from pathlib import Path

from support import patience_files
from support.binary_certificates import header_of, sealed
from support.checker_runs import judge
from support.lengths import judge_length

FORMATS = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
PAGE, PATIENCES_PAGE = FORMATS.split("\n## Files of the patiences\n")
SOLUTION, CERTIFICATE, LENGTH = (block.encode() for block in re.findall("(?s)```text\n(.*?)```", PAGE))


def test_the_solution_is_valid():
    assert judge(SOLUTION)[1:3] == (True, 6)


def test_the_certificate_is_valid_in_both_forms(engine):
    steps = [int(step, 16) for step in re.findall("`0x(....)`", PAGE)]
    for data in (CERTIFICATE, sealed(header_of(CERTIFICATE), steps)):
        assert judge(data, engine)[1:3] == (True, 5)


def test_without_its_last_line_it_is_refused_in_the_words_shown(engine):
    said = judge(b"".join(CERTIFICATE.splitlines(keepends=True)[:-1]), engine)
    assert f"\n    {said.reason}\n" in PAGE


def test_the_certificate_about_length_is_valid_and_needs_its_last_line(engine):
    assert judge_length(LENGTH, engine, at_least=8)[1:3] == (True, 2)
    assert not judge_length(b"".join(LENGTH.splitlines(keepends=True)[:-1]), engine).valid


WON, LOST = (block.encode() for block in re.findall("(?s)```text\n(.*?)```", PATIENCES_PAGE))


def test_the_examples_of_the_patiences(engine):
    assert patience_files.judge(WON)[1:3] == (True, 9)
    steps = [int(step, 16) for step in re.findall("`0x(.{8})`", PATIENCES_PAGE)]
    for data in (LOST, patience_files.sealed(header_of(LOST), steps)):
        assert patience_files.judge(data, engine)[1:3] == (True, 2)
    said = patience_files.judge(b"".join(LOST.splitlines(keepends=True)[:-1]), engine)
    assert f"\n    {said.reason}\n" in PATIENCES_PAGE
