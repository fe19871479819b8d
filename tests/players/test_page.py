"""The page of `replay --html`: as text, and in headless Chromium where that is installed."""

import re
from pathlib import Path

import pytest

from support.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, TABLET, shared_browser
from support.table import assert_in_sight, assert_nothing_clipped, assert_shows
from surecell import Rules, solve
from surecell.answers.replaying import replay
from surecell.game.games import numbered_game
from surecell.game.play import apply_move, legal_moves
from surecell.judging.evidence import Solution
from surecell.spec.patience import DRAW, REDEAL

SAMPLE = Path(__file__).parents[1] / "samples" / "solution-1.txt"
MARKUP = "</script><b id=user>$title &amp; <!--"
# Shirl Hart's notation ends each line in free text. Deal 1 has no room for the second move.
WITH_MARKUP = f"#1\n1 | 2a | 9C | a | {MARKUP}\n2 | 2a | 8S | a | {MARKUP}\n"
NAME = "<b id=user>&amp;.txt"


def opening_of(preset, length=6):
    """A solution file that stops early, having turned the stock whenever it could."""
    game, moves = numbered_game(5, None, preset), []
    position = game.start
    while len(moves) < length and (legal := list(legal_moves(game.rules, position))):
        moves.append([move for move in legal if move.count == 1][-1])
        position = apply_move(game.rules, position, moves[-1])
    return str(Solution(game, tuple(moves))).encode()


def test_the_page_names_no_other_file_and_escapes_the_users_text(cli, tmp_path):
    (tmp_path / NAME).write_text(WITH_MARKUP)
    assert cli("replay", tmp_path / NAME, "--html", "page.html").status == 1
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert not re.search(r'https?:|src=|url\(|@import|href="[^#]', page)
    assert "<b " not in page
    assert "&lt;/script&gt;&lt;b id=user&gt;$title &amp;amp;" in page
    assert str(tmp_path) not in page


def test_the_page_may_go_to_standard_output(cli):
    ran = cli("replay", SAMPLE, "--html", "-")
    assert (ran.status, ran.out, ran.err[:6]) == (0, replay(SAMPLE).html(), "Valid:")


def test_a_variant_is_titled_by_its_preset_and_deal_and_the_page_is_small():
    game = numbered_game(617, None, "eight_off")
    page = replay(str(solve(game, fast=True).solution).encode()).html()
    assert "<title>Eight Off, deal 617 · Surecell</title>" in page
    assert str(game.start).split(";")[2].strip() not in page.partition("<main")[0]
    assert len(replay(SAMPLE).html()) < 70_000


def test_a_win_of_another_deal_is_not_called_unfinished():
    played = replay(SAMPLE, 2)
    assert not played.report and "unfinished" not in played.html()


@pytest.fixture
def opened(tmp_path):
    def open_page(played, screen=DESKTOP):
        played.save_html(page)
        browser.open(page, *screen)
        return browser

    browser, page = shared_browser(), tmp_path / "page.html"
    yield open_page
    assert browser.complaints() == []
    assert {each["request"]["url"] for each in browser.heard("Network.requestWillBeSent")} <= {page.as_uri()}


def assert_at(browser, played, at):
    assert browser.value("slider.valueAsNumber") == at
    assert_shows(browser, played.positions[at])
    assert browser.text("[aria-current] .number") == (played.turns[at - 1].label if at else "")


@pytest.mark.slow
def test_buttons_keys_slider_and_list_all_move_the_cards(opened):
    played = replay(SAMPLE)
    browser, last = opened(played), len(played.turns)
    assert browser.text("#verdict").startswith("Valid.")
    assert_at(browser, played, 0)
    for act, what, at in [
        (browser.click, "#next", 1),
        (browser.press, "ArrowRight", 2),
        (browser.click, "#back", 1),
        (browser.click, "#moves li:nth-child(10) button", 9),
        (browser.press, "ArrowLeft", 8),
        (browser.press, "End", last),
        (browser.click, "#next", last),
        (browser.press, "Home", 0),
        (browser.click, "#last", last),
        (browser.click, "#first", 0),
    ]:
        act(what)
        assert_at(browser, played, at)
    browser.click("#slider", across=0.4)
    browser.press("ArrowRight")
    at = browser.value("slider.valueAsNumber")
    assert 0.3 < at / last < 0.5
    assert_at(browser, played, at)


@pytest.mark.slow
def test_play_runs_at_the_speed_picked_until_it_is_paused_or_the_game_is_won(opened):
    browser = opened(replay(SAMPLE))
    browser.value(
        "var pauses = [], wait = setTimeout; setTimeout = (f, ms) => (pauses.push(ms), wait(f, ms))"
    )
    browser.choose("#speed", "0.25")
    browser.press(" ")
    assert (browser.text("#play"), browser.value("Math.max(...pauses)")) == ("Pause", 5600)
    browser.press(" ")
    assert browser.text("#play") == "Play"
    browser.choose("#speed", "8")
    browser.press("End", *["ArrowLeft"] * 3, " ")
    browser.until("play.textContent === 'Play'")
    assert 175 in browser.value("pauses")
    assert re.fullmatch("Move 126: .* to home. The game is won.", browser.text("#caption"))


