"""Short files of cards and moves, as editors and shells save them."""

import pytest

from surecell import InputError, deal, read_board, verify, write_board
from surecell.base.text import decoded
from surecell.puzzles.finding import read_level

BOARD = write_board(deal(24))
SIGNS = BOARD.translate(str.maketrans("CDHS", "♣♦♥♠"))
UNICODE = ["utf-8", "utf-8-sig", *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be"))]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_comes_out_as_it_went_in(encoding):
    for text in (BOARD, SIGNS, "3a", "1\r\n", "# Café ゲーム\n", "\x1b[31mKH\x1b[0m", "1 🂡 🂲\n" * 9, ""):
        assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "title", [*(f"Café {n}".encode("cp1252") for n in "“\u2013€"), b"# \x81\xff", b"# \0 \x9d"]
)
@pytest.mark.parametrize("board", [BOARD, SIGNS])
def test_other_bytes_in_a_title_leave_the_cards_alone(title, board):
    assert read_board(title + b"\r\n" + board.encode()) == deal(24)


def test_moves_may_have_the_blanks_and_the_title_of_windows_1252():
    text = "#24 Müller\n4h\xa07a\xa07b\xa012\n"
    assert verify(text.encode("cp1252")) == verify(text.encode())
    assert verify(text.encode()).move == 4


def test_a_level_whose_signs_would_be_lost_is_refused():
    assert read_level("pegs", "..\n·×".encode("utf-16")) == "..\n·×\n"
    with pytest.raises(InputError, match="line 2: this is not UTF-8"):
        read_level("pegs", "..\n·×".encode("cp1252"))
