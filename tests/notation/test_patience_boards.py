"""Boards of the patiences: as other programs write them, as we do, and under the wrong rules."""

import json
import random
import re
from dataclasses import replace
from itertools import zip_longest

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from support.patiences import CLASSICS, FAMILY, basic_rules, endgame
from surecell import PATIENCES, InputError, PatiencePosition, Rules, deal, read_board, write_board
from surecell.notation.boards.reading import board_in
from surecell.spec.patience import foundation_cards

KLONDIKE, GYPSY, YUKON, SIMON = (PATIENCES[name] for name in ("klondike", "gypsy", "yukon", "simple_simon"))
KATZENSCHWANZ, TWO_DECKS = PATIENCES["der_katzenschwanz"], FAMILY["two_decks"]
KING_FIRST = next(number for number in range(1, 99) if not deal(number, KATZENSCHWANZ).columns[0])


def by_pysol(name, number, capsys, tens_as_t=True):
    """It prints Die Schlange's foundations, and returns the rest."""
    game = PysolGame(name.replace("schwanz", "schwantz"), number, RandomBase.DEALS_MS)
    text = game.calc_layout_string(CardRenderer(tens_as_t))
    return capsys.readouterr().out + text


def names(position, face_down):
    return [
        [face_down(str(card)) if row < hidden else str(card) for row, card in enumerate(column)]
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]


def by_solvitaire(position):
    """Each pile from the bottom up, the stock too. A small suit is face down."""
    home = [card for number in range(len(position.home)) for card in foundation_cards(position, number)]
    board = {
        "tableau piles": names(position, lambda name: name[0] + name[1].lower()),
        "stock": list(map(str, position.stock[::-1])),
        "waste": list(map(str, position.waste)),
        "cells": [str(card or "") for card in position.cells],
        "foundations": list(map(str, home)),
    }
    return json.dumps({key: value for key, value in board.items() if value}).replace('"T', '"10')


def in_rows(position, separator=None):
    head = [line for line in write_board(position).splitlines() if re.match(r"\w[a-z ]+:", line)]
    rows = zip_longest(*names(position, "<{}>".format), fillvalue="")
    rows = [[str(number + 1) for number in range(len(position.columns))], *rows]
    lines = [separator.join(row) if separator else "".join(f"{name:^5}" for name in row) for row in rows]
    return "\n".join(head + lines)


def unmarked(text):
    return re.sub("[<>]", "", text)


@pytest.mark.parametrize("name", CLASSICS)
def test_the_deals_of_pysol_cards_are_read(name, capsys):
    for number in (1, 2, 24, KING_FIRST):
        text, rules = by_pysol(name, number, capsys, tens_as_t=number % 2), PATIENCES[name]
        for form in (text, text + "\n\n", text.strip(), f"Deal {number}\n\n{text.lower()}"):
            assert read_board(form, rules) == deal(number, rules)


def test_die_schlange_without_its_foundations_says_that_the_aces_are_home(capsys):
    rules = PATIENCES["die_schlange"]
    reading = board_in(by_pysol("die_schlange", 1, capsys).partition("\n")[2], rules, columns_fixed=True)
    assert reading.position == deal(1, rules)
    assert "home up to AC AD AH AS AC AD AH AS" in reading.note


@pytest.mark.parametrize("name", ["klondike", "gypsy", "yukon", "der_katzenschwanz"])
def test_we_write_a_deal_as_pysol_cards_does(name, capsys):
    assert write_board(deal(1, PATIENCES[name])) == by_pysol(name, 1, capsys)


@pytest.mark.parametrize("form", [write_board, str, by_solvitaire, in_rows, lambda p: in_rows(p, ",")])
@pytest.mark.parametrize("name", FAMILY)
def test_a_game_is_read_back_as_it_goes(name, form):
    rules, rng = FAMILY[name], random.Random(1)
    later = [endgame(rules, cards_out * rules.decks, rng) for cards_out in (45, 30)]
    if not any(deal(1, rules).hidden):
        later = [replace(position, hidden=()) for position in later]
    for position in (deal(KING_FIRST, rules), *later):
        assert read_board(form(position), rules) == position


def test_any_position_under_any_rules_is_read_back():
    rng = random.Random(1)
    for _ in range(100):
        rules = rng.choice([basic_rules(rng), rng.choice(list(FAMILY.values()))])
        position = endgame(rules, rng.choice([0, 3, 20, 52 * rules.decks]), rng)
        for text in (write_board(position), write_board(position, marked=True), str(position)):
            assert read_board(text, rules) == position, text


@pytest.mark.parametrize("length", [50, 52, 104])
def test_a_column_may_be_very_long(length):
    cards = [card for column in deal(1, KATZENSCHWANZ).columns for card in column]
    columns = [[], cards[:length], *(cards[length + first :: 7] for first in range(7))]
    position = PatiencePosition((0,) * 8, (None,) * 8, columns)
    assert read_board(write_board(position), KATZENSCHWANZ) == position


def test_the_order_of_a_stock_is_never_guessed():
    start = deal(1, KLONDIKE)
    talon, columns = write_board(start).split("\n", 1)
    forwards, backwards = talon.split()[1:], talon.split()[:0:-1]
    assert read_board(f"Stock (next first): {' '.join(forwards)}\n{columns}", KLONDIKE) == start
    assert read_board(f"{columns}stock (next last) {' '.join(backwards)}", KLONDIKE) == start
    with pytest.raises(InputError, match=r"line 1: a stock may be listed from either end.*4H.*6H"):
        read_board(f"Stock: {' '.join(forwards)}\n{columns}", KLONDIKE)
    with pytest.raises(InputError, match="either end"):
        read_board(by_solvitaire(start).replace("tableau piles", "columns"), KLONDIKE)
    assert "4H is next in the stock" in board_in(by_solvitaire(start), KLONDIKE, columns_fixed=True).note


