"""No tap, key or click is lost, reversed or taken for another, however soon it follows the last."""

import time

import pytest

from support.browser import PHONE, SMALL_PHONE, TABLET
from support.table import NEARLY_WON, assert_at
from surecell.web.replies import addresses

pytestmark = pytest.mark.slow

DEAL_1, HARD = "game=freecell&deal=1", "game=fan&deal=15"


@pytest.mark.parametrize("screen", [TABLET, SMALL_PHONE])
def test_fifteen_taps_on_the_stock_draw_fifteen_cards(player, screen):
    browser = player.open("game=klondike&deal=5", screen, motion=True).browser
    stock = player.point("stock")
    player.slow_down(30)
    for _ in range(15):
        browser.stroke(stock)
        time.sleep(0.04)
    assert [addresses.spelt(go[0]) for go in addresses.read(player.wait().place).goes] == ["sw"] * 15


def test_keys_taps_drags_and_buttons_wait_for_slow_replies(player):
    browser = player.open("game=freecell&deal=617", TABLET).browser
    player.slow_down(150)
    browser.press("8", "2", "5", "2")
    assert_at(player.wait(), "game=freecell&deal=617&moves=82.52")
    player.visit(f"#{DEAL_1}")
    nine, eight, six, *cells = map(player.point, ["9C", "8S", "6S", "cell 1", "cell 2", "cell 3"])
    for stroke in [[nine], [cells[0]], [eight], [cells[1]], [six, nine, cells[2]]]:
        browser.stroke(*stroke)
    browser.click("#undo")
    browser.press("ArrowDown", "ArrowDown", "ArrowRight", "Enter", "c", "h")
    assert_at(player.wait(), f"{DEAL_1}&moves=2a.2b.3c")  # The cursor began at the cell that was tapped.
    assert player.verdict()


def test_two_thumbs_may_overlap(player):
    browser = player.open(DEAL_1, PHONE).browser
    card, cell = player.point("9C") | {"id": 1}, player.point("cell 3") | {"id": 2}
    for kind, points in [("Start", [card]), ("Start", [card, cell]), ("End", [card]), ("End", [])]:
        browser.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)
    assert_at(player.wait(), f"{DEAL_1}&moves=2c")


def test_a_double_click_neither_cancels_a_search_nor_starts_it_again(player):
    browser = player.open(HARD, SMALL_PHONE).browser
    player.slow_down(60_000)
    on_cancel = browser.point("#ask", across=0.9)
    browser.double_click(on_cancel)
    assert browser.shows("#searching")
    assert browser.value("document.elementFromPoint({x}, {y}).id".format(**on_cancel)) == "cancel"
    browser.double_click(on_cancel)
    assert (browser.shows("#searching"), browser.shows("#ask")) == (False, True)
    player.open(f"{DEAL_1}&moves=2a.2b").browser.double_click(browser.point("#undo"))
    assert player.wait().place.endswith("at=0")


def test_back_only_closes_a_dialog(player):
    browser = player.open(DEAL_1).browser
    player.tap("9C", "cell 1")
    player.click("#options")
    player.go_back()
    assert not browser.shows("#choosing")
    assert_at(player, f"{DEAL_1}&moves=2a")
    player.go_back()
    assert_at(player, DEAL_1)


def test_checking_a_file_leaves_a_search_running(player):
    browser = player.open(HARD).browser
    player.click("#ask", "#check")
    browser.fill("#check-text", "12 34")
    player.click("#check-go")
    browser.until("document.querySelector('#check-result h3')")
    assert browser.shows("#searching") or player.verdict() == "unwinnable"


def test_the_bare_address_resumes_and_a_full_stop_loses_nothing(player):
    player.open(f"{DEAL_1}&moves=2a.2b.")
    assert player.message == "The '.' at the end of the address was left out. The game has 2 moves."
    assert_at(player, f"{DEAL_1}&moves=2a.2b")
    assert_at(player.open(), f"{DEAL_1}&moves=2a.2b")


def test_keys_act_only_on_a_cursor_that_shows_and_not_on_the_last_control_clicked(player):
    browser = player.open(DEAL_1).browser
    outline = "getComputedStyle(document.querySelector('.card.cursor')).outlineStyle"
    assert browser.value(outline) == "none"
    player.press("c")
    assert (player.place, browser.value(outline)) == (DEAL_1, "solid")
    player.press("c")
    for control in ("#share", "#always", "#speed"):
        player.click(control)
        player.press("Escape", "u", "ArrowRight")
        assert player.place.endswith("at=0") and browser.value(outline) == "solid"
        player.press("r")
    assert browser.value("document.getElementById('speed').value") == "1"


def test_a_tap_on_a_runs_last_card_brings_the_run_and_a_drag_does_not(player):
    player.open(NEARLY_WON).click("#options", "#autoplay")
    player.press("Escape")
    player.tap("JS", "column 7")
    assert_at(player, f"{NEARLY_WON}&moves=173")
    player.drag("JS", "column 8")
    assert_at(player, f"{NEARLY_WON}&moves=173.78")


def test_a_late_hint_leaves_the_card_in_hand(player):
    browser = player.open("deal=617").browser
    player.slow_down(400)
    player.press("h", "8")
    browser.until("document.getElementById('message').textContent.startsWith('Hint')")
    assert browser.shows(".held")
    player.tap("cell 1")
    assert "moves=8a" in player.place


def test_ticking_peek_during_a_search_still_gets_an_answer(player):
    browser = player.open("game=klondike&deal=5").browser
    player.slow_down(400)
    player.click("#ask", "#peek")
    assert player.verdict() == "solved" and "knows the face-down cards" in browser.text("#grounds")
