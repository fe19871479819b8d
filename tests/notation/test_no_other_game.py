"""A board, a deck or an address that says which game it is, is never answered as another."""

import re

import pytest

from surecell import (
    PATIENCES,
    PRESETS,
    InputError,
    certify,
    check,
    deal,
    numbered_game,
    read_board,
    write_board,
)
from surecell.spec.rules import DECK

THREES, VEGAS = PATIENCES["klondike_by_threes"], PATIENCES["vegas"]
KLONDIKE_BOARD = write_board(deal(5, VEGAS))


@pytest.mark.parametrize("line", ["Pass 3 of 3", "pass 2", "Passes left: 1", "2 passes used", "Redeals: 2"])
def test_a_line_about_passes_used_is_not_skipped(line):
    with pytest.raises(InputError, match=r"line 1 may say how often .* 'Redeals made: N'"):
        read_board(f"{line}\n{KLONDIKE_BOARD}", VEGAS)


@pytest.mark.parametrize(
    "line", ["3 passes", "Draw 3, 3 passes", "Three-pass Klondike", "Pass 2 of 3", "Pass 2/3"]
)
def test_a_title_with_a_limit_to_the_passes_needs_that_limit(line):
    with pytest.raises(InputError, match="give --passes 3"):
        read_board(f"{line}\n{KLONDIKE_BOARD}", THREES)


@pytest.mark.parametrize(
    "line", ["Passes: 3", "passes=3", "Redeals: 2", "2 redeals", "No redeal", "Passes left: 1"]
)
def test_any_other_limit_to_the_passes_is_not_skipped_where_the_rules_have_none(line):
    with pytest.raises(InputError, match="line 1 may limit the passes"):
        read_board(f"{line}\n{KLONDIKE_BOARD}", THREES)


def test_a_title_may_begin_with_the_number_of_cards_drawn():
    rules = PATIENCES["klondike"]
    with pytest.raises(InputError, match="give --game klondike_by_threes"):
        read_board("3 card draw\n" + write_board(deal(5, rules)), rules)


@pytest.mark.parametrize(
    ("line", "rules"), [("Draw 3, 3 passes", VEGAS), ("Pass 2", THREES), ("Draw: 3", THREES)]
)
def test_a_title_about_passes_that_changes_nothing_is_skipped(line, rules):
    assert read_board(f"{line}\n{KLONDIKE_BOARD}", rules) == deal(5, rules)


@pytest.mark.parametrize("title", ["Baker's Game", "BAKERS GAME #5", "Baker's Game, deal 5"])
def test_a_title_that_names_another_game_needs_that_game(title):
    text = f"{title}\n{write_board(deal(5))}"
    with pytest.raises(InputError, match="give --game bakers_game"):
        read_board(text)
    assert read_board(text, PRESETS["bakers_game"]) == read_board(f"# {text}") == deal(5)


@pytest.mark.parametrize("title", ["FreeCell", "Maria's hard one", "Thirty moves to go"])
def test_other_titles_are_skipped(title):
    assert read_board(f"{title}\n{write_board(deal(5))}") == deal(5)


@pytest.mark.parametrize(
    "name",
    [
        "east_haven",
        "forty_thieves",
        "gargantua",
        "mrs_mop",
        "northwest_territory",
        "raglan",
        "will_o_the_wisp",
    ],
)
def test_a_fresh_board_is_sent_to_its_own_game(name):
    with pytest.raises(InputError) as refusal:
        read_board(write_board(deal(5, PATIENCES[name])))
    assert name in re.findall(r"--game (\w+)", str(refusal.value))


def test_another_games_first_column_is_not_taken_for_more_of_the_stock():
    with pytest.raises(InputError, match="line 2: these cards may be the rest of the pile above"):
        read_board(write_board(deal(5, PATIENCES["gargantua"])), PATIENCES["gypsy"])


def test_an_address_keeps_its_draw():
    address = "greenfelt.net/klondike3?game=5"
    with pytest.raises(InputError, match="give --game klondike_by_threes, or greenfelt:5"):
        numbered_game(address, layout="klondike")
    assert numbered_game(address, layout="vegas").start == numbered_game(address).start


def test_a_freecell_deck_on_one_line_is_in_dealing_order():
    line = " ".join(map(str, DECK))
    assert read_board(line).columns[0] == tuple(DECK[::8])
    for text, layout in ((line.replace(" ", "\n"), "freecell"), (line, "forecell")):
        with pytest.raises(InputError, match="give --dealt-by"):
            read_board(text, PRESETS[layout], layout=layout)


def test_a_file_of_a_game_whose_cards_hide_the_number_is_sent_to_that_game():
    certificate = certify(numbered_game(5, layout="delta_star")).certificate
    assert check(certificate.data, 5).reason.endswith("give --game delta_star")
