"""A real site, from a plain host, in real browsers. One tab serves the tests of Chromium, in their order."""

import json
import zlib
from contextlib import closing

import pytest

import surecell
from support.browser import CHROMIUM, PHONE, Browser, shared_browser
from support.firefox import FIREFOX, Firefox
from support.hosts import Host, asking, with_engine
from support.table import Player, assert_shows, piles_shown
from surecell.display.table import faces_of
from surecell.web.files import page_files
from surecell.web.publishing.folder import put_site
from surecell.web.publishing.site import site_files
from surecell.web.publishing.tools import find_tools
from surecell.web.replies import reply

pytestmark = pytest.mark.slow

WON, LOST = ({"do": "decide", "place": f"deal={number}"} for number in (24, 11982))
HUGE = {"do": "decide", "place": "game=fan&deal=15"}  # Lost, by over three million positions.
SHOW = {"do": "show", "place": "deal=1"}
CANCELLING = with_engine(
    f"""const stop = new AbortController();
    let search, hasEnded = false;
    await new Promise((resolve) => {{
        const onProgress = ({{ stage, done }}) => stage === "searching" && done > 1000 && resolve();
        search = ask({json.dumps(HUGE)}, {{ long: true, onProgress, signal: stop.signal }})
            .catch((error) => error.name).finally(() => (hasEnded = true));
    }});
    const {{ place }} = await ask({json.dumps(SHOW)});
    const hadEnded = hasEnded;
    stop.abort();
    return [place, hadEnded, await search, (await ask({json.dumps(LOST)}, {{ long: true }})).verdict];"""
)
CANCELLED = ["game=freecell&deal=1", False, "AbortError", "unwinnable"]


def native(request):
    return json.loads(json.dumps(reply(request)))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    try:
        find_tools()
    except surecell.InputError as missing:
        pytest.skip(str(missing))
    return surecell.write_site(tmp_path_factory.mktemp("published") / "site")


@pytest.fixture(scope="module")
def host(site):
    with Host(site.folder) as host:
        yield host


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """Stands in, as a proxy, for every other host. So it hears the workers too."""
    with Host(tmp_path_factory.mktemp("nothing")) as host:
        yield host


@pytest.fixture(scope="module")
def tab(host, elsewhere, tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with closing(Browser(tmp_path_factory.mktemp("profile"))) as browser:
        # A context of its own, since most of the browser's own errands would go to the proxy too.
        browser.tab = {}
        context = browser.call("Target.createBrowserContext", proxyServer=elsewhere.origin)
        target = browser.call("Target.createTarget", url="about:blank", **context)
        browser.tab = browser.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log"):
            browser.call(f"{domain}.enable")
        Player(browser, host.address).open("game=freecell&deal=1")
        yield browser


def test_it_is_small_and_carries_its_licences(site):
    files = [path.read_bytes() for path in site.folder.rglob("*") if path.is_file()]
    compressed = sum(len(zlib.compress(data)) for data in files)
    assert site.compressed_size == pytest.approx(compressed, rel=0.01) and compressed < 9_000_000
    notice = (site.folder / "licences.txt").read_text("utf-8")
    for words in (
        "Mozilla Public License Version 2.0",
        "Makoto Matsumoto and Takuji Nishimura",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "= Surecell ====================\n\nMIT License",
    ):
        assert words in notice


def test_a_person_can_play_ask_and_have_a_file_checked(tab, host, tmp_path):
    player, start = Player(tab, host.address), surecell.deal(1)
    player.drag("6S", "cell 1")
    moved = surecell.apply_move(surecell.Rules(), start, surecell.Move.parse("column 1 to cell 1"))
    assert_shows(tab, moved)
    player.click("#ask")
    assert player.verdict() == "solved"
    player.go_back()
    assert_shows(tab, start)
    surecell.certify(11982).certificate.save(tmp_path / "lost")
    assert "cannot be won" in player.drop(tmp_path / "lost")
    assert tab.complaints() == []


def test_on_a_phone_a_reload_keeps_the_place_and_markup_stays_text(tab, host):
    player = Player(tab, host.address + "?phone").open("game=freecell&deal=1", PHONE)
    player.drag("6S", "cell 1")
    place, shown = player.place, piles_shown(tab)
    assert shown != faces_of(surecell.deal(1))
    tab.reload()
    assert (player.wait().place, piles_shown(tab)) == (place, shown)
    player.click("#new", "#to-paste")
    assert "<img" in player.paste("<img/id=user> AH")
    assert tab.value("document.getElementById('user')") is None


@pytest.mark.parametrize(
    ("place", "name"),
    [
        ("deal=24", "solution.txt"),
        ("deal=11982", ".cert"),
        ("game=bakers_game&deal=10", ".cert"),
        ("game=klondike_by_threes&deal=2010", ".cert"),
        ("game=klondike&deal=2004", "solution.txt"),
        ("game=gypsy&deal=2004", "solution.txt"),
    ],
)
def test_webassembly_writes_the_native_evidence_byte_for_byte(tab, place, name):
    request = {"do": "evidence", "place": place, "peek": True}
    answer = tab.value(asking(request))
    assert answer == native(request) and answer["name"].endswith(name)


@pytest.mark.parametrize(
    ("question", "long"),
    [
        (WON, True),
        (LOST, True),
        ({"do": "winnable", "game": "freecell", "seed": 1}, True),
        ({"do": "winnable", "game": "golf", "seed": 1, "level": "easy"}, True),
        ({"do": "decide", "place": "game=klondike_by_threes&deal=5"}, True),
        ({"do": "decide", "place": "game=spiderette&deal=5"}, True),
        (SHOW, False),
        ({"do": "games"}, False),
        ({"do": "read", "game": "freecell", "text": surecell.write_board(surecell.deal(617))}, False),
    ],
)
def test_the_replies_are_the_native_ones(tab, question, long):
    answer = tab.value(asking(question, long))
    assert answer == native(question) and "error" not in answer


def test_a_search_holds_up_no_play_and_can_be_cancelled(tab):
    assert tab.value(CANCELLING) == CANCELLED


def test_a_check_runs_beside_a_search(tab):
    script = f"""const stop = new AbortController();
        const manner = {{ long: "search", signal: stop.signal }};
        const search = ask({json.dumps(HUGE)}, manner).catch((error) => error.name);
        const {{ verdict }} = await ask({json.dumps(WON)}, {{ long: "check" }});
        stop.abort();
        return [verdict, await search];"""
    assert tab.value(with_engine(script)) == ["solved", "AbortError"]


@pytest.mark.parametrize("missing", ["surecell.zip", "keys.js", "style.css"])
def test_a_file_that_fails_on_the_first_visit_is_told_of_with_a_way_to_try_again(site, missing):
    browser = shared_browser()
    with Host(site.folder) as host:  # On a port of its own, for which the browser has kept nothing.
        host.missing = missing
        browser.open(host.address + "#deal=617")
        browser.until("!document.getElementById('retry').hidden")
        browser.value("new Promise((done) => setTimeout(done, 300))")
        assert browser.text("#loading-words").startswith(
            "The page could not start. Part of it did not arrive"
        )
        if missing == "surecell.zip":
            host.missing = None
            browser.click("#retry")
            browser.until("document.title.startsWith('FreeCell, deal 617')")
        browser.open("about:blank")


def test_after_one_visit_it_works_offline_and_a_small_device_gets_unknown(tab, host):
    tab.until("document.getElementById('offline').textContent === 'Ready to play offline'")
    tab.until("navigator.serviceWorker.controller")
    host.is_down = True
    small = "Object.defineProperty(navigator, 'deviceMemory', { value: 1 })"
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=small)
    tab.open(host.address + "?again")
    answer = tab.value(asking(HUGE))
    assert answer["verdict"] == "unknown" and "memory" in answer["reason"]
    assert tab.value(asking(LOST))["verdict"] == "unwinnable"


