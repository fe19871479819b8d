"""The limits that docs/formats.md states, at their very edges, and where a fault is said to be."""

import io
import re
from pathlib import Path

import pytest

from support.checker_runs import judge
from surecell.checker.core import reading
from surecell.checker.core.forms import FREECELL_SETTINGS
from surecell.checker.core.reading import Lines, UnreadableError

ROOT = Path(__file__).parents[2]
BINARY = (ROOT / "tests" / "samples" / "binary-1.cert").read_bytes()


def test_the_limits_are_those_of_the_manual():
    page = (ROOT / "docs" / "formats.md").read_text("utf-8")
    for words in (
        f"| {reading.LONGEST_LINE:,} bytes |",
        f"| {reading.MOST_SKIPPED / 2**20:.9g} MiB,",
        f"| {reading.MOST_MOVES:,};",
        f"| {reading.MOST_MEMBERS:,} |",
        f"0 to {reading.MOST_COST:,} |",
        f"| `columns` | 1 to {FREECELL_SETTINGS['columns'][-1]} |",
        f"| `cells` | 0 to {FREECELL_SETTINGS['cells'][-1]} |",
    ):
        assert words in page


def test_the_longest_line_is_read_and_no_longer_one():
    assert Lines(io.BytesIO(b"x" * 4095 + b"\n")).next() == "x" * 4095
    with pytest.raises(UnreadableError, match="line 1: longer than 4096 bytes"):
        Lines(io.BytesIO(b"x" * 4096 + b"\n")).next()


def test_a_wrong_checksum_is_placed_at_its_first_byte():
    with pytest.raises(UnreadableError, match=re.escape(f"byte {len(BINARY) - 4}: the checksum is wrong")):
        judge(BINARY[:-4] + bytes(4))


def test_a_loss_claims_no_length():
    assert judge(BINARY).header.at_least == 0
