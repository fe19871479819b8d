"""The page of `replay --html`: as text, and in headless Chromium where that is installed."""

import re
from pathlib import Path

import pytest

from support.browser import CHROMIUM, Browser
from surecell import Rules
from surecell.answers.replaying import replay

SAMPLE = Path(__file__).parents[1] / "samples" / "solution-1.txt"
MARKUP = "</script><b id=user>$title &amp; <!--"
# Shirl Hart's notation ends each line in free text. Deal 1 has no room for the second move.
WITH_MARKUP = f"#1\n1 | 2a | 9C | a | {MARKUP}\n2 | 2a | 8S | a | {MARKUP}\n"
NAME = "<b id=user>&amp;.txt"

CARDS_ON_SCREEN = """[...document.querySelectorAll(".card")].map((card) => {
  const box = card.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 10).closest(".card");
  return [card.dataset.card, box.x, box.y, top === card];
})"""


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


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def opened(chromium, tmp_path):
    def open_page(played, **size):
        played.save_html(page)
        chromium.open(page, **size)
        return chromium

    page = tmp_path / "page.html"
    yield open_page
    assert chromium.heard("Runtime.exceptionThrown") == chromium.heard("Log.entryAdded") == []
    assert [each["request"]["url"] for each in chromium.heard("Network.requestWillBeSent")] == [page.as_uri()]


def assert_shows(browser, position):
    """Each pile is read off the screen: the cards whose top edge can be seen, by where they lie."""
    cards = sorted(browser.value(CARDS_ON_SCREEN), key=lambda card: card[2])
    assert len(cards) == 52
    piles = {f"column {number}": column for number, column in enumerate(position.columns, 1)}
    piles |= {f"cell {number}": [card] if card else [] for number, card in enumerate(position.cells, 1)}
    for suit, count in zip("CDHS", position.home, strict=True):
        piles[suit] = ["A23456789TJQK"[count - 1] + suit] if count else []
    for place, pile in piles.items():
        slot = browser.box(f'[data-place="{place}"]')
        lowest = 10_000 if "column" in place else slot["y"] + 1
        seen = [
            name
            for name, x, y, shows in cards
            if shows and abs(x - slot["x"]) < 1 and slot["y"] - 1 < y < lowest
        ]
        assert seen == list(map(str, pile)), place


@pytest.mark.slow
def test_buttons_keys_slider_and_list_all_move_the_cards(opened):
    played = replay(SAMPLE)
    browser, positions = opened(played), played.positions
    assert browser.text("#verdict").startswith("✓ Valid")
    assert_shows(browser, positions[0])
    for act, what, at in [
        (browser.click, "#next", 1),
        (browser.press, "ArrowRight", 2),
        (browser.click, "#back", 1),
        (browser.click, "#moves li:nth-child(10) button", 9),
        (browser.press, "ArrowLeft", 8),
        (browser.press, "End", len(positions) - 1),
        (browser.click, "#next", len(positions) - 1),
        (browser.press, "Home", 0),
        (browser.click, "#last", len(positions) - 1),
        (browser.click, "#first", 0),
    ]:
        act(what)
        assert browser.value("slider.valueAsNumber") == at
        assert_shows(browser, positions[at])
    browser.click("#slider", across=0.4)
    browser.press("ArrowRight")
    at = browser.value("slider.valueAsNumber")
    assert 0.3 < at / len(positions) < 0.5
    assert_shows(browser, positions[at])
    assert browser.text("[aria-current] .label") == played.turns[at - 1].label


@pytest.mark.slow
def test_play_runs_until_it_is_paused_or_the_game_ends(opened):
    browser = opened(replay(SAMPLE))
    browser.click("#play")
    assert browser.text("#play") == "Pause"
    browser.press(" ")
    assert browser.text("#play") == "Play"
    for key in ["End", *["ArrowLeft"] * 3, " "]:
        browser.press(key)
    browser.value("new Promise((done) => setInterval(() => play.textContent === 'Play' && done(), 50))")
    assert browser.text("#caption").startswith("Move 126:")


@pytest.mark.slow
def test_a_rejected_solution_opens_at_its_bad_move(opened):
    played = replay(b"#1\n2a 12")
    browser = opened(played)
    assert browser.text("#verdict").startswith("✗ Invalid")
    assert browser.text("#caption").startswith("✗ Move 2 (12) is illegal: 6♠ does not go on 8♠")
    assert browser.text("#moves .bad[aria-current] .label") == "✗ 2"
    crossed = """[...document.querySelectorAll(".cross")]
                 .filter((cross) => cross.getBoundingClientRect().width)
                 .map((cross) => cross.parentNode.dataset.card)"""
    assert browser.value(crossed) == ["6S", "8S"]
    assert_shows(browser, played.positions[-1])
    browser.press("ArrowLeft")
    assert browser.value(crossed) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(columns=13, cells=0), Rules(columns=2, cells=8)])
def test_it_fits_a_phone(opened, rules):
    played = replay(b"12", 1, rules)
    browser = opened(played, width=320, height=700)
    assert browser.value("[innerWidth, document.documentElement.scrollWidth]") == [320, 320]
    assert_shows(browser, played.positions[-1])
    assert browser.box("#next")["height"] >= 44


@pytest.mark.slow
def test_red_suits_are_hollow_and_black_ones_solid(opened):
    fills = opened(replay(SAMPLE)).value(
        """["7H", "7D", "7S", "7C"].map((name) => [".corner", ".face"].map(
             (part) => getComputedStyle(document.querySelector(`[data-card="${name}"] ${part}`)).fill))"""
    )
    assert [corner == face for corner, face in fills] == [True, True, False, False]


@pytest.mark.slow
def test_the_users_text_stays_text(opened, tmp_path):
    (tmp_path / NAME).write_text(WITH_MARKUP)
    browser = opened(replay(tmp_path / NAME))
    assert browser.value("document.querySelector('#user')") is None
    assert browser.text("#name") == NAME
    for part in ("#verdict", "#caption", "#moves li:nth-child(2)", "#moves .bad"):
        assert MARKUP in browser.text(part)
