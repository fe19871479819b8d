"""Boards, entered cards, solutions and certificates: none is taken for another game's without a word."""

import base64
import re
from pathlib import Path

import pytest

import surecell
from surecell.game.games import numbered_game
from surecell.judging.evidence import Solution
from surecell.notation.writing.boards import write_board
from surecell.web.replies import addresses, reply

SAMPLES = Path(__file__).parents[1] / "samples"


def board_of(preset, number=5):
    return write_board(numbered_game(number, None, preset).start)


def read(preset, text, way=None):
    return reply({"do": "read", "game": preset, "text": text, "way": way})


def examine(place, file):
    data = file.encode() if isinstance(file, str) else file
    return reply({"do": "examine", "place": place, "name": "f.txt", "data": base64.b64encode(data).decode()})


def win_of(preset, number, notation="surecell"):
    return surecell.solve(numbered_game(number, None, preset), fast=True).solution.text(notation)


@pytest.mark.parametrize("preset", ["freecell", "fan", "klondike", "der_katzenschwanz"])
def test_a_board_is_shown_as_it_was_read(preset):
    said = read(preset, board_of(preset))
    assert addresses.read(said["view"]["place"]).now == numbered_game(5, None, preset).start
    assert said["words"].startswith("Read column by column")


@pytest.mark.parametrize(
    ("picked", "meant"),
    [
        ("freecell", "seahaven_towers"),
        ("freecell", "klondike"),
        ("eight_off", "forecell"),
        ("klondike", "yukon"),
    ],
)
def test_a_board_of_another_game_is_offered_as_that(picked, meant):
    assert meant in [offer["game"] for offer in read(picked, board_of(meant))["offers"]]


def test_a_faulty_board_gets_its_cause_and_no_view():
    said = read("freecell", board_of("freecell").replace("AH", "AS"))
    assert "AS" in said["refused"]
    assert (said["offers"], "view" in said) == ([], False)


def enter(preset, *cards):
    return reply({"do": "enter", "game": preset, "cards": [[*card, False][:3] for card in cards]})


def test_the_cards_left_out_of_an_entered_position_are_home():
    cards = [("column 1", "QH"), ("cell 2", "KS")]
    said = enter("freecell", *cards)
    assert ("view" in said, said["words"]) == (
        False,
        "50 to go. Leave out only cards that are home, as KH cannot be",
    )
    said = enter("freecell", *cards, ("column 1", "KH"))
    assert str(addresses.read(said["view"]["place"]).now) == "13 13 11 12 ; - KS ; QH KH ; ; ; ; ; ; ;"
    assert said["words"] == "The 49 left out are taken to be home."


def test_a_patience_is_entered_with_its_stock_and_face_down_cards():
    cards = [("column 2", "KH", True), ("column 2", "KH"), ("stock", "KS"), ("stock", "QS")]
    now = addresses.read(enter("gypsy", *cards)["view"]["place"]).now
    assert str(now) == "13 13 12 13 13 13 12 11 ; ; ; <KH> KH ; ; ; ; ; ; | KS QS |"


def test_a_loose_reserve_a_hole_and_a_base_rank_are_entered():
    assert enter("king_albert", ("reserve 2", "KS"), ("reserve 2", "KH"))["aside"] == {
        1: "reserve 2 is taken"
    }
    now = addresses.read(enter("golf", ("column 1", "2S"), ("home 1", "3H"))["view"]["place"]).now
    assert (len(now.hole), str(now.hole[-1])) == (51, "3H")
    cards = [(f"column {n}", f"6{suit}") for n, suit in enumerate("CDHS", 1)]
    assert "first card of a foundation" in enter("canfield", *cards)["words"]
    now = addresses.read(enter("canfield", *cards, ("home 1", "7C"))["view"]["place"]).now
    assert (now.base, now.home) == (7, (12,) * 4)


def test_with_blanks_the_foundations_are_entered_too():
    cards = [("column 1", "??"), ("column 1", "QS"), ("waste", "??"), ("waste", "KS")]
    assert enter("klondike", *cards)["words"].startswith("48 to go")
    home = [("home 1", "KC"), ("home 2", "KD"), ("home 3", "JH"), ("home 4", "JS")]
    now = addresses.read(enter("klondike", *cards, *home)["view"]["place"]).now
    assert str(now) == "13 13 11 11 ; ; <??> QS ; ; ; ; ; ; | | ?? KS"


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([("cell 1", "KH"), ("cell 1", "KS")], "cell 1 is taken"),
        ([("cell 1", "KH"), ("column 1", "KH")], "KH is not left to place"),
        ([("home 1", "AH")], "that foundation is for clubs"),
        ([("stock", "AH")], "this game has no stock"),
        ([("column 1", "??")], "only a card that cannot be seen may be left blank"),
    ],
)
def test_a_card_that_cannot_be_entered_is_refused(cards, cause):
    assert enter("freecell", *cards)["aside"] == {len(cards) - 1: cause}


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("[!.]*")), ids=lambda path: path.name)
def test_every_stored_sample_is_valid_and_not_taken_for_the_game_on_the_table(sample):
    said = examine("game=fan&deal=77", sample.read_bytes())
    assert (said["verdict"], said["relation"]) == ("valid", "other")
    assert examine(said["open"], sample.read_bytes())["relation"] == "start"


