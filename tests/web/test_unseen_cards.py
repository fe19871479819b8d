"""Fair hints, and games that are entered with blanks."""

from dataclasses import replace

import pytest

import surecell
from support.browser import SMALL_PHONE
from support.table import assert_nothing_clipped, piles_shown
from surecell.display.table import SUIT_NAMES, faces_of, id_of
from surecell.game.games import Game, numbered_game
from surecell.game.piles import piles_of
from surecell.game.play import read_position
from surecell.game.presets import GAMES
from surecell.spec.rules import UNSEEN
from surecell.web.replies import address_of, addresses, reply
from surecell.web.replies.unseen import as_seen, blank_to_fill


def ask(do, **fields):
    return reply({"do": do, **fields})


def test_a_fair_answer_is_the_same_however_the_unseen_cards_lie():
    game = numbered_game(5, None, "klondike_by_threes")
    columns = tuple(cards[:-1][::-1] + cards[-1:] for cards in game.start.columns)
    other = Game(game.rules, replace(game.start, columns=columns, stock=game.start.stock[::-1]))
    one, two = (ask("decide", place=address_of(each)) for each in (game, other))
    assert one == two and one["is_fair"] and 0 < one["chance"] < 1
    assert ask("show", place=address_of(game))["seen"] == one["position"]


def test_the_stock_is_seen_once_it_has_been_gone_through():
    passed = "game=klondike_by_threes&deal=5&moves=" + "sw." * 8 + "ws"
    assert UNSEEN not in as_seen(addresses.read(passed)).start.stock
    early = as_seen(addresses.read(f"{passed}&at=2")).start
    assert (early.stock, UNSEEN in early.waste) == ((UNSEEN,) * 18, False)


def entered_with_blanks(game, preset):
    """What a player sees of a fresh deal in another app."""
    piles = piles_of(game.start).items()
    shown = [
        [id_of(place), str(card), False] for place, pile in piles for card in pile.cards[pile.face_down :]
    ]
    blanks = ask("enter", game=preset, cards=[])["blanks"]
    return ask("enter", game=preset, cards=[*map(list, blanks), *shown])["view"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "number"),
    [("klondike_by_threes", 2), ("golf", 2), pytest.param("canfield", 3, marks=pytest.mark.census)],
)
def test_a_game_from_another_app_is_followed_to_its_end(preset, number):
    true = addresses.read(f"game={preset}&deal={number}")
    view, said, met = entered_with_blanks(true.game, preset), {}, set()
    while not view["won"]:
        history = addresses.read(view["place"])
        real = true.followed_by(history.goes).wound_to(history.at).now
        if spot := blank_to_fill(history):
            view = ask("fill", place=view["place"], card=str(piles_of(real)[spot.place].cards[spot.row]))
            continue
        assert view["piles"] == faces_of(real)
        said = ask("decide", place=view["place"], plan=said.get("plan"), chance=said.get("chance"))
        assert (view["position"], said.get("plan")) not in met
        met.add((view["position"], said.get("plan")))
        if "hint" not in said:
            break
        view = ask("play", place=view["place"], autoplay=True, **said["hint"])
    assert view["at"] > 20
    if said["verdict"] == "unwinnable":
        assert not surecell.solve(Game(true.game.rules, real)).solution


def test_a_blank_is_filled_before_play_goes_on_and_only_by_a_card_that_is_left():
    view = entered_with_blanks(numbered_game(5, None, "klondike"), "klondike")
    view = ask("play", place=view["place"], **{"from": "stock"})
    assert (view["piles"]["waste"], view["legal"], view["blank"]["is_needed"]) == ("??", [], True)
    assert ask("play", place=view["place"], **{"from": "stock"}) == {
        "refused": "say first which card has turned up"
    }
    assert "seen already" in ask("fill", place=view["place"], card=view["piles"]["column 1"])["error"]
    assert "move 2 is illegal" in ask("show", place=view["place"] + ".sw")["error"]


@pytest.mark.slow
def test_a_player_enters_seven_cards_follows_a_hint_and_mends_a_slip(player):
    browser, start = (
        player.open("game=klondike", SMALL_PHONE).browser,
        numbered_game(5, None, "klondike").start,
    )
    player.click("#new", "#to-enter")
    browser.until("!document.getElementById('enter-blanks').hidden")
    player.click("#enter-blanks", *(f'#deck [value="{cards[-1]}"]' for cards in start.columns))
    browser.until("!document.getElementById('enter-go').disabled")
    player.click("#enter-go")
    browser.until("!document.getElementById('entering').open")
    assert piles_shown(browser) == faces_of(start) and not browser.shows("#peek")
    player.click("#hint")
    assert (player.verdict(), player.message) == ("unknown", "Hint: Draw from the stock.")
    player.tap("stock")
    assert browser.text("#filling-words") == "Which card has turned up on the waste?"
    slip, card = map(str, start.stock[:2])
    player.click(f'#filling [value="{slip}"]', "#undo", f'#filling [value="{card}"]')
    assert piles_shown(browser)["waste"] == card and not browser.shows("#filling")


@pytest.mark.slow
def test_a_slip_is_mended_after_later_moves_and_a_reload(player):
    game = numbered_game(5, None, "klondike_by_threes")
    browser = player.open(entered_with_blanks(game, "klondike_by_threes")["place"]).browser
    top, middle, slip, card = map(str, game.start.stock[:4])
    player.tap("stock")
    player.click(*(f'#filling [value="{each}"]' for each in (top, middle, slip)))
    player.tap("stock")
    browser.reload()
    player.wait().click("#filling-undo", "#undo")
    assert browser.text("#filling-words").endswith(
        f"under {middle[0]} of {SUIT_NAMES[game.start.stock[1].suit]}?"
    )
    player.click(f'#filling [value="{card}"]')
    assert piles_shown(browser)["waste"] == f"{card} {middle} {top}"


@pytest.mark.slow
def test_a_game_is_called_over_only_once_its_stock_has_been_seen(player):
    rules = replace(GAMES["klondike"], foundations="stay")
    line = "0 13 13 13 ; ; <AC> <2C> <3C> <4C> <5C> <6C> <7C> <8C> 9C ; KC ; ; ; ; ; | TC JC QC |"
    player.open(address_of(Game(rules, read_position(rules, line)))[1:], SMALL_PHONE)
    for _ in range(3):
        assert "over" not in player.message
        player.tap("stock")
    assert "The game is over: only the stock turns" in player.message
    assert_nothing_clipped(player.browser)
