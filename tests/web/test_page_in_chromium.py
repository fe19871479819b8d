"""The page as people use it. A test that takes a `player` may be run on the static site too."""

import time
from pathlib import Path

import pytest

import surecell
from support.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SCREENS, SMALL_PHONE, TABLET, shared_browser
from support.table import (
    ENDGAME,
    NEARLY_WON,
    Player,
    assert_at,
    assert_in_sight,
    assert_nothing_clipped,
    assert_shows,
    piles_shown,
)
from surecell.game.games import Game, numbered_game
from surecell.game.presets import GAMES
from surecell.notation.writing.boards import write_board
from surecell.spec.patience import PatiencePosition
from surecell.spec.rules import DECK, STANDARD, Position
from surecell.web.replies import address_of, addresses, reply

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "samples"
MARKUP = "<img id=user src=x onerror=alert(1)>"
DEAL_1, LOST = "game=freecell&deal=1", "game=freecell&deal=1&moves=2a.2b.2c.2d"
HARD = "game=fan&deal=15"
SHAPES = [
    "eight_off",
    "seahaven_towers",
    "fan",
    "klondike_by_threes",
    "gypsy",
    "simple_simon",
    "die_schlange",
    "spider",
    "canfield",
    "flower_garden",
    "black_hole",
]


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_dragging_tapping_reload_and_back(player, screen):
    player.open(DEAL_1, screen)
    player.drag("9C", "cell 2")
    player.tap("8S", "cell 4")
    player.tap("TD", "TD")
    assert_at(player, f"{DEAL_1}&moves=2b.2d.2a")
    player.drag("6S", "5C")
    assert player.message.startswith("6 of spades does not go on 5 of clubs")
    assert_at(player, f"{DEAL_1}&moves=2b.2d.2a")
    player.click("#undo")
    player.browser.reload()
    assert_at(player.wait(), f"{DEAL_1}&moves=2b.2d.2a&at=2")
    player.click("#redo")
    assert_at(player, f"{DEAL_1}&moves=2b.2d.2a")
    for place in ("2b.2d.2a&at=2", "2b.2d.2a", "2b.2d"):
        player.go_back()
        assert_at(player, f"{DEAL_1}&moves={place}")
    player.browser.leave_and_come_back()
    assert_at(player.wait(), f"{DEAL_1}&moves=2b.2d")


def test_the_keyboard_alone_moves_runs_and_wins(player):
    browser = player.open(NEARLY_WON).browser
    player.click("#options", "#autoplay")
    player.press("Escape", "Tab")
    focused = "document.activeElement.ariaLabel"
    assert browser.value(focused) == "Column 1: king of clubs, queen of diamonds, jack of spades"
    player.press("ArrowUp", "Enter", "ArrowRight", " ")
    assert_at(player, f"{NEARLY_WON}&moves=122")
    player.press("3", "f", "4", "c", "u", "u", "r")
    assert_at(player, f"{NEARLY_WON}&moves=122.3h.4a&at=2")
    player.click("#options", "#autoplay")
    player.press("Escape", "5", "7", "4", "8")
    assert (browser.shows("#won"), player.message) == (True, "The game is won!")
    player.press("u")
    assert not browser.shows("#won")


@pytest.mark.parametrize("motion", [False, True])
def test_cards_move_and_celebrate_only_for_those_who_want_motion(player, motion):
    browser = player.open(f"{NEARLY_WON}&moves=4a", motion=motion).browser
    player.press("5", "7")
    browser.until("!document.getElementById('won').hidden")
    moving = browser.value("document.getAnimations().length")
    assert moving >= 52 if motion else moving == 0


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_a_hint_the_win_and_its_file(player, screen, tmp_path):
    browser = player.open(NEARLY_WON, screen).browser
    player.click("#hint")
    assert player.verdict() == "solved"
    assert player.message.startswith("Hint: ")
    assert browser.shows(".card.highlighted") and browser.shows(".aim")
    assert surecell.verify(downloaded(player, tmp_path), Position.parse(ENDGAME))
    browser.choose("#speed", "8")
    player.click("#watch")
    browser.until("!document.getElementById('won').hidden")
    player.go_back()
    assert player.place.endswith("&at=0")


def downloaded(player, folder):
    player.browser.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    player.click("#download")
    player.browser.until("document.getElementById('message').textContent.startsWith('Saved as')")
    path = folder / player.message.removeprefix("Saved as ").removesuffix(".")
    while not path.exists():
        time.sleep(0.02)
    return path


def test_a_lost_game_its_certificate_and_the_move_that_lost_it(player, tmp_path):
    browser = player.open(LOST).browser
    player.click("#always")
    assert player.verdict() == "unwinnable"
    assert "can never move" in browser.text("#why") and browser.shows(".card.stuck")
    asked = len(browser.heard("Network.requestWillBeSent"))
    assert surecell.check(downloaded(player, tmp_path), addresses.read(LOST).here)
    assert not [
        each
        for each in browser.heard("Network.requestWillBeSent")[asked:]
        if "/ask" in each["request"]["url"]
    ]
    player.click("#blame")
    browser.until("document.querySelector('.card.blamed')")
    assert player.message.startswith("Move 3 lost it: 10 of diamonds from column 2 to cell 3")
    assert_at(player, f"{LOST}&at=2")
    assert player.verdict() == "solved"
    player.click("#redo")
    assert player.verdict() == "unwinnable"


