"""Clients that dawdle, or send too much, cost the others nothing."""

import socket
from contextlib import ExitStack

import psutil
import pytest

from heartbreaker.server import bodies, protocol
from heartbreaker.server.wsgi import THREADS
from tests.browser.stage import LiveServer
from tests.ops.faults.conftest import IN_FULL
from tests.ops.table import Table, sheet

POST = b"POST /api/v1/campaigns/ HTTP/1.1\r\nHost: localhost\r\n"
HALF_A_BODY = POST + b"Content-Length: 100\r\n\r\n{"


def client(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(sent)
    return connection


@pytest.fixture(scope="module")
def server(new_site):
    with new_site().serve() as running:
        yield running


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.1)
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.1)
    server = LiveServer()
    server.start()
    yield server
    server.stop()


def test_idle_and_dripping_clients_hold_no_thread(server):
    table = Table(server)
    ada = table.add(sheet("Ada"))
    with ExitStack() as stack:
        kinds = [b"", POST, HALF_A_BODY] * (300 if IN_FULL else 10 * THREADS)
        dawdlers = [stack.enter_context(client(server, sent)) for sent in kinds]
        assert table.check(ada).status == 200
        # They were all still waiting: the answer did not come by their being thrown out.
        for dawdler in dawdlers:
            dawdler.setblocking(False)
            with pytest.raises(BlockingIOError):
                dawdler.recv(1)


def test_clients_that_never_read_a_download_hold_no_thread(server):
    server.site.python(
        "from heartbreaker.accounts.models import *; User.objects.update(is_owner=1)"
    )
    name = "heartbreaker-20260101-000000-000000-requested.zip"
    (server.site.folder / "backups").mkdir(exist_ok=True)
    with (server.site.folder / "backups" / name).open("wb") as file:
        file.truncate(64 * 2**20)
    ask = f"GET /api/v1/server/backups/{name}/download/ HTTP/1.1\r\nHost: localhost\r\n"
    ask += f"Authorization: Bearer {server.site.tokens[0]}\r\n\r\n"
    before = psutil.Process(server.process.pid).memory_info().rss
    with ExitStack() as stack:
        for _ in range(4 * THREADS):
            assert stack.enter_context(client(server, ask.encode())).recv(12) == b"HTTP/1.1 200"
        assert server.request("GET", "/healthz").status == 200
        assert psutil.Process(server.process.pid).memory_info().rss - before < 64 * 2**20


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    with client(server, POST + b"Content-Length: 99999999999\r\n\r\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_endless_body_is_refused_in_bounded_memory(server):
    before = psutil.Process(server.process.pid).memory_info().rss
    reply = server.request("POST", "/api/v1/campaigns/", body=(b" " * 2**20 for _ in range(200)))
    assert (reply.status, reply.json()["code"]) == (413, "too_large")
    assert psutil.Process(server.process.pid).memory_info().rss - before < 32 * 2**20


def test_a_form_past_the_limit_gets_a_page_that_states_it(server):
    reply = server.request("POST", "/sign-in/", body=b" " * 5 * 2**20)
    assert (reply.status, b"The limit is 4 MB" in reply.data) == (413, True)


def test_a_body_in_chunks_is_read_whole(server):
    headers = {**Table(server).gm.headers, "Content-Type": "application/json"}
    chunks = iter([b'{"name": ', b'"In pieces"}'])
    reply = server.request("POST", "/api/v1/campaigns/", body=chunks, headers=headers)
    assert reply.json()["name"] == "In pieces"


def test_endless_headers_are_refused(server):
    with client(server, POST + b"Cookie: " + b"a" * protocol.HEAD_BYTES) as connection:
        assert connection.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize(
    ("sent", "reply"), [(b"", b""), (POST, b""), (HALF_A_BODY, b"HTTP/1.1 408")]
)
def test_a_dawdler_is_dropped_in_the_end(impatient, sent, reply):
    with client(impatient, sent) as connection:
        assert connection.recv(12) == reply
