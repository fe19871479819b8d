"""The function behind the page, without a browser."""

import base64
import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

import surecell
from surecell import Limits, Position, Rules
from surecell.answers import solving
from surecell.display.table import faces_of
from surecell.game.games import Game, numbered_game
from surecell.game.piles import piles_of
from surecell.game.play import read_position
from surecell.game.presets import GAMES, PATIENCES
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.web.replies import address_of, addresses, reply
from surecell.web.replies.plans import rest_of

FACE_DOWN = base64.urlsafe_b64encode(b"13 13 12 12 ; ; <KS> KH ; ; ; ; ; ;").decode().rstrip("=")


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
    tight = address_of(
        Game(Rules(4, 4), Position.parse("10 10 10 10 ; KH JC QC JH ; KC QD JS ; KS ; KD JD QS ; QH"))
    )
    assert play(tight, "column 1", "column 2", 2)["refused"].endswith("the free space carries 1")


@pytest.mark.parametrize(
    "game",
    [
        *(numbered_game(617, None, name) for name in GAMES),
        numbered_game(-1, Rules(columns=5, cells=7)),
        numbered_game(3, replace(PATIENCES["yukon"], cells=2), "yukon"),
        numbered_game(3, PatienceRules()),
        Game(PATIENCES["gypsy"], numbered_game(9, None, "gypsy").start),
    ],
    ids=lambda game: str(game)[:40],
)
def test_an_address_gives_its_game_back(game):
    assert addresses.read(address_of(game)).game == game


@pytest.mark.slow
def test_the_files_for_download_pass_the_checker():
    assert ask("decide", place="deal=24")["verdict"] == "solved"
    assert surecell.verify(base64.b64decode(ask("evidence", place="deal=24")["data"]), 24)
    assert ask("decide", place="deal=11982")["verdict"] == "unwinnable"
    assert surecell.check(base64.b64decode(ask("evidence", place="deal=11982")["data"]), 11982)


def test_a_limit_gives_unknown():
    said = reply({"do": "decide", "place": "deal=11982"}, None, Limits(max_positions=50))
    assert said["verdict"] == "unknown"
    assert "50 positions" in said["reason"]


def test_addresses_of_version_1_keep_their_meaning():
    board = "MTMgMTIgMTIgMTIgOyBLRCA7IEtIIDsgS1MgOyA7IDsgOyA7IDs"
    for place, title, goes in [
        ("#v=1&game=eight_off&deal=617&moves=1i&at=0", "Eight Off, deal 617", ["to cell 8"]),
        ("game=freecell&cells=2&deal=5", "FreeCell (2 cells), deal 5", []),
        ("game=gypsy&deal=2&moves=st", "Gypsy, deal 2", ["Deal a card to each column"]),
        (
            f"board={board}&moves=1h-2h-ah",
            "A position of FreeCell",
            ["KH from column 1 to home, then 2 home"],
        ),
    ]:
        view = ask("show", place=place)
        assert view["title"] == title
        assert all(words in go for go, words in zip(view["goes"], goes, strict=True))


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ([], "a JSON object"),
        ({"do": "__init__"}, "there is no request"),
        ({"do": "show"}, "has no 'place'"),
        ({"do": "show", "place": "", "at": True}, "must be of type int"),
        ({"do": "show", "place": "", "at": -1}, "there is no move -1"),
        ({"do": "show", "game": "freecell", "deal": "6l7"}, "not a deal number"),
        ({"do": "play", "place": "", "from": "stock"}, "this game has no 'stock'"),
        ({"do": "enter", "game": "fan", "cards": [[1]]}, "an entered card is"),
        ({"do": "examine", "place": "", "name": "a", "data": "é"}, "not base64"),
        ({"do": "examine", "place": "", "name": "README.md", "text": ""}, "README.md: "),
        ({"do": "blame", "place": "deal=24"}, "can still be won"),
        *(
            ({"do": "show", "place": place}, cause)
            for place, cause in [
                ("game=poker", "there is no game"),
                ("gaem=yukon", "an unknown 'gaem'"),
                ("deal=1&deal=2", "a second 'deal'"),
                ("deal=0", "deal"),
                ("v=2", "version 1"),
                ("cells=9", "cells takes 0 to 8"),
                ("build=7", "build takes alternate-colour, suit, rank"),
                ("deal=1&board=AA", "both"),
                ("board=MTMgMTIg", "damaged or cut short"),
                ("moves=1a.1a", "move 2 is illegal: cell 1 is taken"),
                ("moves=sw", "move 1 is illegal"),
                ("moves=1", "not a move"),
                ("moves=" + "1a.a1." * 2501 + "1a", "at most 5,000 moves"),
                ("x" * 50_001, "at most 50,000"),
            ]
        ),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_request_gets_its_cause(request_, cause):
    assert cause in reply(request_)["error"]


