"""Pipes and gzip files cost what is read of them, up to a limit."""

import gzip
import io
import random
from pathlib import Path

import pytest

from surecell import InputError, check, verify
from surecell.base import memory
from surecell.base.rereading import rereadable

TESTS = Path(__file__).parents[1]
BINARY, TEXT = ((TESTS / f"samples/{form}-1.cert").read_bytes() for form in ("binary", "text"))
SOLUTION = (TESTS / "samples/solution-1.txt").read_bytes()


class Pipe(io.RawIOBase):
    """`head`, and then `tail` again and again."""

    name = "<stdin>"

    def __init__(self, head, tail=b""):
        self.left, self.tail, self.taken = head, tail, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.left = self.left or self.tail * 999
        part, self.left = self.left[: len(buffer)], self.left[len(buffer) :]
        buffer[: len(part)] = part
        self.taken += len(part)
        assert self.taken < 80 << 20, "nothing stops the reading"
        return len(part)


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize("carried", [bytes, Pipe])
def test_evidence_may_be_packed_or_piped_or_both(packed, carried):
    assert check(carried(packed(BINARY)), plain=True) == check(BINARY, plain=True)
    assert check(carried(packed(TEXT))).verdict == verify(carried(packed(SOLUTION))).verdict == "valid"
    with pytest.raises(InputError, match="this is a certificate; give it to 'check'"):
        verify(carried(packed(BINARY)))


def test_a_sweeps_own_certificate_opens():
    path = TESTS / "sweep/sample-1/evidence/0000/4983.cert.gz"
    with rereadable(path) as stream:
        assert stream.read() == gzip.decompress(path.read_bytes())


def test_a_copy_seeks_as_a_file_does():
    data = random.Random(1).randbytes(3 << 20)
    with rereadable(Pipe(data)) as stream:
        for at in (2 << 20, 5, len(data) - 3, len(data) + 9, 0):
            assert (stream.seek(at), stream.read(99_999)) == (at, data[at : at + 99_999])
        assert stream.seek(0, io.SEEK_END) == len(data)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:40] + b"?" + data[41:]])
def test_a_damaged_gzip_file_is_unreadable(damage):
    with pytest.raises(InputError, match="gzip file is damaged or cut short"):
        check(damage(gzip.compress(TEXT)))


def test_a_gzip_file_may_not_outgrow_itself():
    header = BINARY.partition(b"positions")[0] + b"positions 500000000\n"
    forged = Pipe(gzip.compress(header), gzip.compress(bytes(1 << 20)))
    with pytest.raises(InputError, match="unpacks to over"):
        check(forged, plain=True)
    assert forged.taken < 1 << 18


def test_a_gzip_file_may_not_have_many_more_lines_than_bytes():
    packed = gzip.compress(random.Random(1).randbytes(50_000) + b"\n" * 2_000_000)
    with rereadable(packed) as stream, pytest.raises(InputError, match="too many lines for its size"):
        stream.read()


def test_a_copy_ends_at_its_limit():
    with (
        pytest.raises(InputError, match="at most 1,000 bytes"),
        rereadable(Pipe(b"", b"y\n"), 1000) as stream,
    ):
        stream.read()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve -", "too large for a board"),
        ("solve 1 --after -", "too large for a solution"),
        ("fc-solve", "too large for a board"),
        ("verify -", "too large for a solution"),
        ("replay -", "too large for a solution"),
        ("coq - --no-run -o a.v", "too large for a solution"),
        ("check -", "line 1: expected"),
        ("puzzle solve theseus -", "too large for a level"),
        ("puzzle verify theseus -", "too large for a solution"),
        ("puzzle check theseus -", "line 1: expected"),
    ],
)
def test_every_command_refuses_a_pipe_without_end(cli, command, cause):
    ran = cli(*command.split(), stdin=io.BufferedReader(Pipe(b"", b"y" * 63 + b"\n")))
    assert ran.status == (255 if command == "fc-solve" else 2)
    assert ran.err.count("standard input: ") == 1 and cause in ran.err


def test_a_certificate_is_read_no_further_than_it_says_it_goes():
    pipe = Pipe(BINARY, b"y\n")
    with pytest.raises(InputError, match="but more follow"):
        check(pipe, plain=True)
    assert pipe.taken < 1 << 18


def test_a_certificate_that_does_not_fit_in_memory_is_unknown(cli, monkeypatch):
    monkeypatch.setattr(memory, "free", lambda: 1 << 20)
    ran = cli("check", "--plain", TESTS.parent / "certificates/11982.cert")
    assert (ran.status, ran.out) == (3, "") and "memory ran out" in ran.err
    assert cli("check", "--plain", TESTS / "samples/binary-1.cert").status == 0
