"""A line that holds cards, moves or a game is read, or else refused by its number."""

import json
import re
from pathlib import Path

import pytest

from support.patiences import CLASSICS
from surecell import PATIENCES, InputError, deal, numbered_game, read_board, verify, write_board
from surecell.answers.verifying import opening

FOLDER = Path(__file__).parent / "klondike"
BOARD, KLONDIKE = write_board(deal(1)), PATIENCES["klondike"]
PILES = [list(map(str, column)) for column in deal(1).columns]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Another game: {' '.join(map(str, deal(2).columns[0]))}\n{BOARD}", "line 1: .* holds cards"),
        (BOARD + "Then I moved the 6S away\n", "line 9: .* holds cards"),
        (BOARD + "1a 72 bh\n", "line 9: .* holds moves"),
        (BOARD + "Thanks for any help\nDR2 W5\n", "line 10: .* holds moves"),
        (f"Game: 7\nGame: 1\n{BOARD}", "line 2: .* a second game"),
        (BOARD + "Game: 7\n", "line 9: .* a second game"),
        ("Deck: " + BOARD.replace("\n", " "), "a deck does not say how it is dealt"),
        *(
            (json.dumps({"tableau piles": [PILES[0][:-1], *PILES[1:]], key: value}), message)
            for key, value, message in (
                ("reserve", ["6S"], "has a reserve, but the rules have none"),
                ("hole", "6S", "has a hole, but the rules have none"),
                ("spare", {"left": [["6S"]]}, "6S is under 'spare', which is no pile"),
            )
        ),
        ('{"tableau piles": [["KS"]], "tableau piles": [["KH"]]}', "the key 'tableau piles' twice"),
        (2 * (json.dumps({"tableau piles": PILES}) + "\n"), "line 2: a second game"),
        (json.dumps({"tableau piles": PILES, "moves": ["3a", "72"]}), "moves are no part of a board"),
        (f"{deal(1)}\n\n{deal(2)}\n", "line 3: a second game"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_board_is_refused_for_what_it_would_have_lost(text, message):
    with pytest.raises(InputError, match=message):
        read_board(text)


@pytest.mark.parametrize(
    "text",
    [
        f"617\n{BOARD}",
        f"Game: 1\n2024-01-05\n{BOARD}As you see, I tried for 20 minutes with 4 cells.\n",
        f"How do I get the AH out?\n{BOARD}# Then I moved the 6S away\n",
        f"Decks: H-0 C-0 D-0 S-0\n{BOARD}",
        json.dumps({"tableau piles": PILES, "reserve": [], "name": "Ed's first"}),
    ],
    ids=lambda value: value[:12],
)
def test_titles_and_remarks_are_still_skipped(text):
    assert read_board(text) == deal(1)


def test_the_rest_of_a_stock_does_not_fill_in_for_an_empty_column():
    text = "Talon: KC KD\nQC QD\n<JC> KH\n<JD> KS\nQH\nQS\nJH\nJS\n"
    with pytest.raises(InputError, match="line 2: these cards may be the rest"):
        read_board(text, KLONDIKE)
    position = read_board(text, KLONDIKE, read_as="columns")
    assert read_board(write_board(position), KLONDIKE) == position


@pytest.mark.parametrize("name", CLASSICS)
def test_no_flag_is_advised_that_the_game_refuses(cli, name):
    board = write_board(deal(1, PATIENCES[name])).rstrip()
    for text in (board[:-3] + "\n" + board[-2:], f"{board}\n{board[-2:]}", BOARD):
        refusal = cli("show", "-", "--game", name, stdin=text).err
        assert refusal.startswith("surecell: ")
        for flags in re.findall(
            r"(?:--(?!game)[a-z-]+ \w+ ?)+", re.sub(r"--game \w+( --\S+ \w+)*", "", refusal)
        ):
            assert "does not apply" not in cli("show", "-", "--game", name, *flags.split(), stdin=text).err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("So far I have played 1a\n2b", "line 1: '1a' may be a move"),
        ("Move the 6S away first\n2b", "line 1: '6S' may be a move"),
        ("So far I have played 1a\n#1\n2b", "line 1: '1a' may be a move"),
        ("#1 12 34\n2b", "line 1: '12' may be a move"),
        ("draw\n2b", "line 1: 'draw' may be a move"),
        ("```1a```\n2b", "line 1: '```1a```' is not a move"),
        ("11982\n2b", "line 1: .* a deal's header begins with #"),
        (f"{deal(2)}\n2b", "line 1: '0' is not a move"),
        ("1. 1a 2.\n2b", "line 1: '2.' is not a move"),
        ('2b\n{"from": "column:1", "to": "cell:1"}', "line 2: "),
    ],
    ids=lambda value: value[:20],
)
def test_an_opening_is_refused_for_what_it_would_have_lost(text, message):
    with pytest.raises(InputError, match=message):
        opening(text.encode(), numbered_game(1))


@pytest.mark.parametrize(
    "text", ["#1 3a 3b\n32", "3a 3b 32.", "My opening of deal 1, in 3 moves (2024-01-05)\n3a 3b 32"]
)
def test_every_move_of_an_opening_is_played(text):
    assert verify(text.encode(), 1) == verify(b"#1\n3a 3b 32", 1)


def test_a_board_that_states_its_draw_is_not_played_with_another():
    start, threes = deal(1, KLONDIKE), PATIENCES["klondike_by_threes"]
    in_json = (FOLDER / "nested-foundation.json").read_text().replace("{", '{"draw_count": 3,')
    titles = ("Klondike, draw three", "Klondike by Threes", "klondike_by_threes", "Three-card Klondike")
    titled = [f"{title}\n{write_board(start)}" for title in titles]
    for text in (*titled, f"{write_board(start)}DrawCount: 3", in_json):
        assert len(read_board(text, threes).stock) == 24
        with pytest.raises(InputError, match="draws 3, but the rules draw 1; give --game klondike_by_threes"):
            read_board(text, KLONDIKE)


@pytest.mark.parametrize("title", ["Klondike, draw 3", "Klondike by Threes", "#5 (draw 3)"])
def test_an_opening_that_states_its_draw_is_not_played_with_another(title):
    text = f"{title}\ndraw".encode()
    assert len(opening(text, numbered_game(5, layout="klondike_by_threes"))[1].start.waste) == 3
    with pytest.raises(InputError, match=r"line 1 says that the game draws 3.* --game klondike_by_threes"):
        opening(text, numbered_game(5, layout="klondike"))


@pytest.mark.parametrize("turn", ["Flip", "turn the stock", "next", "Draw 3"])
def test_a_turn_of_the_stock_in_other_words_is_no_title(turn):
    with pytest.raises(InputError, match=f"line 1: '{turn}' may be a move"):
        opening(f"{turn}\ndraw".encode(), numbered_game(5, layout="klondike_by_threes"))


@pytest.mark.parametrize("marked", [False, True])
def test_the_flags_that_are_advised_for_a_yukon_board_read_it(cli, marked):
    board = write_board(deal(1, PATIENCES["yukon"]), marked=marked)
    advised = re.findall(r"give ((?:--[a-z-]+ \w+ ?)+)", cli("show", "-", stdin=board).err)
    assert len(advised) == 2
    for flags in advised:
        assert cli("show", "-", *flags.split(), stdin=board).status == 0
