import gzip
import re
import shutil
import signal
import socket
from contextlib import ExitStack
from zipfile import ZipFile

import pytest

from tests.ops.table import Table, sheet
from tests.servers import Api, Site, eventually


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("first") / "a new folder 龍")
    with site.serve("--demo") as server:
        yield server


def test_a_first_start_prints_links_that_open(first_start):
    assert "become the server's owner" in first_start.output
    paths = re.findall(rf"{first_start.url}(/\S+)", first_start.output)
    assert len(paths) >= 3
    assert {first_start.request("GET", path).status for path in paths} == {200}


def test_the_data_is_private(first_start):
    folder = first_start.site.folder
    for path in (folder, folder / "secret-key", folder / "heartbreaker.sqlite3"):
        assert path.stat().st_mode & 0o077 == 0


def test_pages_have_a_strict_policy_and_styles_are_kept_for_good(first_start):
    page = first_start.request("GET", "/")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    path = re.search(r'href="(/static/[^"]+\.css)"', page.data.decode())[1]
    plain = first_start.request("GET", path)
    packed = first_start.request(
        "GET", path, headers={"Accept-Encoding": "gzip, br;q=0"}, decode_content=False
    )
    assert gzip.decompress(packed.data) == plain.data
    assert b"@font-face" in plain.data
    assert b"@import" not in plain.data
    assert "immutable" in plain.headers["Cache-Control"]
    assert first_start.request("GET", "/static/%2e%2e/settings.py").status == 404


def test_a_token_made_beside_the_server_works_at_once(first_start):
    [token] = first_start.site.run("token", "robot").splitlines()
    assert Api(first_start, token).get("campaigns/") == {"results": [], "next": None}


def test_a_second_server_on_the_same_data_is_refused(first_start):
    assert "Another Heartbreaker is using" in first_start.site.refusal("--port", 0)


def test_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in Site(tmp_path / "data").refusal("--port", port)


def test_a_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = Site(tmp_path / "data").refusal("--data", tmp_path / "file/data", "--port", 0)
    assert f"Cannot write to the data folder {tmp_path}/file/data" in line


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/games"}, "should look like postgres://"),
        ({"DATABASE_URL": "postgres://me:hunter2/x@127.0.0.1/games"}, "Percent-encode"),
        ({"HEARTBREAKER_URL": "https://example.org/a?b"}, "should look like https://"),
        ({}, "--workers needs PostgreSQL"),
    ],
)
def test_a_wrong_setting_is_one_line_with_no_password(tmp_path, environment, cause):
    line = Site(tmp_path / "data", **environment).refusal("--port", 0, "--workers", 2)
    assert cause in line
    assert "hunter2" not in line


def test_a_newer_database_is_refused(new_site):
    site = new_site()
    site.sql("INSERT INTO django_migrations VALUES (NULL, 'campaigns', '9999_later', 0)")
    assert "newer Heartbreaker" in site.refusal("--port", 0)


def test_an_older_database_is_backed_up_before_it_is_migrated(new_site, tmp_path):
    site, applied = new_site(), "SELECT name FROM django_migrations WHERE app = 'sessions'"
    site.sql("DROP TABLE django_session")
    site.sql(applied.replace("SELECT name", "DELETE"))
    site.run("token", "robot")
    [backup] = site.folder.glob("backups/*-before-upgrade.zip")
    ZipFile(backup).extractall(tmp_path)
    assert (Site(tmp_path).sql(applied), site.sql(applied)) == ([], [("0001_initial",)])


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_waits_for_no_listener_and_leaves_one_whole_file(new_site, tmp_path, how):
    with new_site().serve() as server, ExitStack() as sockets:
        table = Table(server)
        table.add(sheet("Ada"))
        for _ in range(10):
            sockets.enter_context(table.listen())
        banner = server.output
        assert server.kill(how) == 0
    # A connection that outstayed the one second of grace would have been logged.
    assert not re.search("ERROR|Traceback", server.output.removeprefix(banner))
    shutil.copy(server.site.folder / "heartbreaker.sqlite3", tmp_path)
    assert Site(tmp_path).sql("SELECT name FROM characters_character") == [("Ada",)]


def test_the_log_names_routes_and_no_secret(new_site):
    with new_site(HEARTBREAKER_LOG="requests").serve() as server:
        table = Table(server)
        code = table.campaign["invite_code"]
        server.request("GET", f"/join/{code}/")
        server.request("POST", f"/join/{code}/")
        server.request("POST", f"/misspelt/{code}/")
        server.request("GET", "/", headers={"Host": "not a host"})
        table.gm.send("GET", f"{table.path}events/?after=MARKER")
        eventually(lambda: "/events/ 400" in server.output)
    assert re.search(r"GET /join/<\S+>/ 200", server.output)
    unwanted = (code, "MARKER", server.site.tokens[0], "Traceback")
    assert [word for word in unwanted if word in server.output] == []
