"""Commits reach the disk, and a checkpoint never meets a write."""

import sqlite3
import sys
import time
from contextlib import closing
from threading import Event

import pytest
from django.db import connection, transaction

from heartbreaker.server import sqlite_file
from heartbreaker.server.middleware import write_in_turn
from tests.checks import race
from tests.ops.table import Table, sheet
from tests.servers import Site, eventually


def size(path):
    return path.stat().st_size


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.sqlite3"


@pytest.fixture
def writer(path):
    """It has written more than SQLite would let pass without a checkpoint."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(sqlite_file.settings(path)["OPTIONS"]["init_command"])
        connection.execute(f"CREATE TABLE t AS SELECT zeroblob({2 * sqlite_file.LOG_BYTES})")
        yield connection


def test_djangos_connections_flush_and_make_no_checkpoint(new_site):
    code = """
from django.db import connection
for name in ("synchronous", "fullfsync", "journal_mode", "wal_autocheckpoint"):
    print(*connection.cursor().execute(f"PRAGMA {name}").fetchone())
"""
    assert new_site().python(code).split() == ["2", "1", "wal", "0"]


def test_a_long_log_is_moved_only_when_we_ask(path, writer):
    assert size(path) < sqlite_file.LOG_BYTES
    sqlite_file.checkpoint_if_due(path)
    assert size(path) > sqlite_file.LOG_BYTES
    writer.execute("INSERT INTO t VALUES (1)")
    assert size(path.with_name("a.sqlite3-wal")) <= sqlite_file.LOG_BYTES


def test_a_checkpoint_waits_for_a_write_to_end(path, writer, monkeypatch):
    monkeypatch.setattr(sqlite_file, "PATIENCE_SECONDS", 0.01)
    writer.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        sqlite_file.checkpoint(path)
    assert size(path) < sqlite_file.LOG_BYTES


def test_a_server_keeps_its_log_short(new_site):
    with new_site().serve() as server:
        table, folder = Table(server), server.site.folder
        with closing(sqlite3.connect(folder / "heartbreaker.sqlite3")) as other:
            other.execute("PRAGMA wal_autocheckpoint=0")
            other.execute(f"CREATE TABLE t AS SELECT zeroblob({2 * sqlite_file.LOG_BYTES})")
        eventually(lambda: size(folder / "heartbreaker.sqlite3") > 2 * sqlite_file.LOG_BYTES)
        table.add(sheet("Ada"))
        assert size(folder / "heartbreaker.sqlite3-wal") <= sqlite_file.LOG_BYTES


def test_a_sqlite_that_is_too_old_is_refused_in_one_line(tmp_path):
    pretend = "import sqlite3 as s; s.sqlite_version, s.sqlite_version_info = '3.34.1', (3, 34, 1)"
    command = (sys.executable, "-c", f"{pretend}; from heartbreaker.cli import main; main()")
    line = Site(tmp_path / "data", command).refusal("--port", 0)
    assert "has SQLite 3.34.1, and Heartbreaker needs 3.35 or newer" in line


def test_a_writer_who_waits_goes_before_one_who_comes_again(transactional_db):
    order, holding, waiting = [], Event(), Event()

    def busy():
        with transaction.atomic():
            holding.set()
            waiting.wait()
            time.sleep(0.2)  # By now the other looks only every 50 ms or so.
        with transaction.atomic():
            order.append("busy")

    def patient():
        holding.wait()
        telling = connection.execute_wrapper(lambda run, *args: waiting.set() or run(*args))
        with telling, transaction.atomic():
            order.append("patient")

    serve = write_in_turn(lambda work: work())
    race(2, lambda number: serve([busy, patient][number]))
    assert order == ["patient", "busy"]
