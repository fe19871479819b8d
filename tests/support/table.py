"""The table as a person sees it, and a player who uses the page. Either way of running it will do."""

from support.browser import DESKTOP
from surecell.display.table import faces_of
from surecell.game.games import Game
from surecell.spec.rules import STANDARD, Position
from surecell.web.replies import address_of, addresses

ENDGAME = "10 10 10 10 ; ; KC QD JS ; KS ; JH ; KH JC QC ; KD JD QS ; QH ; ;"
NEARLY_WON = address_of(Game(STANDARD, Position.parse(ENDGAME)))[1:]

# Each pile is read off the screen: the cards that lie in its box, in the order in which they are stacked.
PILES_ON_SCREEN = """(table) => {
  const cards = [...table.querySelectorAll(".card")].sort((a, b) => a.style.zIndex - b.style.zIndex);
  const boxes = cards.map((card) => card.getBoundingClientRect());
  return Object.fromEntries([...table.querySelectorAll(".pile")].map((pile) => {
    const { left, right, top, bottom } = pile.getBoundingClientRect();
    const holds = (box) => Math.min(box.left - left, right - box.right, box.top - top, bottom - box.bottom);
    const names = cards.filter((_, n) => holds(boxes[n]) > -2).map((card) => card.dataset.card ?? "?");
    return [pile.dataset.place, names.join(" ")];
  }).filter(([, names]) => names));
}"""

# The words that a box hides, and the controls that lie under something else or off the screen.
CLIPPED = """[...document.querySelectorAll("header *, main *, #verdict, #caption")].filter((each) => {
  const onPurpose = ".table, .moves, svg, option, .unseen, .unasked [role=status]";
  if (!each.checkVisibility() || each.closest(onPurpose)) return false;
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const covers = (x) => each.contains(document.elementFromPoint(x, (top + bottom) / 2));
  if (each.matches("button, input, select")) return !covers(left + 3) || !covers(right - 3);
  const hidden = Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth);
  return each.clientHeight && hidden > 2;
}).map((each) => each.id || each.outerHTML.slice(0, 60))"""


def piles_shown(browser, table="#table"):
    return browser.value(f"({PILES_ON_SCREEN})(document.querySelector({table!r}))")


def assert_shows(browser, position, table="#table"):
    assert piles_shown(browser, table) == faces_of(position)


def assert_at(player, place):
    assert player.place == place, player.place
    assert_shows(player.browser, addresses.read(place).now)


def assert_nothing_clipped(browser):
    assert not (clipped := browser.value(CLIPPED)), clipped


def assert_in_sight(browser, *selectors):
    """Each is wholly on the screen, and the page does not scroll."""
    width, height = browser.value("[innerWidth, innerHeight]")
    root = "document.documentElement"
    assert browser.value(f"[{root}.scrollWidth, {root}.scrollHeight]") == [width, height]
    for selector in selectors:
        box = browser.box(selector)
        assert 0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height, (
            selector
        )


class Player:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def open(self, place="", screen=DESKTOP, **manner):
        self.browser.open(self.address + (place and f"#{place}"), *screen, **manner)
        return self.wait()

    def wait(self):
        """Until the page has loaded, and has answered every move."""
        self.browser.until(
            "document.body?.dataset.state === 'ready' && document.getElementById('loading').hidden"
        )
        return self

    def leave(self):
        """Forget the options, and fail if the browser had a complaint."""
        self.browser.value("localStorage.clear()")
        assert self.browser.complaints() == []

    @property
    def place(self):
        return self.browser.value("location.hash").removeprefix("#")

    @property
    def message(self):
        return self.browser.text("#message")

    def point(self, what):
        """The top edge of a card such as "7H", or the middle of a place such as "cell 1"."""
        if len(what) == 2:
            return self.browser.point(f'#table [data-card="{what}"]', down=0.1)
        return self.browser.point(f'#table [data-place="{what}"] .slot')

    def tap(self, *whats):
        for what in whats:
            self.browser.stroke(self.point(what))
            self.wait()

    def drag(self, card, to):
        start, end = self.point(card), self.point(to)
        self.browser.stroke(start, {key: (start[key] + end[key]) / 2 for key in start}, end)
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)
            self.wait()

    def click(self, *selectors):
        for selector in selectors:
            self.browser.click(selector)
            self.wait()

    def slow_down(self, milliseconds):
        """Every request takes that much longer."""
        self.browser.value(
            "var quick = fetch; fetch = async (...given) =>"
            f" (await new Promise((done) => setTimeout(done, {milliseconds})), quick(...given)); 0"
        )

    def go_back(self):
        self.navigate("history.back()")

    def visit(self, address):
        """Type another address of the same page."""
        self.navigate(f"location.hash = {address!r}")

    def navigate(self, script):
        self.browser.value(
            f"new Promise((done) => {{ addEventListener('hashchange', () => done()); {script} }})"
        )
        self.wait()

    def verdict(self):
        """The one that is shown, once there is one."""
        self.browser.until("document.getElementById('verdict').dataset.verdict")
        return self.browser.value("document.getElementById('verdict').dataset.verdict")

    def drop(self, path):
        """What the page says of a file."""
        self.browser.drop(path)
        self.browser.until("document.querySelector('#checking[open] #check-result h3, #pasting[open]')")
        return self.browser.text("#check-result")

    def paste(self, text):
        """What the dialog for boards, which is open, says of the text."""
        self.browser.fill("#paste-text", text)
        return self.reading()

    def reading(self):
        self.browser.until("document.getElementById('paste-words').textContent")
        return self.browser.text("#paste-words")