@pytest.mark.parametrize("rules", [KLONDIKE, GYPSY, YUKON])
def test_face_down_cards_are_never_guessed(rules):
    start = deal(1, rules)
    text, face_up = unmarked(write_board(start)), replace(start, hidden=())
    for form in (text, by_solvitaire(face_up)):
        with pytest.raises(InputError, match="deals cards face down, but the board marks none"):
            read_board(form, rules)
    assert read_board(f"Face down: {' '.join(map(str, start.hidden))}\n{text}", rules) == start
    assert read_board(f"Face down: none\n{text}", rules) == face_up
    assert read_board(write_board(face_up), rules) == read_board(str(face_up), rules) == face_up


def test_an_ending_without_marks_says_that_it_was_taken_as_face_up():
    text = "Talon: KC\nFoundations: C-Q D-K H-J S-Q\nKS QH\nKH\n" + ":\n" * 5
    assert "no card is face down" in board_in(text, KLONDIKE, columns_fixed=True).note


def test_small_letters_are_no_mark_where_nothing_is_dealt_face_down():
    for rules in (SIMON, TWO_DECKS, FAMILY["worry_back"]):
        assert read_board(by_solvitaire(deal(1, rules)).lower(), rules) == deal(1, rules)


FLAGS = {name: f"--game {name}" for name in CLASSICS} | {"two_decks": "--decks 2"}


@pytest.mark.parametrize("form", [write_board, str, by_solvitaire, in_rows])
@pytest.mark.parametrize("name", FLAGS)
def test_freecell_refuses_a_patiences_deal_and_names_the_flag(name, form):
    for rules in (None, Rules(), FAMILY["worry_back"]):
        with pytest.raises(InputError, match=FLAGS[name]):
            read_board(form(deal(KING_FIRST, FAMILY[name])), rules)


def test_simple_simon_without_marks_does_not_pass_for_freecell(capsys):
    rows = "\n".join(in_rows(deal(1, SIMON)).splitlines()[-8:])
    assert read_board(rows, SIMON) == deal(1, SIMON)
    for text in (rows, by_pysol("simple_simon", 1, capsys)):
        with pytest.raises(InputError, match="--game simple_simon"):
            read_board(text)
    assert read_board(write_board(deal(1, SIMON)), Rules(10)).columns == deal(1, SIMON).columns


def test_a_mark_alone_does_not_make_a_deal_of_freecell_another_games():
    assert read_board(write_board(deal(1, Rules(7))).replace("JD", "<JD>")) == deal(1, Rules(7))


KLONDIKE_BOARD = write_board(deal(1, KLONDIKE))


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        (KLONDIKE_BOARD, YUKON, "has a stock, but the rules have none; give --game klondike"),
        (KLONDIKE_BOARD, GYPSY, "one deck, but the rules have two; give --game klondike"),
        (write_board(deal(1, YUKON)), KLONDIKE, "give --game yukon"),
        (write_board(deal(1, GYPSY)), TWO_DECKS, "give --game gypsy"),
        (write_board(deal(KING_FIRST, KATZENSCHWANZ))[1:], TWO_DECKS, "give --game der_katzenschwanz"),
        (write_board(deal(1)), TWO_DECKS, "one deck, but the rules have two"),
        (write_board(deal(1)), SIMON, "not 10 columns"),
        (write_board(deal(1, TWO_DECKS)).replace("3D", "3H", 1), TWO_DECKS, "3H 3 times .*3D missing"),
        (KLONDIKE_BOARD.replace("Talon: ", ""), KLONDIKE, "8 columns.*'Talon:' before the stock"),
        (KLONDIKE_BOARD.replace("4H", "4X"), KLONDIKE, "line 1: '4X' is not a card"),
        (KLONDIKE_BOARD.replace("AC", "\nTalon: AC"), KLONDIKE, "line 2: the stock is given twice"),
        (
            KLONDIKE_BOARD.replace("<5D>", "5D"),
            KLONDIKE,
            "column 3: 9S is marked .* on a card that is face up",
        ),
        (KLONDIKE_BOARD.replace("TS", "<TS>"), KLONDIKE, "column 2: TS is marked .* always face up"),
        ("Face down: 0 1\n" + KLONDIKE_BOARD, KLONDIKE, "2 counts, but there are 7 columns"),
        ("Face down: none\n" + KLONDIKE_BOARD, KLONDIKE, "differs from the marks"),
        ("Face down: some\n" + KLONDIKE_BOARD, KLONDIKE, "line 1: after 'Face down:'"),
        (str(deal(1, KLONDIKE)).rstrip("|"), KLONDIKE, "ends in . the stock . the waste"),
        ("Founds: C-K D-K H-K S-Q\nKS\n" + ":\n" * 9, SIMON, "only whole suits go home"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_a_board_that_does_not_fit_is_refused_with_the_cause(text, rules, message):
    with pytest.raises(InputError, match=message):
        read_board(text, rules)


def test_lines_that_are_as_well_rows_as_columns_are_refused():
    cards = iter(card for column in deal(1, SIMON).columns for card in column)
    lines = [[next(cards) for _ in range(length)] for length in (10, 8, 7, 6, 6, 5, 4, 3, 2, 1)]
    text = "\n".join(" ".join(map(str, line)) for line in lines)
    with pytest.raises(InputError, match=r"two readings.*--read-as columns.*--read-as rows"):
        read_board(text, SIMON)
    assert read_board(text, SIMON, read_as="columns").columns[0] == tuple(lines[0])
    assert read_board(text, SIMON, read_as="rows").columns[0] == tuple(line[0] for line in lines)
