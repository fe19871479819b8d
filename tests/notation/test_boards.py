import json
import re
from itertools import zip_longest
from pathlib import Path

import pytest

from support.plays import mid_games
from surecell import PRESETS, InputError, Position, Rules, deal, read_board, write_board
from surecell.game.games import numbered_game
from surecell.notation.boards.reading import LARGEST_BOARD
from surecell.notation.writing.fc_solve import Style, position_text
from surecell.spec.rules import DECK

DEAL = deal(1)
COLUMNS = write_board(DEAL)
MID_GAMES = list(mid_games())


def rows_of(position, between=" ", hole="  "):
    rows = zip_longest(*position.columns)
    return "".join(between.join(str(card or hole) for card in row).rstrip() + "\n" for row in rows)


def header_of(position):
    return "".join(line for line in write_board(position).splitlines(True) if line[0] == "F")


def with_lengths(*lengths):
    cards = iter(reversed(DECK))
    return Position((0,) * 4, (None,) * 4, tuple(tuple(next(cards) for _ in range(n)) for n in lengths))


def bare(position):
    return header_of(position) + "".join(" ".join(map(str, column)) + "\n" for column in position.columns)


def with_symbols(text):
    return text.translate(str.maketrans("CDHS", "♣♦♥♠"))


DRESSINGS = {
    "tens": lambda text: text.replace("T", "10"),
    "lower case": str.lower,
    "symbols": with_symbols,
    "emoji": lambda text: re.sub("([♣♦♥♠])", "\\1\ufe0f", with_symbols(text)),
    "symbol first": lambda text: re.sub(r"(\w)([♣♦♥♠])", r"\2\1", with_symbols(text)),
    "commas": lambda text: text.replace(" ", ","),
    "commas and blanks": lambda text: text.replace(" ", ", "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "quoted": lambda text: re.sub(r"(\w\w)", r'"\1"', text).replace(" ", ";"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "comments": lambda text: "# from a forum\n" + text.replace("\n", "  # a line\n// more\n"),
    "title": lambda text: f"FreeCell game 1, as posted\n==========\n\n{text}\nAny help is welcome.\n",
    "fenced": lambda text: f"```\n{text}```\n",
    "indented": lambda text: re.sub("(?m)^", "    ", text),
    "double spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: with_symbols(text).encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "coloured": lambda text: re.sub(r"(\w[DH])", "\x1b[31m\\1\x1b[0m", text),
    "face down": lambda text: text.replace("JD", "<JD>"),
}


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("text", [COLUMNS, rows_of(DEAL)], ids=["columns", "rows"])
def test_a_deal_is_read_however_it_is_dressed(text, dressing):
    assert read_board(DRESSINGS[dressing](text)) == DEAL


@pytest.mark.parametrize(
    "text",
    [
        "1  2  3  4  5  6  7  8\n" + rows_of(DEAL),
        rows_of(DEAL) + "-- " * 8,
        "a b c d ♣ ♦ ♥ ♠\n\n" + rows_of(DEAL).replace("T", "10"),
        "1 2 3 4 5 6 7 8\n" + rows_of(DEAL).replace("T", "10"),
        rows_of(DEAL).replace("\n", " "),
        "".join(f"Column {n}: {line}" for n, line in enumerate(COLUMNS.splitlines(True), 1)),
        json.dumps({"tableau piles": [[str(c).replace("T", "10") for c in pile] for pile in DEAL.columns]}),
    ],
)
def test_other_forms_of_a_deal(text):
    assert read_board(text) == DEAL


def as_json(position):
    tops = [f"{'0A23456789TJQK'[rank]}{'CDHS'[suit]}" for suit, rank in enumerate(position.home) if rank]
    piles = [list(map(str, column)) for column in position.columns]
    return json.dumps(
        {"tableau piles": piles, "cells": [str(c or "") for c in position.cells], "foundations": tops}
    )


MID_GAME_FORMS = {
    "ours": write_board,
    "position line": str,
    "json": as_json,
    "fenced json": lambda position: f"// saved\n```json\n{as_json(position)}\n```\n",
    "fc-solve's display": lambda position: position_text(position, Style()),
    "fc-solve's columns": lambda position: position_text(position, Style(by_columns=True)),
    "rows under numbers": lambda p: header_of(p) + "1  2  3  4  5  6  7  8\n" + rows_of(p),
    "rows with marks for holes": lambda p: header_of(p) + "-- " * 8 + "\n" + rows_of(p, hole=".."),
    "a spreadsheet": lambda p: header_of(p) + "1,2,3,4,5,6,7,8\n" + rows_of(p, ",", ""),
}


@pytest.mark.parametrize("form", MID_GAME_FORMS)
def test_mid_game_positions_are_read_back(form):
    for position in MID_GAMES:
        assert read_board(MID_GAME_FORMS[form](position)) == position, MID_GAME_FORMS[form](position)


@pytest.mark.parametrize("form", [bare, lambda position: header_of(position) + rows_of(position)])
def test_unmarked_mid_game_positions_are_read_rightly_or_refused(form):
    refused = 0
    for position in MID_GAMES:
        try:
            assert read_board(form(position)) == position, form(position)
        except InputError:
            refused += 1
    assert refused < len(MID_GAMES) / 10


@pytest.mark.parametrize("name", PRESETS)
def test_each_variants_deal_is_read_by_columns_and_by_rows(name):
    game = numbered_game(7, layout=name)
    assert read_board(write_board(game.start), game.rules) == game.start
    assert read_board(header_of(game.start) + rows_of(game.start), game.rules) == game.start


@pytest.mark.parametrize("columns", [5, 6, 7, 9, 10, 12])
def test_a_fresh_deal_shows_its_own_number_of_columns(columns):
    start = deal(1, Rules(columns))
    assert read_board(write_board(start)) == read_board(rows_of(start)) == start


def test_seven_columns_are_not_taken_for_rows_of_eight():
    with pytest.raises(InputError, match="has 7 columns, but the rules have 8"):
        read_board(write_board(deal(1, Rules(7))), Rules())


@pytest.mark.parametrize("lengths", [(4,) * 13, (8, 8, 7, 7, 7, 5, 5, 5)])
def test_a_tie_is_refused_and_colons_settle_it(lengths):
    position = with_lengths(*lengths)
    with pytest.raises(InputError, match=r"two readings: column by column .* and row by row"):
        read_board(bare(position))
    assert read_board(write_board(position, marked=True)) == position


def test_what_we_write_is_never_taken_for_rows():
    for position in (with_lengths(8, 8, 7, 7, 7, 5, 5, 5), with_lengths(7, 7, 7, 7, 7, 7, 7, 3)):
        assert read_board(write_board(position)) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COLUMNS.replace("KC", "JD"), r"JD twice \(line 1 and line 2\), KC missing"),
        (COLUMNS.replace("KC", "KX"), "line 2: 'KX' is not a card"),
        (COLUMNS.replace("JD", "11D"), "line 1: '11D' is not a card"),
        (COLUMNS + "ZZ\n", "line 9: 'ZZ' is not a card"),
        (COLUMNS.replace("\n", "\nand then these\n", 1), "line 2: 'and then these' is not a line of cards"),
        (COLUMNS.replace(" KD", "\nKD"), "has 9 columns, but the rules have 8"),
        (COLUMNS * 2, "line 9: a second game begins here"),
        ("Foundations: junk\n" + COLUMNS, "line 1: 'junk' is not a foundation"),
        ("Foundations: H-A\n" + COLUMNS, r"AH twice \(line 1 and line 8\)"),
        ("Freecells: - - - - 6S\n" + COLUMNS.replace(" 6S", ""), "line 1: a card lies beyond the 4 cells"),
        ("-- " * 8 + "\n" + rows_of(DEAL).replace("KC", "  ").rstrip() + " KC", "do not line up"),
        ('{"tableau piles": [["AH",', "line 1: this is not JSON"),
        ('{"tableau piles": [["AH"], [7]]}', "pile 2: expected a list of cards"),
        ('{"a":' * 15000, "not a board"),
        (" " * LARGEST_BOARD + COLUMNS, "too large"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_board_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read_board(text)


def test_the_command_says_which_reading_it_took(cli):
    Path("rows").write_text(rows_of(deal(1, Rules(9))))
    ran = cli("solve", "rows", "--fast", "--json")
    assert ran.err == "Read rows row by row: 9 columns.\n"
    assert ran.json["rules"]["columns"] == 9
    assert cli("solve", "rows", "--game", "freecell").status == 2


@pytest.mark.parametrize("number", [-1, -2])
def test_the_two_fixed_deals_are_printed_and_read_back(cli, number):
    assert read_board(cli("deal", number).out) == deal(number)
