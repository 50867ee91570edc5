"""A fake resolver and a receiver of our own. No test here can reach any other address."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import urllib3.util.connection

from campaigns.webhooks import address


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
        status, headers = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def receiver():
    """Keeps `requests`, and answers from `replies`: (status, headers), or a function."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies = [], []
        server.url = f"http://receiver.test:{server.server_port}/hook?key=hush"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def names(monkeypatch):
    known = {"receiver.test": ["127.0.0.1"]}

    def resolve(host):
        if host not in known:
            raise socket.gaierror
        return known[host]

    monkeypatch.setattr(address, "resolve", resolve)
    return known


@pytest.fixture(autouse=True)
def dialled(monkeypatch, receiver):
    """Every connection asked for. Only one to the receiver is really made."""
    asked = []
    connect = urllib3.util.connection.create_connection

    def create_connection(target, *args, **kwargs):
        asked.append(target)
        if target != receiver.server_address:
            raise ConnectionRefusedError
        return connect(target, *args, **kwargs)

    monkeypatch.setattr(urllib3.util.connection, "create_connection", create_connection)
    return asked
