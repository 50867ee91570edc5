"""A receiver of webhooks, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body, json=json.loads(body))
        )
        reply = self.server.replies.pop(0) if self.server.replies else (204, {})
        if callable(reply):
            with suppress(OSError):
                reply(self)
            return
        status, headers, *body = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.writelines(body)

    def log_message(self, *args):
        pass


@contextmanager
def receiving():
    """Keeps `requests`, and answers from `replies`: (status, headers[, body]), or a function."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies = [], []
        server.url = f"http://receiver.test:{server.server_port}/hook?key=hush"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
