"""The plainest of web hosts, and a page's engine.js as a browser runs it."""

import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

KNOWN_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
SUB_PATH = "/some%20one/cards/"


class Host(ThreadingHTTPServer):
    """Serves a folder under a sub-path. It knows few types, and lets a browser's own cache keep nothing."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.asked, self.is_down, self.missing = Path(folder), [], False, None
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + SUB_PATH
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class Files(SimpleHTTPRequestHandler):
    def parse_request(self):
        if not super().parse_request() or self.server.is_down:
            return False
        self.server.asked.append(self.path)
        if not self.path.startswith(SUB_PATH) or Path(self.path).name == self.server.missing:
            self.send_error(404)
            return False
        self.directory, self.path = str(self.server.folder), self.path[len(SUB_PATH) - 1 :]
        return True

    def guess_type(self, path):
        return KNOWN_TYPES.get(Path(path).suffix, "application/octet-stream")

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


def with_engine(body):
    """A script that runs `body` once the page's own engine has started, with `ask` at hand."""
    return f"""(async () => {{
        const beside = document.querySelector("script[type=module]").src;
        const {{ ask, start }} = await import(new URL("engine.js", beside));
        await start();
        {body}
    }})()"""


def asking(request, long=True):
    return with_engine(f"return ask({json.dumps(request)}, {json.dumps({'long': long})});")