@pytest.mark.parametrize("preset", ["freecell", "klondike_by_threes", "gypsy", "yukon", "simple_simon"])
def test_every_move_on_offer_is_played_and_no_face_down_card_is_named(preset):
    view, draws = ask("show", game=preset, deal="3"), random.Random(preset)
    for _ in range(12):
        if not view["legal"]:
            break
        move = draws.choice(view["legal"])
        view = play(view["place"], move["from"], move["to"], move["count"], autoplay=True)
    for shown in (view, ask("show", place=view["place"], at=0)):
        now = addresses.read(shown["place"]).now
        face_up = {card for pile in faces_of(now).values() for card in pile.split()}
        assert (
            set(
                re.findall(
                    r"\b[A2-9TJQK][CDHS]\b", json.dumps([shown["goes"][shown["at"] :], shown["piles"]])
                )
            )
            <= face_up
        )
        if isinstance(now, PatiencePosition):
            down = sum(now.hidden) + len(now.stock)
            assert " ".join(shown["piles"].values()).count("?") == down
            assert bool(shown["caveat"]) == bool(down)


@pytest.mark.parametrize("preset", GAMES)
def test_every_preset_is_listed_drawn_and_played(preset):
    assert next(each for each in listed() if each["name"] == preset)["rules"]
    view, draws = ask("show", game=preset, deal="3"), random.Random(preset)
    assert set(view["piles"]) <= {place["id"] for place in view["layout"]["places"]}
    for kind in ("reserve", "stock", ""):
        if moves := [move for move in view["legal"] if move["from"].startswith(kind)]:
            move, at = draws.choice(moves), view["at"]
            view = play(view["place"], move["from"], move["to"], move["count"])
            assert faces_of(addresses.read(view["place"]).now) == view["piles"] and view["at"] == at + 1


@cache
def listed():
    return ask("games")["games"]


def test_the_passes_that_are_left_are_shown():
    first = "game=vegas&deal=1&moves=" + ".".join(["sw"] * 8)
    labels = [ask("show", place=first + ".ws" * n)["labels"]["waste"] for n in (0, 1)]
    last = first + (".ws" + ".sw" * 8) * 2
    assert [*labels, ask("show", place=last)["labels"]["waste"]] == ["3 passes", "2 passes", "Last pass"]
    assert play(last, "stock") == {"refused": "no pass through the stock is left"}


def place_of(line, preset="freecell"):
    return address_of(Game(GAMES[preset], read_position(GAMES[preset], line)))


def test_autoplay_leaves_a_card_that_another_may_need():
    place = place_of("9 9 13 9 ; ; TC TS KC ; QD TD JC ; JD ; KS QC JS ; KD QS ; ; ;")
    view = play(place, "column 2", "cell 1", autoplay=True)
    assert view["goes"] == ["JC from column 2 to cell 1, then 1 home"]
    assert (view["piles"]["column 3"], view["passing"][0]["column 2"]) == ("JD", "QD TD")
    assert play(place, "column 2", "cell 1")["piles"]["column 2"] == "QD TD"


def test_python_picks_the_place_or_the_count_that_a_player_leaves_out():
    place = place_of("10 10 10 10 ; ; KC QD JS ; KS ; JH ; KH JC QC ; KD JD QS ; QH ; ;")
    assert play(place, "column 3")["goes"] == ["JH from column 3 to home"]
    assert play(place, "column 4")["goes"] == ["QC from column 4 to cell 1"]
    assert play(place, "column 1", count=2)["goes"] == ["QD JS from column 1 to column 2"]
    assert play(place, "column 1", "column 2", None)["goes"] == ["QD JS from column 1 to column 2"]
    assert play(place, "column 4", count=2) == {"refused": "the last 2 cards of column 4 are not a run"}
    assert play(place, "home 1", "column 7") == {"refused": "cards never leave a foundation"}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["game=eight_off&deal=1", "game=klondike_by_threes&deal=2003"])
