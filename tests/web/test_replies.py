"""The function behind the page, without a browser."""

import base64
import json
from dataclasses import replace

import pytest

import surecell
from surecell import Limits, Rules
from surecell.game.games import Game, numbered_game
from surecell.game.patiences import PATIENCES
from surecell.game.presets import GAMES
from surecell.spec.patience import PatienceRules
from surecell.web.replies import address_of, addresses, reply


def ask(do, **fields):
    return json.loads(json.dumps(reply({"do": do, **fields})))


def play(place, source, to=None, count=1, **fields):
    return ask("play", place=place, to=to, count=count, **{"from": source}, **fields)


def test_a_move_changes_the_cards_and_the_address():
    view = play("game=freecell&deal=1", "column 2", "cell 1")
    assert (view["title"], view["place"]) == ("FreeCell, deal 1", "game=freecell&deal=1&moves=2a")
    assert (view["piles"]["cell 1"], view["goes"]) == ("9C", ["9C from column 2 to cell 1"])
    assert ask("show", place=view["place"]) | {"passing": []} == view


def test_an_illegal_move_names_its_rule():
    assert play("deal=1", "column 1", "home 4") == {"refused": "6S is not next on its foundation"}


@pytest.mark.parametrize(
    "game",
    [
        *(numbered_game(617, None, name) for name in GAMES if name not in ("cruel", "good_measure")),
        numbered_game(-1, Rules(columns=5, cells=7)),
        numbered_game(3, replace(PATIENCES["yukon"], cells=2), "yukon"),
        numbered_game(3, PatienceRules()),
        Game(PATIENCES["gypsy"], numbered_game(9, None, "gypsy").start),
    ],
    ids=lambda game: str(game)[:40],
)
def test_an_address_gives_its_game_back(game):
    assert addresses.read(address_of(game)).game == game


def test_the_files_for_download_pass_the_checker():
    assert ask("decide", place="deal=24")["verdict"] == "solved"
    assert surecell.verify(base64.b64decode(ask("evidence", place="deal=24")["data"]), 24)
    assert ask("decide", place="deal=11982")["verdict"] == "unwinnable"
    assert surecell.check(base64.b64decode(ask("evidence", place="deal=11982")["data"]), 11982)


def test_a_limit_gives_unknown():
    said = reply({"do": "decide", "place": "deal=11982"}, None, Limits(max_positions=50))
    assert said["verdict"] == "unknown"
    assert "50 positions" in said["reason"]