@pytest.mark.slow
def test_space_plays_after_a_click_but_presses_a_button_that_was_tabbed_to(opened):
    browser = opened(replay(SAMPLE))
    browser.click("#next")
    browser.press(" ")
    assert browser.text("#play") == "Pause"
    browser.click("#play")
    browser.press("Home", "Tab", " ")
    assert (browser.value("slider.valueAsNumber"), browser.text("#play")) == (1, "Play")


@pytest.mark.slow
@pytest.mark.parametrize("screen", [TABLET, SMALL_PHONE, PHONE_ON_ITS_SIDE])
def test_a_long_caption_and_verdict_are_not_cut_off(opened, screen):
    browser = opened(replay(b"#1\n1 | 2a | 9C | a | x\n2 | 12 | 6S | 2 | a remark of some length\n"), screen)
    assert len(browser.text("#caption")) > 120
    assert_nothing_clipped(browser)


@pytest.mark.slow
def test_reload_and_back_return_to_the_same_move(opened):
    played = replay(SAMPLE)
    browser = opened(played)
    browser.click("#slider", across=0.6)
    browser.press("ArrowRight")
    at = browser.value("slider.valueAsNumber")
    browser.until(f"location.hash === '#step={at}'")
    browser.reload()
    assert_at(browser, played, at)
    browser.leave_and_come_back()
    assert_at(browser, played, at)


@pytest.mark.slow
def test_a_rejected_solution_opens_at_its_bad_move_with_black_cards_black(opened):
    played = replay(b"#1\n2a 12")
    browser = opened(played)
    assert browser.text("#verdict").startswith("Invalid.")
    assert browser.text("#caption").startswith(
        "Move 2 (12) is illegal: 6 of spades does not go on 8 of spades"
    )
    assert browser.shows("#verdict .named") and "alternate-colour" not in browser.text("body > header")
    assert browser.text("#moves .bad[aria-current] .number") == "2"
    colours = """["#caption .named", "[data-card='6S']", "#caption"].map(
                   (part) => getComputedStyle(document.querySelector(part)).color)"""
    in_caption, on_card, of_caption = browser.value(colours)
    assert in_caption == on_card != of_caption
    blamed = """[...document.querySelectorAll(".blamed")].map((card) => card.dataset.card).sort()"""
    assert browser.value(blamed) == ["6S", "8S"]
    assert_shows(browser, played.positions[-1])
    browser.press("ArrowLeft")
    assert browser.value(blamed) == []


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["klondike_by_threes", "gypsy", "die_schlange", "canfield", "golf"])
def test_a_patience_is_shown_and_its_last_step_says_unfinished(opened, preset):
    played = replay(opening_of(preset))
    browser = opened(played)
    for key, at in [("End", -1), ("ArrowLeft", -2), ("Home", 0), ("ArrowRight", 1)]:
        browser.press(key)
        assert_shows(browser, played.positions[at])
        assert browser.text("#caption").endswith("The game is unfinished.") == (at == -1)


@pytest.mark.slow
def test_the_passes_that_are_left_are_shown(opened):
    moves = (*[DRAW] * 8, REDEAL)
    browser = opened(replay(str(Solution(numbered_game(5, None, "vegas"), moves)).encode()))
    for key, label in [("Home", "3 passes"), ("End", "2 passes"), ("Home", "3 passes")]:
        browser.press(key)
        assert browser.text(".waste .label") == label


@pytest.mark.slow
@pytest.mark.parametrize("screen", [PHONE, PHONE_ON_ITS_SIDE])
@pytest.mark.parametrize("rules", [Rules(), Rules(columns=18, cells=0), Rules(columns=5, cells=8)])
def test_a_phone_shows_board_buttons_and_caption_together_but_no_keys(opened, rules, screen):
    played = replay(b"12", 1, rules)
    browser = opened(played, screen)
    assert_in_sight(browser, "#table", "#caption", "#next", "#speed", "#slider")
    assert browser.box(".cloth")["height"] <= browser.box("#table")["height"]
    assert_shows(browser, played.positions[-1])
    assert browser.box("#next")["height"] >= 44
    assert browser.box(".rank")["height"] >= 10
    assert not browser.shows("#keys")


@pytest.mark.slow
def test_red_suits_are_hollow_and_black_ones_solid(opened):
    browser = opened(replay(SAMPLE))
    fills = browser.value(
        """["7H", "7D", "7S", "7C"].map(
             (name) => getComputedStyle(document.querySelector(`[data-card="${name}"] .corner`)).fill)"""
    )
    assert [fill == "none" for fill in fills] == [True, True, False, False]
    assert browser.shows("#keys")


@pytest.mark.slow
def test_the_users_text_stays_text(opened, tmp_path):
    (tmp_path / NAME).write_text(WITH_MARKUP)
    browser = opened(replay(tmp_path / NAME))
    assert browser.value("document.querySelector('#user')") is None
    assert browser.text("#name") == NAME
    for part in ("#verdict", "#caption", "#moves li:nth-child(2)", "#moves .bad"):
        assert MARKUP in browser.text(part)