def test_following_the_hints_with_autoplay_wins_after_one_search(game, monkeypatch):
    view = ask("show", place=game)
    said = ask("decide", place=game, peek=True)
    monkeypatch.delattr(solving, "solve")
    while not view["won"]:
        assert said["position"] == view["position"]
        hint = said["hint"]
        view = play(view["place"], hint["from"], hint["to"], hint["count"], autoplay=True)
        said, length = ask("decide", place=view["place"], plan=said["plan"], peek=True), said["length"]
        assert said["length"] < length


def test_a_plan_that_does_not_win_is_no_verdict():
    assert ask("decide", place="deal=11982", plan="deal=11982&moves=1a&at=0")["verdict"] == "unwinnable"
    assert "another position" in ask("show", place="deal=2", plan="deal=1&moves=1a")["error"]


def test_blame_goes_back_to_just_before_the_losing_move():
    loss = ask("blame", place="deal=1&moves=2a.2b.2c.2d")
    assert (loss["lost"], loss["move"]["words"]) == (3, "TD from column 2 to cell 3")
    assert loss["back"] == "game=freecell&deal=1&moves=2a.2b.2c.2d&at=2"
    never = ask("blame", place="cells=0&deal=1")
    assert (never["lost"], "back" in never) == (0, False)


def test_a_random_deal_is_one_that_can_be_won():
    view = ask("winnable", game="kings_only_bakers_game", seed=2)
    first = numbered_game(random.Random(2).randint(1, 10**6), None, "kings_only_bakers_game")
    assert not surecell.solve(first, fast=True).solution
    assert surecell.solve(numbered_game(view["deal"], None, "kings_only_bakers_game"), fast=True).solution


@pytest.mark.slow
def test_an_easy_deal_is_easier_than_a_hard_one():
    deals = [
        ask("winnable", game="klondike", seed=1, level=level)["deal"] for level in ("easy", "medium", "hard")
    ]
    easy, medium, hard = (surecell.ease(numbered_game(deal, None, "klondike")) for deal in deals)
    assert easy > medium > hard


def test_a_lost_game_says_why_and_marks_its_stuck_cards():
    said = ask("decide", place="game=klondike_by_threes&deal=68", peek=True)
    piles = piles_of(numbered_game(68, None, "klondike_by_threes").start)
    by_id = {str(place): pile.cards for place, pile in piles.items()}
    assert said["why"].startswith("The queen of spades can never move")
    assert {"QS", "KH", "KD"} <= {str(by_id[pile][-depth]) for pile, depth, _ in said["stuck"]}


