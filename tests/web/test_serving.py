"""`surecell play` answers its own page and nobody else, and a search lasts only while it is wanted."""

import json
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import surecell
from support.browser import CHROMIUM, Browser
from surecell.web import serving
from surecell.web.replies import address_of, reply


@pytest.fixture(scope="module")
def server():
    with surecell.serve_page() as server:
        yield server


def send(address, path="/ask", body=None, **changes):
    """The response to what the page would send, but for some headers. None leaves one out."""
    host = urlsplit(address).netloc
    headers = {"Host": host, "Origin": f"http://{host}", "Content_Length": len(body or b""), **changes}
    connection = HTTPConnection(host, timeout=120)
    connection.putrequest("GET" if body is None else "POST", path, skip_host=True)
    for name, value in headers.items():
        if value is not None:
            connection.putheader(name.replace("_", "-"), str(value).format(port=connection.port))
    connection.endheaders(body)
    return closing(connection.getresponse())


def status_of(*arguments, **changes):
    with send(*arguments, **changes) as response:
        return response.status


@pytest.fixture
def endless(monkeypatch):
    """Makes the empty request a search without end. The event is set when that has been stopped."""
    stopped = threading.Event()

    def replying(request, progress, limits):
        if request:
            return reply(request, progress, limits)
        try:
            while True:
                progress("searching", 7, 0)
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(serving, "reply", replying)
    return stopped


def test_the_page_and_its_replies(server):
    with send(server.address, "/?from=elsewhere", Origin=None) as page:
        assert page.headers["Content-Type"] == "text/html" and b"<script" in page.read()
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    with send(server.address, "/engine.js") as script:
        assert script.headers["Content-Type"].endswith("/javascript")
    with send(server.address, body=b'{"do": "games"}') as answer:
        assert json.load(answer) == json.loads(json.dumps({"reply": reply({"do": "games"})}))


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({}, 200),
        ({"Host": "LocalHost:{port}", "Origin": "http://localhost:{port}"}, 200),
        ({"Host": "other.test:{port}", "Origin": "http://other.test:{port}"}, 403),
        ({"Host": "127.0.0.1", "Origin": "http://127.0.0.1"}, 403),
        ({"Host": None}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(server, changes, status):
    assert status_of(server.address, "/", **changes) == status
    assert status_of(server.address, body=b"{}", **changes) == status


def test_a_request_must_say_where_it_is_from(server):
    assert status_of(server.address, body=b"{}", Origin=None) == 403


@pytest.mark.parametrize(
    "path", ["/../serving.py", "/%2e%2e/files.py", "/static/engine.js", "/table.py", __file__]
)
def test_no_other_file_is_served(server, path):
    assert status_of(server.address, path) == 404


@pytest.mark.parametrize(
    ("body", "length", "status"),
    [
        (b"", None, 411),
        (b"", -1, 411),
        (b"", serving.LARGEST_REQUEST + 1, 413),
        (b"", "9" * 5000, 413),
        (b"[]", 2, 400),
        (b"\xff{", 2, 400),
        (b"[" * 100_000, 100_000, 400),
    ],
    ids=range(7),
)
def test_a_bad_body_is_refused(server, body, length, status):
    assert status_of(server.address, body=body, Content_Length=length) == status


def test_a_search_reports_holds_up_nothing_and_stops_when_the_browser_leaves(server, endless):
    with send(server.address, body=b"{}") as search:
        assert json.loads(search.readline()) == {"progress": {"stage": "searching", "done": 7, "total": 0}}
        with send(server.address, body=b'{"do": "games"}') as answer:
            assert "error" not in json.load(answer)["reply"]
        assert not endless.is_set()
    assert endless.wait(60)


def test_closing_the_server_stops_its_searches(endless):
    server = surecell.serve_page()
    with send(server.address, body=b"{}") as search:
        search.readline()
        server.close()
        assert endless.wait(60) and b"reply" not in search.read()


def test_a_port_that_is_taken_is_named(server, cli):
    port = urlsplit(server.address).port
    ran = cli("play", "--no-open", "--port", port)
    assert ran.status == 2 and f"cannot listen on port {port}: " in ran.err and not ran.out


@pytest.mark.parametrize("words", [["0"], ["missing.board"], ["--prot", "1"]])
def test_a_bad_game_is_refused_before_anything_is_served(cli, words):
    assert cli("play", "--no-open", *words)[:2] == (2, "")


def test_the_command_opens_a_browser_at_the_game_and_leaves_at_ctrl_c(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    command = [sys.executable, "-m", "surecell", "play", "617", "--game", "eight_off"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as play:
        try:
            address = play.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert address.endswith("/" + address_of(surecell.numbered_game(617, layout="eight_off")))
            assert play.stdout.readline() == f"opened {address}\n"
            assert status_of(address, "/") == 200
            play.send_signal(signal.SIGINT)
            assert play.wait(60) == 130 and "Traceback" not in play.stderr.read()
        finally:
            play.kill()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
@pytest.mark.slow
def test_a_browser_hears_progress_and_cancels(server, endless, tmp_path):
    with closing(Browser(tmp_path)) as browser:
        browser.open(server.address)
        heard = browser.value(
            """(async () => {
                const { ask } = await import("./engine.js"), stop = new AbortController();
                let search;
                const progress = await new Promise((onProgress) => {
                    search = ask({}, { long: true, onProgress, signal: stop.signal }).catch((e) => e.name);
                });
                const short = await ask({ do: "nothing" });
                stop.abort();
                return [progress.done, short.error, await search];
            })()"""
        )
        assert heard == [7, "there is no request 'nothing'", "AbortError"]
        assert endless.wait(60)