def test_a_republished_site_is_used_at_once_and_then_offline(tab, host, site):
    tab.until("navigator.serviceWorker.controller")
    page = page_files()
    page["engine.js"] += b"document.documentElement.dataset.version = 'second';"
    parts = [*site.folder.glob("pyodide-*/*"), *site.folder.glob("page-*/surecell.zip")]
    notice = (site.folder / "licences.txt").read_bytes()
    put_site(site_files(page, {path.name: path.read_bytes() for path in parts}, notice), site.folder)
    (new,) = (path.name for path in site.folder.glob("page-*"))
    host.is_down, before = False, len(host.asked)
    tab.open(host.address + "index.html")
    tab.until("document.documentElement.dataset.version === 'second'")
    tab.value("navigator.serviceWorker.ready.then((found) => { window.registration = found })")
    tab.until("registration.waiting")
    assert not [path for path in host.asked[before:] if "pyodide-" in path]
    tab.open(host.origin)  # The old version stays while any tab uses it.
    tab.until("caches.keys().then((names) => (window.kept = names)) && window.kept?.length === 1")
    assert tab.value("kept") == [f"surecell {host.address} {new}"]
    host.is_down = True
    tab.open(host.address)
    tab.until("document.documentElement.dataset.version === 'second'")
    assert tab.value(asking(SHOW, long=False)) == native(SHOW)


def test_no_other_host_was_asked(tab, elsewhere):
    # Chromium asks for the first with any page or none, and for the second with any form.
    assert set(elsewhere.asked) <= {"www.google.com:443", "content-autofill.googleapis.com:443"}
    tab.open("http://other.test/")
    assert "http://other.test/" in elsewhere.asked


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_firefox_runs_it_both_ways(site, elsewhere, tmp_path):
    with (
        Host(site.folder) as host,
        surecell.serve_page() as server,
        closing(Firefox(tmp_path, elsewhere.server_port)) as firefox,
    ):
        for address in (server.address, host.address):
            firefox.open(address)
            assert firefox.value(asking(WON)) == native(WON)
            assert firefox.value(CANCELLING) == CANCELLED
        assert firefox.value("navigator.serviceWorker.ready.then(({ scope }) => scope)") == host.address
