"""Boards, decks and moves of the games with a reserve, a hole, a base rank, few passes or another pack."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from support.patiences import random_play
from surecell import PATIENCES, Game, InputError, numbered_game, read_board, read_rules, write_board
from surecell.answers.verifying import opening
from surecell.display.board import draw_board
from surecell.game.decks import DEALT_BY, start_from_deck
from surecell.game.piles import piles_of
from surecell.game.play import cards_of
from surecell.game.presets import GAMES, RULE_FILES
from surecell.notation.boards.reading import board_in
from surecell.notation.solutions.positions import is_shown
from surecell.notation.writing.standard import patience_word
from surecell.spec.patience import apply_move
from surecell.spec.rules import UNSEEN

KINDS = [
    *("canfield", "american_toad", "king_albert", "northwest_territory", "thirty", "thirtysix", "golf"),
    *("black_hole", "worm_hole", "vegas", "spider_1_suit", "spider_2_suits", "fortunes_favor", "lucas"),
]
CANFIELD, GOLF, KLONDIKE, VEGAS = map(PATIENCES.get, ["canfield", "golf", "klondike", "vegas"])


def start_of(name, number=1):
    return numbered_game(number, layout=name).start


@pytest.mark.parametrize("name", KINDS)
def test_a_game_is_read_as_it_is_written(name):
    rules, start = PATIENCES[name], start_of(name)
    played = list(random_play(rules, start, 12, 1))
    end = apply_move(rules, *played[-1])
    for position in (start, end):
        assert read_board(write_board(position), rules) == read_board(str(position), rules) == position
        assert is_shown(read_board(str(draw_board(position, rules)), rules), position)
    words = " ".join(patience_word(rules, *each) for each in played)
    assert opening(words.encode(), Game(rules, start))[1].start == end


@pytest.mark.slow
def test_every_preset_deals_a_deck_in_its_own_shape():
    for name in (name for name in GAMES if RULE_FILES[name].layout not in ("citadel", "good_measure")):
        start = start_of(name)
        for way in DEALT_BY if GAMES[name].empty_column != "none" else ["columns"]:
            dealt = start_from_deck(cards_of(start)[::-1], way, GAMES[name], name)
            assert read_board(write_board(dealt), GAMES[name]) == dealt
            if "schlange" not in name and "schwanz" not in name:
                assert list(map(len, dealt.columns)) == list(map(len, start.columns))


def names(cards):
    return [str(card).replace("T", "10") for card in cards]


def in_numbers(value):
    """As Solvitaire's --deal-only has it."""
    if isinstance(value, list):
        return list(map(in_numbers, value)) or ""
    return re.sub("^[AJQK]", lambda rank: str(" A23456789TJQK".index(rank[0])), value)


@pytest.mark.slow
def test_solvitaires_boards_are_read_card_for_card(reference_data):
    games = list(map(json.loads, (reference_data / "published/solvitaire-games.jsonl").open()))
    assert sum(len(game["deals"]) for game in games) == 350
    for game in games:
        rules, _ = read_rules(json.dumps(game["rules"]).encode())
        for board in (each["board"] for each in game["deals"]):
            position = read_board(json.dumps(board), rules)
            piles = [pile for place, pile in piles_of(position).items() if place.kind == "column"]
            given = [list(map(str.upper, column)) for column in board["tableau piles"]]
            assert [names(pile.cards) for pile in piles] == given
            assert [pile.face_down for pile in piles] == [
                sum(name[-1].islower() for name in column) for column in board["tableau piles"]
            ]
            for kind in ("stock", "reserve"):
                piles = [pile for place, pile in piles_of(position).items() if place.kind == kind]
                assert [name for pile in piles for name in names(pile.cards)] == board.get(kind, [])


def test_what_solvitaire_prints_with_deal_only():
    start = start_of("canfield")
    board = {
        "tableau piles": list(map(names, start.columns)),
        "reserve": list(map(names, start.reserve)),
        "foundations": [names(pile.cards) for place, pile in piles_of(start).items() if place.kind == "home"],
        "stock": names(start.stock[::-1]),
        "waste": [],
    }
    assert read_board(json.dumps({key: in_numbers(board[key]) for key in board}, indent=4), CANFIELD) == start
    start = start_of("seahaven_towers")
    board = {"tableau piles": list(map(names, start.columns)), "foundations": [[]] * 4}
    board["cells"] = [names([card] if card else []) for card in start.cells]
    text = json.dumps({key: in_numbers(board[key]) for key in board})
    assert '"13S"' in text and '["", ' in text
    assert read_board(text, GAMES["seahaven_towers"]) == start