def test_a_search_holds_up_no_move_and_its_late_reply_is_not_shown(player):
    """The reply is held back in the page, where cancelling can no longer stop it."""
    browser = player.open(f"{LOST}&at=2").browser
    browser.value(
        """import(document.querySelector("[src$='main.js']").src.replace("main", "asking"))
           .then(({ Work }) => {
             const { run } = Work.prototype;
             Work.prototype.run = async function (request) {
               const reply = await run.call(this, request);
               await new Promise((done) => (window.release = done));
               return reply;
             };
           })"""
    )
    player.click("#ask")
    browser.until("window.release")
    player.click("#redo")
    browser.value("release(), new Promise((done) => setTimeout(done))")
    assert browser.text("#headline") == "Can it still be won?"


def test_a_long_search_shows_progress_and_is_cancelled(player):
    browser = player.open(HARD).browser
    player.click("#ask")
    browser.until("/[0-9] positions/.test(document.querySelector('#searching small').textContent)")
    player.click("#cancel")
    assert (browser.shows("#searching"), browser.shows("#ask")) == (False, True)


def test_a_limit_is_shown_as_unknown():
    with surecell.serve_page(limits=surecell.Limits(max_positions=50)) as server:
        player = Player(shared_browser(), server.address).open("deal=11982")
        player.click("#hint")
        assert (player.verdict(), player.message) == ("unknown", "No winning move was found.")
        assert "limit of 50 positions" in player.browser.text("#grounds")
        assert not player.browser.shows("#download")


def test_a_deal_by_number_and_a_random_one(player):
    browser = player.open().browser
    player.click("#new")
    browser.choose("#deal-game", "eight_off")
    browser.fill("#deal-number", MARKUP)
    player.press("Enter")
    assert MARKUP in browser.text("#deal-fault")
    browser.fill("#deal-number", "617")
    player.press("Enter")
    assert_at(player, "game=eight_off&deal=617")
    assert browser.value("document.title") == "Eight Off, deal 617 · Surecell"
    player.click("#new", "#random")
    browser.until("!document.getElementById('dealing').open")
    assert surecell.solve(addresses.read(player.place).game, fast=True).solution
    assert browser.text("#headline") == "This can be won"
    player.go_back()
    assert_at(player, "game=eight_off&deal=617")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_a_pasted_board_is_shown_first_and_markup_stays_text(player, screen):
    browser, start = player.open(DEAL_1, screen).browser, numbered_game(9, None, "seahaven_towers").start
    player.click("#new", "#to-paste")
    assert "<img" in player.paste(f"{MARKUP} AH\n{MARKUP}")
    assert browser.value("document.getElementById('user')") is None
    player.paste(write_board(start))
    assert browser.value("document.getElementById('paste-go').disabled")
    assert browser.text("#paste-offers button") == "Seahaven Towers, deal 9"
    player.click("#paste-offers button")
    assert player.reading().startswith("Seahaven Towers, deal 9. Read column by column")
    assert_shows(browser, start, "#paste-table")
    assert player.place == DEAL_1
    player.click("#paste-go")
    assert_at(player, "game=seahaven_towers&deal=9")


def test_a_position_is_entered_by_tapping(player):
    browser = player.open(DEAL_1, PHONE).browser
    player.click("#new", "#to-enter")
    browser.until("document.querySelector('#enter-table [aria-pressed=true]')")
    player.click('#deck [value="QH"]', '#deck [value="2C"]', "#enter-remove", '#deck [value="KH"]')
    player.click('#enter-table [data-place="cell 2"]', '#deck [value="KS"]', "#enter-go")
    browser.until("!document.getElementById('entering').open")
    assert_shows(browser, Position.parse("13 13 11 12 ; - KS ; QH KH ; ; ; ; ; ; ;"))


def test_dropped_files_get_their_verdicts(player, tmp_path):
    browser = player.open("game=freecell&deal=7").browser
    words = player.drop(SAMPLES / "binary-2.cert")
    assert words.startswith("Valid certificate")
    assert "not the game on the table" in words
    player.press("Escape")

    path = tmp_path / MARKUP
    path.write_text(f"#1\n1 | 2a | 9C | a | x\n2 | 2a | 8S | a | {MARKUP}\n")
    words = player.drop(path)
    assert words.startswith(f"Invalid solution{MARKUP} is about: FreeCell, deal 1.That is not the game")
    assert player.place == "game=freecell&deal=7"
    player.click("#check-result button")
    assert_at(player, f"{DEAL_1}&moves=2a")
    assert MARKUP in player.message and browser.shows('.blamed[data-card="8S"]')
    assert browser.value("document.getElementById('user')") is None


