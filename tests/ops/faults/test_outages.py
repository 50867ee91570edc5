"""The database or the disk fails in mid-play, and comes back. The server is never restarted."""

import psutil
import pytest

from tests.ops.table import Table, next_kinds, sheet


def health(server):
    reply = server.request("GET", "/healthz")
    return reply.status, reply.json()["status"]


def assert_unavailable(reply):
    assert (reply.status, reply.json()["code"]) == (503, "unavailable")
    assert reply.headers["Retry-After"]


def test_postgres_crashes_and_returns(new_site, postgres, tmp_path):
    with new_site("postgres").serve() as server:
        table = Table(server)
        ada = table.add(sheet("Ada"))
        assert table.check(ada).status == 200
        postgres.stop()
        try:
            assert_unavailable(table.check(ada, key="second"))
            page = server.request("GET", "/", headers={"Cookie": f"sessionid={'a' * 32}"})
            assert (page.status, b"needs a moment" in page.data) == (503, True)
            assert health(server) == (503, "the database cannot be reached")
            assert "The database cannot be used" in server.site.refusal("token", "robot")
        finally:
            postgres.start()
        assert table.check(ada, key="second").status == 200
        assert health(server) == (200, "ok")
        assert (table.checked(ada), len(table.events("box.checked"))) == (2, 2)
    assert "Traceback" not in server.output


def test_listeners_hear_other_servers_again_after_postgres_restarts(new_site, postgres):
    site = new_site("postgres")
    with site.serve() as acting, site.serve() as listening:
        table = Table(acting)
        ada = table.add(sheet("Ada"))
        with table.listen(listening) as socket:
            postgres.stop()
            postgres.start()
            assert table.check(ada).status == 200
            assert next_kinds(socket) == ["box.checked"]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Only Linux limits a process so.")
def test_the_disk_fills_and_is_cleared(new_site, tmp_path):
    """The kernel refuses to let any of the server's files grow, partway through some write."""
    with new_site().serve() as server:
        table, process = Table(server), psutil.Process(server.process.pid)
        ada = table.add(sheet("Ada", boxes=50))
        room = (server.site.folder / "heartbreaker.sqlite3-wal").stat().st_size + 150_000
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (room, unlimited[1]))
        saved = next(count for count in range(50) if table.check(ada).status != 200)
        assert_unavailable(table.check(ada))
        assert table.checked(ada) == saved > 0
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert table.check(ada).status == 200
        assert table.checked(ada) == len(table.events("box.checked")) == saved + 1
        # A backup checks the integrity of the whole database.
        server.site.run("backup", tmp_path / "after.zip")
        (server.site.folder / "heartbreaker.sqlite3").unlink()
        assert health(server)[0] == 503
    assert "Traceback" not in server.output
