"""Every write waits its turn on a lock of ours, and keeps it until its checkpoint is done.

SQLite before 3.51.3 can corrupt a WAL database when one connection writes while another
checkpoints, which it does after letting go of its own lock. A queue is also quicker than SQLite's
way of waiting, which is to sleep and try again.
"""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import lru_cache
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from heartbreaker.server.sqlite import lock_file

PATIENCE_SECONDS = 20
LONGEST_REMEMBERED = 2000
_threads = threading.Lock()


class Cursor(base.SQLiteCursorWrapper):
    """Takes a turn for a write that is outside any transaction."""

    take_turn: Callable[[], AbstractContextManager[None]]
    returned: list[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        self.returned = None
        if query.startswith("SELECT"):
            return self._read(query, params)
        if self.connection.in_transaction or not query.startswith(("INSERT", "UPDATE", "DELETE")):
            return super().execute(query, params)
        with self.take_turn():
            super().execute(query, params)
            # An INSERT commits only when its last returned row has been fetched.
            self.returned = super().fetchall()
        return self

    def _read(self, query: str, params: Any) -> Any:
        try:
            return super().execute(query, params)
        except OverflowError:
            # An id too large to store matches no row, as on PostgreSQL.
            return super().execute(query, [_storable(value) for value in params])

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is not None or len(query) > LONGEST_REMEMBERED:
            return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]
        return _with_question_marks(query)

    def fetchone(self) -> Any:
        return self.returned.pop(0) if self.returned else super().fetchone()


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return str(base.FORMAT_QMARK_REGEX.sub("?", query)).replace("%%", "%")


def _storable(value: object) -> object:
    if isinstance(value, int) and value.bit_length() > 63:
        return math.inf if value > 0 else -math.inf
    return value


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self.turn = ExitStack()
        connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA synchronous=FULL")
        if connection.execute("PRAGMA journal_mode").fetchone() == ("delete",):
            with self.take_turn():
                connection.execute("PRAGMA journal_mode=WAL")
        return connection

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.take_turn = self.take_turn
        return cursor

    @contextmanager
    def take_turn(self) -> Iterator[None]:
        """One writer at a time: among this process's threads, then among processes."""
        with ExitStack() as held:
            if not self.is_in_memory_db():
                if not _threads.acquire(timeout=PATIENCE_SECONDS):
                    raise OperationalError("database is locked")
                held.callback(_threads.release)
                try:
                    path = f"{self.settings_dict['NAME']}.lock"
                    held.enter_context(lock_file.held(path, PATIENCE_SECONDS))
                except TimeoutError:
                    raise OperationalError("database is locked") from None
            yield

    def gather(self) -> None:
        """Empties the write-ahead log into the database, which people expect to be one file."""
        with self.cursor() as cursor, self.take_turn():
            cursor.execute("PRAGMA busy_timeout=500")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _start_transaction_under_autocommit(self) -> None:
        with ExitStack() as turn:
            turn.enter_context(self.take_turn())
            self.cursor().execute("BEGIN IMMEDIATE")
            self.turn = turn.pop_all()

    def _commit(self) -> None:
        # If it fails, a rollback follows, and ends the turn.
        super()._commit()  # type: ignore[misc]
        self.turn.close()

    def _rollback(self) -> None:
        with self.turn:
            super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        with self.turn:
            super()._close()  # type: ignore[misc]