def test_the_same_cards_under_other_rules_are_another_game():
    said = examine("deal=1", win_of("bakers_game", 1))
    assert (said["verdict"], said["title"], said["relation"]) == ("valid", "Baker's Game, deal 1", "other")


@pytest.mark.slow
def test_a_file_without_rules_is_judged_by_the_tables_and_says_under_which_it_wins():
    said = examine("deal=1", win_of("bakers_game", 1, "fc-solve"))
    assert (said["verdict"], said["title"], said["relation"]) == ("invalid", "FreeCell, deal 1", "start")
    assert said["rival"]["title"] == "Baker's Game, deal 1"
    said = examine("game=eight_off&deal=3", win_of("freecell", 1, "fc-solve"))
    assert (said["verdict"], said["title"], said["relation"]) == ("valid", "FreeCell, deal 1", "other")
    assert "those of FreeCell" in said["notes"][0]
    for preset, title in [("forecell", "ForeCell, deal 24"), ("eight_off", "Eight Off, deal 24")]:
        said = examine("deal=1", win_of(preset, 24, "fc-solve"))
        assert (said["verdict"], said["title"], said["relation"]) == ("valid", title, "other")


def test_bare_moves_are_played_on_the_table_and_open_at_the_first_bad_one():
    said = examine("deal=1", "2a 12")
    assert (said["verdict"], said["move"], said["open"]) == ("invalid", 2, "game=freecell&deal=1&moves=2a")
    assert said["blamed"] == [["column 1", 1, 1], ["column 2", 1, 1]]
    assert (said["bare"], said["relation"]) == (True, "start")
    assert examine("deal=1&moves=1a", "ab bc")["relation"] == "here"


def test_a_file_that_states_its_rules_is_judged_by_them_in_any_encoding():
    header = str(Solution(numbered_game(1, None, "bakers_game"), ()))
    said = examine("deal=1", f"{header}1. 6S from column 1 to home\r\n".encode("utf-16"))
    assert (said["move"], said["title"], said["notes"]) == (1, "Baker's Game, deal 1", [])


def test_a_forged_certificate_is_invalid():
    lines = (SAMPLES / "text-1.cert").read_text().splitlines(keepends=True)
    said = examine("deal=1", "".join(lines[:-1]))
    assert (said["verdict"], ";" in said["finding"], ";" in said["details"]) == ("invalid", False, True)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.cert")), ids=lambda path: path.name)
def test_a_certificate_that_is_cut_off_is_called_incomplete(sample):
    data = sample.read_bytes()
    for length in (40, len(data) * 3 // 4, len(data) - 3, data.rstrip().rfind(b"\n") + 1):
        said = examine("deal=1", data[:length])
        assert "incomplete" in said or "is incomplete" in said["finding"]


def test_each_kind_of_file_goes_to_its_own_dialog():
    slip = board_of("freecell").replace("AH", "AS")
    for board in (slip, slip.replace("KD", "KX"), slip.lower(), board_of("klondike").replace("AH", "AS")):
        assert examine("deal=1", board) == {"board": board}
        assert "refused" in read("freecell", board)
    for solution in (
        "3a 32 7b 3c 2h",
        (SAMPLES / "solution-1.txt").read_text(),
        win_of("freecell", 1, "fc-solve"),
    ):
        assert read("freecell", solution) == {"solution": True}
    assert examine("deal=1", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") == {"binary": True}


@pytest.mark.parametrize(
    ("preset", "text", "cause"),
    [
        ("freecell", board_of("klondike"), "stock"),
        ("klondike", board_of("yukon"), "laid out as a deal of yukon"),
        ("freecell", board_of("yukon"), "another game's"),
        ("freecell", board_of("seahaven_towers"), "cells|columns"),
        ("freecell", board_of("fan"), "18 columns"),
    ],
    ids=lambda value: value[:8],
)
def test_a_refusal_names_no_flag(preset, text, cause):
    words = read(preset, text)["refused"]
    assert re.search(cause, words) and not re.search("--[a-z]|give$", words)


@pytest.mark.parametrize("preset", ["freecell", "yukon"])
def test_a_dropped_board_is_handed_back_to_be_read(preset):
    assert examine("deal=1", board_of(preset).encode("utf-16")) == {"board": board_of(preset)}
