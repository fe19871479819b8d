"""The page on loopback, answered by the native engine. docs/development.md has the protocol."""

import json
import logging
import mimetypes
import select
import socket
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, Self

from surecell.base.errors import InputError
from surecell.base.limits import Limits
from surecell.game.games import Game, game_of
from surecell.game.play import AnyPosition, AnyRules
from surecell.web.files import page_files
from surecell.web.pacing import Abandoned, paced
from surecell.web.replies import address_of, reply

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 128 << 20  # engine.js says the same.
TYPES = mimetypes.MimeTypes()  # Python's own table. The system's may call a script plain text.
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # The rest of the policy is in index.html.
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PageServer:
    """A page that is being served, until `close` or the end of a `with` block."""

    address: str
    """Where a browser on this machine finds the page."""

    def __init__(self, listener: "Listener", place: str) -> None:
        self._listener = listener
        self._thread = threading.Thread(target=listener.serve_forever, args=(0.05,), daemon=True)
        self._thread.start()
        self.address = f"http://{LOOPBACK}:{listener.port}/{place}"

    def wait(self) -> None:
        """Return when another thread has closed the server. Ctrl-C interrupts this."""
        while self._thread.is_alive():
            self._thread.join(0.5)

    def close(self) -> None:
        """Stop listening. A search that is under way ends at its next report of progress."""
        self._listener.is_closing = True
        self._listener.shutdown()
        self._listener.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def serve_page(
    game: int | str | AnyPosition | Game | None = None,
    rules: AnyRules | None = None,
    *,
    port: int = 0,
    limits: Limits | None = None,
) -> PageServer:
    """Serve the page to this machine, from other threads. Port 0 is any that is free.

    The address opens `game`, if there is one. Raises InputError if the port cannot be had.
    """
    if game is None and rules is not None:
        raise InputError("rules need a game to go with them")
    place = "" if game is None else address_of(game_of(game, rules))
    files = page_files()
    try:
        return PageServer(Listener(port, files, limits or Limits()), place)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot listen on port {port}: {cause}") from None


class Listener(ThreadingTCPServer):
    """A thread for each request. Kernels release the GIL, so a search holds up no other."""

    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int, files: dict[str, bytes], limits: Limits) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.port, self.limits, self.is_closing = self.server_address[1], limits, False
        self.files = {f"/{name}": data for name, data in files.items()}
        self.hosts = {f"{name}:{self.port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            logging.getLogger("surecell").exception("A fault of ours, please report it:")


class Handler(BaseHTTPRequestHandler):
    server: Listener
    timeout = 60  # For one read or write, not for a search.
    disable_nagle_algorithm = True
    error_content_type = "text/plain; charset=utf-8"
    error_message_format = "%(explain)s\n"

    def parse_request(self) -> bool:
        """Another site can give its own name this machine's address, so the name is checked too."""
        if not super().parse_request():
            return False
        host = self.headers.get("Host", "").lower()
        origin = self.headers.get("Origin", f"http://{host}" if self.command == "GET" else None)
        if host in self.server.hosts and origin == f"http://{host}":
            return True
        own = f"http://{LOOPBACK}:{self.server.port}/"
        self.send_error(HTTPStatus.FORBIDDEN, explain=f"Surecell answers only its own page, at {own}")
        return False

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        path = "/index.html" if path == "/" else path
        if path not in self.server.files:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.begin(TYPES.guess_type(path)[0] or "application/octet-stream")
        self.wfile.write(self.server.files[path])
        return None

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/ask":
            return self.send_error(HTTPStatus.NOT_FOUND)
        if not length.isdecimal():
            return self.send_error(HTTPStatus.LENGTH_REQUIRED)
        if float(length) > LARGEST_REQUEST:
            explain = f"A request may have at most {LARGEST_REQUEST >> 20} MiB"
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, explain=explain)
        try:
            request = json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError):
            request = None
        if not isinstance(request, dict):
            return self.send_error(HTTPStatus.BAD_REQUEST, explain="A request is one JSON object")
        return self.answer(request)

    def answer(self, request: dict[str, Any]) -> None:
        """One line of JSON for each report of progress, and one for the reply."""
        self.begin("application/x-ndjson")
        with suppress(Abandoned):
            self.say(reply=reply(request, paced(self.report), self.server.limits))

    def report(self, stage: str, done: int, total: int) -> bool:
        """Does the browser still wait?"""
        try:
            self.say(progress={"stage": stage, "done": done, "total": total})
            is_readable = select.select([self.connection], [], [], 0)[0]
            has_hung_up = is_readable and not self.connection.recv(1, socket.MSG_PEEK)
        except OSError:
            return False
        return not (has_hung_up or self.server.is_closing)

    def begin(self, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        for name, value in {"Content-Type": kind, **HEADERS}.items():
            self.send_header(name, value)
        self.end_headers()

    def say(self, **fields: object) -> None:
        self.wfile.write(json.dumps(fields).encode() + b"\n")

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal shows the address and nothing else."""
