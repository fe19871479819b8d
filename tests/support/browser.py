"""Headless Chromium, driven through its DevTools pipe: no port is opened, and no driver is needed."""

import atexit
import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from functools import cache
from itertools import product

import pytest

CHROMIUM = os.environ.get("SURECELL_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--remote-debugging-pipe",
]
PATIENCE = 180  # Seconds; only so that a dead browser fails a test rather than hanging it.
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
DESKTOP, PHONE, PHONE_ON_ITS_SIDE = SCREENS = (1280, 800), (390, 844), (844, 390)
TABLET, SMALL_PHONE = (1024, 768), (320, 568)


class Browser:
    def __init__(self, profile):
        flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", CHROMIUM, *flags, "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.unread, self.sent, self.events, self.tab = b"", 0, [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.tab = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()  # Which tells it to quit.
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium does not answer"
            more = self.process.stdout.read(1 << 20)
            assert more, "Chromium has quit"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params, **self.tab}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width=1100, height=760, *, dark=False, motion=False):
        """Load a file or an address afresh. A small screen is a phone's, with touch."""
        self.is_phone = min(width, height) < 500
        self.load("Page.navigate", url="about:blank")
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.is_phone}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.is_phone)
        wishes = {
            "prefers-reduced-motion": "no-preference" if motion else "reduce",
            "prefers-color-scheme": "dark" if dark else "light",
        }
        self.call("Emulation.setEmulatedMedia", features=[{"name": n, "value": wishes[n]} for n in wishes])
        self.events.clear()
        self.load("Page.navigate", url=path if isinstance(path, str) else path.as_uri())

    def load(self, method, **params):
        loads = len(self.heard("Page.loadEventFired"))
        self.call(method, **params)
        while len(self.heard("Page.loadEventFired")) == loads:
            self.receive()

    def reload(self):
        self.load("Page.reload")

    def leave_and_come_back(self):
        """Go to another page, and press Back."""
        self.load("Page.navigate", url="about:blank")
        history = self.call("Page.getNavigationHistory")
        self.events.clear()
        self.call(
            "Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"]
        )
        while not self.heard("Page.frameNavigated"):
            self.receive()
        self.until("document.readyState === 'complete'")

    def complaints(self):
        """Uncaught errors, breaches of the page's policy and failed requests, since the page was opened."""
        return self.heard("Runtime.exceptionThrown") + self.heard("Log.entryAdded")

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def until(self, condition):
        """Wait for an expression to be true."""
        deadline = time.monotonic() + PATIENCE
        while not self.value(f"Boolean({condition})"):
            assert time.monotonic() < deadline, (condition, self.complaints())
            time.sleep(0.02)

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def box(self, selector):
        return self.value(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")

    def shows(self, selector):
        return self.value(f"Boolean(document.querySelector({selector!r})?.checkVisibility())")

    def point(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        assert box["width"], f"{selector} is not shown"
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def click(self, selector, across=0.5, down=0.5):
        """With the mouse, on a phone too: Chromium makes a touch's click only after a while."""
        self.value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        self.stroke(self.point(selector, across, down), by_touch=False)

    def stroke(self, first, *others, by_touch=None):
        """Press at one point, move through the others, and let go."""
        if self.is_phone if by_touch is None else by_touch:
            for kind, point in [("touchStart", first), *(("touchMove", each) for each in others)]:
                self.call("Input.dispatchTouchEvent", type=kind, touchPoints=[point])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        moves = [("mouseMoved", each) for each in others]
        for kind, point in [("mousePressed", first), *moves, ("mouseReleased", (first, *others)[-1])]:
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def double_click(self, point):
        for count, kind in product((1, 2), ("mousePressed", "mouseReleased")):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=count, **point)

    def press(self, *keys):
        for key in keys:
            fields = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key) or ord(key.upper())}
            text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **fields)
            self.call("Input.dispatchKeyEvent", type="keyUp", **fields)

    def fill(self, selector, text):
        """Replace a field's text, as pasting does."""
        self.value(f"document.querySelector({selector!r}).select()")
        self.value(f"document.querySelector({selector!r}).focus()")
        self.call("Input.insertText", text=text)

    def choose(self, selector, value):
        self.value(
            f"Object.assign(document.querySelector({selector!r}), {{value: {value!r}}})"
            ".dispatchEvent(new Event('change'))"
        )

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=100, y=200, data=data)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


@cache
def shared_browser():
    """One for all the tests of a process, since starting it costs more than most of them."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    profile = tempfile.mkdtemp(prefix="surecell-chromium-")
    atexit.register(shutil.rmtree, profile, ignore_errors=True)
    browser = Browser(profile)
    atexit.register(browser.close)
    return browser