def test_play_imports_no_solver():
    script = (
        "import sys; from surecell.web.replies import reply\n"
        "assert reply({'do': 'games'})['games']\n"
        "assert reply({'do': 'play', 'place': 'deal=1', 'from': 'column 1', 'autoplay': True})['goes']\n"
        "print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not re.findall(r"surecell\.(?:solver|kernels|checker|notation)|numpy", modules)


def test_a_card_is_named_once_it_is_turned_up_and_no_longer_after_undo():
    place = place_of("13 13 11 11 ; ; <KS> QH ; KH ; ; ; ; ; | QS |", "klondike")
    view = play(play(place, "stock")["place"], "column 1")
    assert view["goes"] == ["Draw from the stock, turning up QS", "QH from column 1 to home, turning up KS"]
    assert ask("show", place=view["place"], at=0)["goes"] == [
        "Draw from the stock",
        "A card from column 1 to home",
    ]


def test_an_address_keeps_its_rules_though_a_preset_has_changed():
    assert addresses.read("game=yukon&deal=5").game.rules.foundations == "worry-back"
    assert addresses.read("game=yukon&foundations=stay&deal=5").game.rules == GAMES["yukon"]
    assert ask("show", game="yukon", deal="5")["place"] == "game=yukon&foundations=stay&deal=5"


def test_autoplay_keeps_a_yukon_card_that_one_from_home_must_lie_on():
    line = "10 8 10 10 ; ; KH ; <KC> 9D QD ; ; QH ; ; ; <KS> <QC> <QS> <JC> <JS> <JD> TD JH KD"
    place = place_of(line, "yukon").replace("foundations=stay", "foundations=worry-back")
    view = play(place, "column 7", "column 3", autoplay=True)
    assert view["goes"] == ["KD from column 7 to column 3"]
    # An address spells out autoplay's moves, so it does not depend on which are made now.
    assert ask("show", place=f"{place}&moves=73-7h")["goes"] == ["KD from column 7 to column 3, then 1 home"]


def test_face_down_cards_may_be_played_by_freecells_rules():
    view = ask(
        "show", place="game=klondike&stock=none&foundations=stay&sequence-move=limited&board=" + FACE_DOWN
    )
    assert view["piles"]["column 1"] == "? KH"
    assert play(view["place"], "column 1", "column 2", 2) == {
        "refused": "column 1 does not hold 2 face-up cards"
    }


@pytest.mark.parametrize(
    ("preset", "name"),
    [("klondike", "Klondike (draw 1)"), ("cruel", "Cruel (without a redeal)"), ("freecell", "FreeCell")],
)
def test_a_view_has_the_name_that_its_verdict_gives(preset, name):
    view = ask("enter", game=preset, cards=[["column 1", "KS", False]])["view"]
    assert (view["name"], view["title"]) == (name, f"A position of {name}")


@pytest.mark.parametrize(
    ("address", "kept", "words"),
    [
        ("#deal=1&moves=2a.2b.", "&moves=2a.2b", "The '.' at the end"),
        ("#deal=1).", "", "The ').' at the end"),
        ("#deal=1&moves=2a.2b&at=1%22", "&moves=2a.2b&at=1", "at the end"),
        ("#deal=1&moves=2a.2b.2", "&moves=2a.2b", "'2' in the address is not a move. The game has 2 moves"),
        ("#deal=1&moves=2a.2a.2b&at=3", "&moves=2a", "move 2 is illegal"),
        ("#deal=1&moves=2a&at=", "&moves=2a", "not a number of moves"),
    ],
)
def test_an_address_that_was_passed_on_keeps_what_can_be_read(address, kept, words):
    view = ask("show", address=address)
    assert view["place"] == f"game=freecell&deal=1{kept}" and words in view["left_out"]
    assert ask("show", address=view["place"])["left_out"] is None


def test_a_card_that_autoplay_uncovers_is_not_counted_among_those_drawn():
    place = place_of("13 13 13 8 ; ; <KS> 9S ; ; ; ; ; ; | TS JS QS |", "klondike_by_threes")
    assert play(place, "stock", autoplay=True)["goes"] == [
        "Draw from the stock, turning up TS JS QS, then 1 home, turning up KS"
    ]


def test_a_game_in_which_only_the_stock_turns_is_over():
    line = "0 13 13 13 ; ; <AC> <2C> <3C> <4C> <5C> <6C> <7C> <8C> {} ; KC ; ; ; ; ; | {} JC QC |"
    stuck, free = (
        place_of(line.format(*cards), "klondike") + "&foundations=stay"
        for cards in (["9C", "TC"], ["TC", "9C"])
    )
    assert ask("show", place=stuck)["over"] is None  # That would tell of cards not yet drawn.
    for moves in ("&moves=sw.sw.sw", "&moves=sw.sw.sw.ws"):
        assert ask("show", place=stuck + moves)["over"].startswith("only the stock turns")
        assert ask("show", place=free + "&build=suit" + moves)["over"] is None
    assert (
        ask(
            "show",
            place=place_of("12 13 13 11 ; ; KC QS KS" + " ;" * 17, "fan").replace(
                "fan", "fan&empty-column=none"
            ),
        )["over"]
        == "no move is left"
    )


def test_another_programs_deal_keeps_its_name():
    view = ask("show", game="klondike", deal="5", program="greenfelt:")
    assert view["place"] == "game=klondike&deal=greenfelt:5" and view["title"].endswith("Green Felt deal 5")
    assert addresses.read(view["place"]).game == numbered_game("greenfelt:5", None, "klondike")
    typed = ask("show", game="freecell", deal="https://greenfelt.net/klondike3?game=5")
    assert typed["place"] == "game=klondike_by_threes&deal=greenfelt:5"


def test_a_plan_is_carried_past_a_card_that_autoplay_took_from_the_waste():
    place = place_of("13 13 13 11 ; ; ; ; ; ; ; ; | QS KS |", "klondike")
    plan = addresses.read(f"{place}&moves=sw.sw.w1.wh.1h")
    here = addresses.read(play(place, "stock", autoplay=True)["place"]).here
    assert here.start.home == (13, 13, 13, 12)
    assert list(map(addresses.spelt, rest_of(plan, here))) == ["sw", "w1", "1h"]