def test_a_reserve_a_hole_and_another_programs_deal(player):
    browser = player.open("game=golf&deal=5", SMALL_PHONE).browser
    player.tap("stock")
    assert_at(player, "game=golf&deal=5&moves=sh")
    player.visit("#game=king_albert&deal=5")
    move = next(
        move for move in reply({"do": "show", "place": player.place})["legal"] if "reserve" in move["from"]
    )
    player.tap(move["from"], piles_shown(browser)[move["to"]][-2:])
    assert_shows(browser, addresses.read(player.place).now)
    assert "moves=r" in player.place
    player.click("#new")
    browser.choose("#deal-game", "klondike")
    assert "Only a king" in browser.text("#deal-rules")
    browser.choose("#deal-program", "greenfelt:")
    player.click("#deal")
    assert_at(player, "game=klondike&deal=greenfelt:5")


def test_a_bad_address_is_explained(player):
    player.open("game=<b>poker")
    assert player.message.startswith("The address could not be opened: there is no game")
    assert player.browser.value("document.querySelector('#message b')") is None


def test_face_down_cards_are_not_in_the_document_until_turned(player):
    browser, start = (
        player.open("game=klondike&deal=5", PHONE).browser,
        numbered_game(5, None, "klondike").start,
    )

    def named():
        cards = "[...document.querySelectorAll('#table .card')]"
        return browser.value(
            f"{cards}.filter((card) => card.dataset.card || card.querySelector('.rank')).length"
        )

    assert named() == 7
    assert browser.value("document.querySelector('[data-place=stock]').ariaLabel") == "Stock: 24 face down"
    player.tap("stock")
    assert (named(), piles_shown(browser)["waste"]) == (8, str(start.stock[0]))
    player.click("#undo")
    assert named() == 7
    player.visit("#game=klondike_by_threes&deal=2003")
    player.click("#hint")
    assert player.verdict() == "unknown" and browser.text("#headline").startswith("Estimate: about ")
    assert player.message.startswith("Hint: ") and not browser.shows("#watch")
    player.click("#peek")
    assert player.verdict() == "solved"
    player.click("#hint")
    assert player.message.startswith("Hint, by peeking: ")
    assert browser.text("#grounds").startswith("Klondike by threes (draw 3): a checked win in")
    assert browser.text("#grounds").endswith("This verdict knows the face-down cards.")
    browser.choose("#speed", "0.25")
    player.click("#watch", "#restart")
    assert browser.value("document.querySelectorAll('#moves .ahead').length") > 50
    assert browser.value("document.querySelectorAll('#moves .named').length") <= 1


@pytest.mark.parametrize("screen", SCREENS)
def test_each_shape_of_game_fits_the_screen_with_ranks_that_can_be_read(player, screen):
    browser = player.open(screen=screen).browser
    for name in SHAPES:
        game = numbered_game(5, None, name)
        player.visit(address_of(game))
        assert_shows(browser, game.start)
        assert_in_sight(browser, "#table", "#message", "#hint", "#ask", "#new", "#speed")
        assert browser.box("#table .rank")["height"] >= 8, name


@pytest.mark.parametrize("screen", [DESKTOP, TABLET, (961, 700), (360, 640), SMALL_PHONE, PHONE_ON_ITS_SIDE])
def test_no_words_are_cut_off_and_no_control_is_covered(player, screen):
    browser = player.open(LOST, screen).browser
    player.click("#ask")
    assert player.verdict() == "unwinnable"
    width = browser.box(".card")["width"]
    player.press("1", "3")
    assert len(player.message) > 70 and browser.box(".card")["width"] == width
    assert_nothing_clipped(browser)
    player.visit("#game=klondike_by_threes&deal=2003&foundations=stay&moves=sw.sw.xx")
    player.click("#hint")
    assert player.verdict() and len(browser.text("#grounds")) > 100
    assert_nothing_clipped(browser)
    assert_in_sight(browser, "#hint")


def test_gypsy_fits_a_small_phone_and_a_hint_scrolls_to_its_cards(player):
    browser = player.open("game=gypsy&deal=5&moves=st.st.st.st.st", SMALL_PHONE).browser
    assert browser.box("#verdict")["height"] < 60
    assert browser.box(".cloth")["height"] <= browser.box("#table")["height"]
    line = " ".join(str(card) for card in reversed(DECK))
    player.visit(address_of(Game(STANDARD, Position.parse(f"0 0 0 0 ; ; {line} ; ; ; ; ; ; ;"))))
    player.click("#hint")
    assert player.verdict() == "solved"
    card, table = browser.box(".card.highlighted"), browser.box("#table")
    assert table["top"] <= card["top"] and card["bottom"] <= table["bottom"] < browser.box(".cloth")["height"]


def test_the_end_of_a_column_of_fifty_is_reached_and_played(player):
    cards = list(reversed(DECK)) * 2
    columns = (tuple(cards[:50]), *(tuple(cards[50 + n :: 8]) for n in range(8)))
    start = PatiencePosition((0,) * 8, (None,) * 8, columns)
    browser = player.open(address_of(Game(GAMES["der_katzenschwanz"], start))[1:], PHONE).browser
    player.press("1")
    assert browser.box(".card.held")["bottom"] <= browser.box("#table")["bottom"]
    player.press("c")
    assert piles_shown(browser)["column 1"].count(" ") < 49
