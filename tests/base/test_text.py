"""Short files of cards and moves, as editors and shells save them."""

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


@pytest.mark.parametrize("empty", "\u2013\u2014·")
def test_a_board_may_have_the_dashes_of_windows_1252(empty):
    text = f"Foundations: C\u2013K D\u2013K H\u2013J S\u2013K\nFreecells:\xa0{empty} KH\n:\xa0QH\n:\n"
    assert str(read_board(text.encode("cp1252"))) == "13 13 11 13 ; - KH ; QH ;"


def test_a_dash_of_windows_1252_is_part_of_a_deal_or_a_move():
    assert read_deals("\u20131\n5\u20137\n".encode("cp1252")) == [range(-1, 0), range(5, 8)]
    report = verify("#\u20131\n1\u2013a 2\u2013a\n".encode("cp1252"))
    assert (report.game.deal, report.move) == (-1, 2)
    assert (
        verify("#24\nMove a card from stack 2 to freecell 9".replace(" ", "\xa0").encode("cp1252")).move == 1
    )


def test_no_other_byte_is_passed_over_among_cards():
    with pytest.raises(InputError, match="line 1: '4C\ufffd2C' is not a card"):
        read_board(BOARD.replace(" ", "é", 1).encode("cp1252"))


def test_utf_16_with_a_stray_byte_at_its_end_is_no_crash():
    assert decoded("3a".encode("utf-16") + b"\n") == "3a\ufffd"
