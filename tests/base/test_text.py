"""Short files of cards and moves, as editors and shells save them."""

from pathlib import Path

import pytest

from surecell import InputError, deal, read_board, read_deals, verify, write_board
from surecell.base.text import decoded
from surecell.puzzles.finding import read_level

BOARD = write_board(deal(24))
SIGNS = BOARD.translate(str.maketrans("CDHS", "♣♦♥♠"))
UNICODE = ["utf-8", "utf-8-sig", *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be"))]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_comes_out_as_it_went_in(encoding):
    for text in (BOARD, SIGNS, "3a", "1\r\n", "# Café ゲーム\n", "\x1b[31mKH\x1b[0m", "1 🂡 🂲\n" * 9, ""):
        assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("title", [*(f"Café {n}".encode("cp1252") for n in "“\u2013€"), b"# \x81\xff"])
@pytest.mark.parametrize("board", [BOARD, SIGNS])
def test_other_bytes_in_a_title_leave_the_cards_alone(title, board):
    assert read_board(title + b"\r\n" + board.encode()) == deal(24)


def test_a_level_whose_signs_would_be_lost_is_refused():
    assert read_level("pegs", "..\n·×".encode("utf-16")) == "..\n·×\n"
    with pytest.raises(InputError, match="line 2: this is not UTF-8"):
        read_level("pegs", "..\n·×".encode("cp1252"))


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_board, BOARD.replace(" ", "é", 1)),
        (read_board, "Foundations: C\u2013K D\u2013K H\u2013K S\u2013Q\n: KS\n" + ":\n" * 7),
        (read_deals, "\u20131\n5\n"),
        (verify, "4h\xa07a\xa07b\n#24\n4h"),
    ],
)
def test_another_byte_among_cards_moves_or_deals_is_named(read, text):
    with pytest.raises(InputError, match=r"line 1: '.*' \(which is not UTF-8\) is not a"):
        read(text.encode("cp1252"))


PICTURES = [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"\0\0\0\x18ftypheic\0\0\0\0"]


@pytest.mark.parametrize(
    "command",
    [
        "solve",
        "check",
        "puzzle check theseus",
        "show 1 --after",
        "verify --deal 1",
        "replay --deal 1",
        "verify 1a --board",
        "sweep --deals-from",
        "fc-solve",
        "fc-solve --read-from-file",
        "puzzle solve theseus",
        "puzzle verify theseus",
    ],
)
def test_a_picture_is_called_that_whatever_its_size(cli, command):
    for head, size in zip(PICTURES, (100, 2_000_000, 100), strict=True):
        Path("shot").write_bytes(head + b"\x9c\xe7AH" * (size // 4))
        ran = cli(*command.split(), "shot")
        assert ran.status > 1 and "shot: this is a picture or another binary file" in ran.err + ran.out


def test_utf_16_with_a_stray_byte_at_its_end_is_no_crash():
    assert decoded("3a".encode("utf-16") + b"\n") == "3a\ufffd"
