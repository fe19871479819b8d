"""Headless Firefox, driven through Marionette, which is built in: no driver is needed."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

from support.browser import PATIENCE

FIREFOX = os.environ.get("SURECELL_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    """What it would ask of any host but this machine goes to `proxy_port`."""

    def __init__(self, profile, proxy_port):
        settings = {"marionette.port": 0, "network.proxy.type": 1, "network.dns.disabled": True}
        settings |= {"network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
        for kind in ("http", "ssl"):
            settings |= {f"network.proxy.{kind}": "127.0.0.1", f"network.proxy.{kind}_port": proxy_port}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        Path(profile, "user.js").write_text("".join(lines))
        self.process = subprocess.Popen(
            [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            self.connect(Path(profile, "MarionetteActivePort"))
        except BaseException:
            self.process.kill()
            raise

    def connect(self, port_file):
        deadline = time.monotonic() + PATIENCE
        while not (port_file.exists() and (port := port_file.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession", timeouts={"script": PATIENCE * 1000})

    def close(self):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.stream.close()

    def receive(self):
        length = b""
        while (digit := self.stream.read(1)) != b":":
            assert digit, "Firefox has quit"
            length += digit
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **arguments):
        message = json.dumps([0, 1, command, arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self.receive()
        assert not error, error
        return result

    def open(self, address):
        self.call("WebDriver:Navigate", url=address)

    def value(self, script):
        return self.call("WebDriver:ExecuteScript", script=f"return {script};", args=[])["value"]
