"""Entering a board, and the files and texts that are dropped or pasted."""

from pathlib import Path

import pytest

import surecell
from support.browser import SMALL_PHONE, TABLET, shared_browser
from support.table import Player, piles_shown
from surecell.game.games import numbered_game

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "samples"


def deck(*cards):
    return [f'#deck [value="{card}"]' for card in cards]


def open_entering(player, game=None):
    player.click("#new")
    if game:
        player.browser.choose("#deal-game", game)
    player.click("#to-enter")
    player.browser.until("document.querySelector('#enter-table [aria-pressed=true]')")


def entered(browser):
    browser.until("document.getElementById('entering').ariaBusy === 'false'")
    return {
        place: cards for place, cards in piles_shown(browser, "#enter-table").items() if "home" not in place
    }


@pytest.mark.parametrize("screen", [TABLET, SMALL_PHONE])
def test_an_entered_card_shows_and_is_replaced_in_place_and_the_draft_is_never_lost(player, screen):
    browser = player.open("deal=1", screen).browser
    open_entering(player, "klondike")
    player.click("#enter-down", *deck("2C"), "#enter-down", *deck("3C"))
    player.click('#enter-table [data-place="stock"]', *deck("7H", "8H", "9H", "2C"))
    assert entered(browser) == {"stock": "7H 8H 9H", "column 1": "2C 3C"}
    assert browser.text("#enter-words").startswith("2 of clubs is card 1 of column 1.")
    assert browser.shows('#enter-table .down.blamed[data-card="2C"]')
    for card, new in [("8H", "TS"), ("7H", "3C")]:
        browser.click(f'#enter-table [data-card="{card}"]', down=0.1)
        player.click(*deck(new))
        entered(browser)
    draft = {"stock": "3C TS 9H", "column 1": "2C 7H"}
    assert entered(browser) == draft
    browser.choose("#enter-game", "freecell")
    assert entered(browser) == {"column 1": "2C 7H"}
    browser.choose("#enter-game", "klondike")
    player.click("#enter-clear")
    assert entered(browser) == {}
    browser.reload()
    open_entering(player.wait(), "klondike")
    player.click("#enter-undo")
    assert entered(browser) == draft
    player.press("Escape")
    open_entering(player)
    assert entered(browser) == draft


def test_the_preview_of_a_paste_shows_every_card(player):
    browser, start = player.open("game=klondike", TABLET).browser, numbered_game(7, None, "klondike").start
    player.click("#new", "#to-paste")
    player.paste(surecell.write_board(start))
    shown = piles_shown(browser, "#paste-table")
    assert shown["stock"] == " ".join(map(str, start.stock))
    assert shown["column 7"] == " ".join(map(str, start.columns[6]))
    assert browser.value("document.querySelectorAll('#paste-table .down').length") == 21


def test_each_file_and_paste_goes_to_its_own_dialog(player, tmp_path):
    browser = player.open("deal=1", SMALL_PHONE).browser
    (tmp_path / "game.svg").write_text("<svg>\n<text>7H</text></svg>")
    assert player.drop(tmp_path / "game.svg").startswith("This is a picture")
    player.click("#check-result button")
    assert browser.shows("#entering")
    player.press("Escape")

    (tmp_path / "board").write_text(surecell.write_board(surecell.deal(5)).replace("AH", "AS"))
    player.drop(tmp_path / "board")
    assert "of spades" in player.reading() and "under Game" in browser.text("#paste-cause")
    browser.fill("#paste-text", (SAMPLES / "solution-1.txt").read_text())
    browser.until("document.querySelector('#checking[open] .valid')")
    player.press("Escape")

    (tmp_path / "cut").write_bytes((SAMPLES / "binary-2.cert").read_bytes()[:-9])
    assert player.drop(tmp_path / "cut").startswith("Incomplete certificate")


def test_a_half_typed_board_that_reads_as_moves_stays_in_its_box(player):
    browser = player.open("deal=1").browser
    player.click("#new", "#to-paste")
    browser.press(*"4H 3D 2C")
    for _ in range(2):
        assert player.reading().startswith("This is not a whole board")
        assert browser.value("document.getElementById('paste-text').value") == "4H 3D 2C"
        player.press("Escape")
        player.click("#new", "#to-paste")
    player.reading()
    player.click("#paste-offers button")
    browser.until("document.querySelector('#checking[open] .invalid')")


def test_with_the_server_gone_every_control_says_so():
    with surecell.serve_page() as server:
        player = Player(shared_browser(), server.address).open("deal=1")
    browser = player.browser
    for clicks, where in [
        (["#hint"], "#message"),
        (["#new", "#random"], "#deal-fault"),
        (["#to-enter", "#enter-next", "#enter-remove", *deck("2C"), "#enter-undo"], "#enter-words"),
        (["#entering .close", "#check", "#check-go"], "#check-result"),
    ]:
        player.click(*clicks)
        browser.until(f"document.querySelector({where!r}).textContent.includes('Surecell does not answer')")
    assert browser.heard("Runtime.exceptionThrown") == []