def test_the_base_rank_follows_from_the_cards_or_is_asked_for():
    assert read_board("Foundations: 6C 6D 4H 6S\n: 6H\n: 5H\n:\n:\n", CANFIELD).base == 7
    none_home = f"Talon: {' '.join(map(str, cards_of(start_of('canfield'))))}\n:\n:\n:\n:\n"
    assert read_board(f"{none_home}Base: Q", CANFIELD).base == 12
    with pytest.raises(InputError, match="add a line such as 'Base: 7'"):
        read_board(none_home, CANFIELD)
    with pytest.raises(InputError, match="base=7, but the rules have 1"):
        read_board(f"Base: 7\n{write_board(start_of('klondike'))}", KLONDIKE)


def test_the_cards_that_a_hole_has_taken_may_be_left_out():
    reading = board_in("Hole: 5C\n6D\n:\n:\n:\n:\n:\n7H 4S\nTalon: KD", GOLF, columns_fixed=True)
    assert (len(reading.position.hole), str(reading.position.hole[-1])) == (48, "5C")
    assert "the 47 missing cards are in the hole" in reading.note
    with pytest.raises(InputError, match="write its top card after 'Hole:'"):
        read_board("6D\n:\n:\n:\n:\n:\n7H 4S\nTalon: KD", GOLF)


@pytest.mark.parametrize(("line", "made"), [("", 0), ("Redeals made: 2", 2), ("redeals left = 1", 1)])
def test_the_redeals_are_read_and_said(line, made):
    reading = board_in(f"{line}\n{write_board(start_of('vegas'))}", VEGAS, columns_fixed=True)
    assert reading.position.redeals == made and f"pass {made + 1} of 3" in reading.note


@pytest.mark.parametrize("name", ["canfield", "golf", "king_albert", "spider_1_suit"])
def test_another_games_board_is_refused(name):
    for rules in (None, KLONDIKE):
        with pytest.raises(InputError):
            read_board(write_board(start_of(name)), rules)


def unseen(position):
    columns = [
        (UNSEEN,) * down + cards[down:] for cards, down in zip(position.columns, position.hidden, strict=True)
    ]
    reserve = [(UNSEEN,) * len(pile[1:]) + pile[-1:] for pile in position.reserve]
    return replace(position, columns=columns, reserve=reserve, stock=(UNSEEN,) * len(position.stock))


@pytest.mark.parametrize("name", ["klondike", "gypsy", "yukon", "spider_1_suit", "canfield", "golf"])
def test_unseen_cards(name):
    rules = PATIENCES[name]
    position = unseen(list(random_play(rules, start_of(name), 12, 2))[-1][0])
    for text in (write_board(position), str(position), str(draw_board(position, rules))):
        assert read_board(text, rules) == position
    assert read_board(write_board(position).replace("<??>", "??"), rules) == position


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Talon: ?? ", "Talon: ", "has 44 unseen cards, but 45 are not shown"),
        ("<??> 5H", "<5H> ??", "a last card is always face up"),
        ("Talon: ?? ", "Waste: ??\nTalon: ", "lies face up"),
        ("Talon: ?? ", "Talon: 5H ", "5H twice"),
    ],
)
def test_unseen_cards_must_add_up(old, new, message):
    start = unseen(start_of("klondike"))
    second = str(start.columns[1][-1])
    text = write_board(start).replace(old.replace("5H", second), new.replace("5H", second), 1)
    with pytest.raises(InputError, match=message.replace("5H", second)):
        read_board(text, KLONDIKE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "number"),
    [("canfield", 1), ("golf", 2), ("king_albert", 3), ("thirty", 3), ("spider_1_suit", 1)],
)
def test_a_win_is_read_back_in_each_notation(cli, name, number):
    Path("board").write_text(write_board(start_of(name, number)))
    game = ["--game", name]
    own, standard, in_json = (
        cli("solve", "board", *game, "--fast", *flags).out
        for flags in ([], ["--format", "standard"], ["--json"])
    )
    headless = "\n".join(re.findall(r"(?m)^[0-9]+\. (.*)", own))
    for text in (standard, in_json, headless):
        assert cli("verify", "-", "--board", "board", *game, stdin=text).status == 0
    assert cli("verify", "-", *game, stdin=standard).status == 0
    assert ('"reserve:' in in_json) == bool(PATIENCES[name].reserve)
