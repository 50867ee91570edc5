"""Keeps servers, restores and migrations out of each other's way.

SQLite is guarded by lock files in the data folder, and PostgreSQL, which other machines may share,
by advisory locks. Both kinds die with their process, so a crash leaves none behind.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.db import connection, connections
from filelock import FileLock, Timeout

from heartbreaker import data
from heartbreaker.server.errors import ServerError

IN_USE, MIGRATING = 0x4842_0001, 0x4842_0002
SERVING = f"SELECT pg_try_advisory_lock_shared({IN_USE})"
BUSY = "A server is using this data. Stop it first."


def on_postgres() -> bool:
    return connection.vendor == "postgresql"


def serving() -> AbstractContextManager[object]:
    """Any number of servers may share PostgreSQL. SQLite takes one."""
    if on_postgres():
        return _advisory(SERVING, "A backup is being restored. Start again when that is done.")
    return sqlite_alone(f"Another Heartbreaker is using {data.folder()}. Stop it, or use --data.")


def still_serving() -> None:
    """A restart of PostgreSQL drops every lock. This takes ours again, on the calling thread."""
    if on_postgres():
        with connection.cursor() as cursor:
            cursor.execute(SERVING)


def alone() -> AbstractContextManager[object]:
    if on_postgres():
        return _advisory(f"SELECT pg_try_advisory_lock({IN_USE})", BUSY)
    return sqlite_alone()


def migrating() -> AbstractContextManager[object]:
    """Waits its turn."""
    if on_postgres():
        return _advisory(f"SELECT true FROM pg_advisory_lock({MIGRATING})", BUSY)
    return FileLock(data.folder() / "migrating.lock")


@contextmanager
def sqlite_alone(refusal: str = BUSY) -> Iterator[None]:
    try:
        held = FileLock(data.folder() / "in-use.lock").acquire(blocking=False)
    except Timeout:
        raise ServerError(refusal) from None
    with held:
        yield


@contextmanager
def _advisory(take: str, refusal: str) -> Iterator[None]:
    # On a connection of its own, which nothing else will close.
    with closing(connections.create_connection("default")) as holder:
        with holder.cursor() as cursor:
            cursor.execute(take)
            if not cursor.fetchone()[0]:
                raise ServerError(refusal)
        yield
