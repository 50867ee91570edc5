"""What lies between the socket and Django: compression, static files, headers and limits."""

import gzip
import re
import socket
import sys
from contextlib import ExitStack

import pytest

from heartbreaker.server import protocol, run
from tests.browser.stage import LiveServer
from tests.ops.table import Table, next_kinds, sheet
from tests.pictures import picture
from tests.servers import COMMAND, ROOT, Site

GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture(scope="module")
def server(new_site):
    """It cannot import psycopg, as on Windows for ARM without libpq."""
    site = new_site(PYTHONPATH=str(ROOT))
    site.command = (*COMMAND[:-1], f"import sys; sys.modules['psycopg'] = None; {COMMAND[-1]}")
    with site.serve() as running:
        yield running


def test_sqlite_needs_nothing_of_postgresql(server):
    table = Table(server)
    ada = table.add(sheet("Ada"))
    with table.listen() as listener:
        assert table.check(ada).status == 200
        assert next_kinds(listener) == ["box.checked"]


def test_a_page_is_compressed_and_the_api_is_not(server):
    page = server.request("GET", "/rules/", headers=GZIP, decode_content=False)
    assert len(page.data) < len(gzip.decompress(page.data)) / 2
    table = Table(server)
    path = f"/api/v1/characters/{table.add(sheet('Ada'))['id']}/portrait/"
    headers = {**table.gm.headers, **GZIP, "Content-Type": "image/png"}
    server.request("PUT", path, body=picture(), headers=headers)
    assert "Content-Encoding" not in server.request("GET", "/api/v1/schema/", headers=GZIP).headers
    portrait = server.request("GET", path, headers=headers)
    assert portrait.headers["Content-Type"].startswith("image/")
    assert "Accept-Encoding" not in portrait.headers.get("Vary", "")


def test_an_older_page_still_gets_its_files_but_not_for_good(server):
    reply = server.request("GET", "/static/0123456789/manifest.json")
    assert reply.json()["name"] == "Heartbreaker"
    assert "immutable" not in reply.headers["Cache-Control"]


def test_the_api_reference_has_its_files(server):
    paths = re.findall(r'"(/static/[^"]+)"', server.request("GET", "/api/v1/").data.decode())
    assert {server.request("HEAD", path).status for path in paths} == {200}


def test_a_query_that_is_not_percent_encoded_is_read(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall("GET /sign-in/?next=/龍 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert client.recv(12) in (b"HTTP/1.1 200", b"HTTP/1.1 400")
    assert "Traceback" not in server.output


def test_windows_gets_the_loop_that_keeps_listening(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    loop = run.configure("heartbreaker.server.run:load").get_loop_factory()
    assert "Selector" in loop.__name__


def test_a_connection_too_many_for_that_loop_is_closed(monkeypatch):
    monkeypatch.setattr(protocol, "MAX_CONNECTIONS", 2)
    with ExitStack() as stack:
        (live := LiveServer()).start()
        stack.callback(live.stop)
        first, _, third = (
            stack.enter_context(socket.create_connection(("127.0.0.1", live.port), timeout=10))
            for _ in range(3)
        )
        assert third.recv(1) == b""
        first.sendall(b"GET /static/manifest.json HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert first.recv(12) == b"HTTP/1.1 200"


def test_debugging_shows_tracebacks_to_this_machine_only(new_site, tmp_path):
    for flags, environment in [(["--lan"], {}), ([], {"HEARTBREAKER_URL": "https://example.org"})]:
        line = Site(tmp_path / "data", **environment).refusal("--debug", "--port", 0, *flags)
        assert "--debug shows secrets" in line
    with new_site().serve("--debug") as debugging:
        debugging.site.sql("DROP TABLE accounts_server")
        assert b"Traceback" in debugging.request("GET", "/sign-in/").data
        elsewhere = debugging.request("GET", "/sign-in/", headers={"Host": "rebound.test"})
        assert (elsewhere.status, b"Traceback" in elsewhere.data) == (400, False)
