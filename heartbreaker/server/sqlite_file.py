"""How SQLite is opened, and when its write-ahead log is moved into the database.

Before 3.51.3, SQLite can corrupt a database when one connection commits while another makes a
checkpoint. So no connection makes one unasked, and ours is made while holding the write lock.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from heartbreaker.server.errors import ServerError

OLDEST = (3, 35)  # The first with RETURNING.
PATIENCE_SECONDS = 20
LOG_BYTES = 4 * 2**20
PRAGMAS = [
    "PRAGMA synchronous=FULL",
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    "PRAGMA fullfsync=ON",
    "PRAGMA wal_autocheckpoint=0",
    f"PRAGMA journal_size_limit={LOG_BYTES}",
    "PRAGMA journal_mode=WAL",
]


def settings(path: Path) -> dict[str, Any]:
    options = {
        "timeout": PATIENCE_SECONDS,
        "transaction_mode": "IMMEDIATE",
        "init_command": ";".join(PRAGMAS),
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}


def refuse_too_old() -> None:
    """Whichever database the server uses: a backup is always SQLite."""
    if sqlite3.sqlite_version_info < OLDEST:
        raise ServerError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Heartbreaker needs "
            f"{'.'.join(map(str, OLDEST))} or newer. Install a newer Python or SQLite."
        )


def checkpoint_if_due(path: Path) -> None:
    log = Path(f"{path}-wal")
    if path.exists() and log.exists() and log.stat().st_size > LOG_BYTES:
        checkpoint(path)


def checkpoint(path: Path) -> None:
    """A transaction cannot make one, so one connection keeps writers out while another does."""
    with closing(_connect(path)) as guard, closing(_connect(path)) as mover:
        guard.execute("BEGIN IMMEDIATE")
        mover.execute("PRAGMA wal_checkpoint(PASSIVE)")


def gather(path: Path) -> None:
    """Empties the log, since people expect a database to be one file.

    This kind of checkpoint takes the write lock itself, but then waits for every reader.
    """
    if path.exists():
        with closing(_connect(path)) as last:
            last.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=PATIENCE_SECONDS)
    connection.executescript(";".join(PRAGMAS))
    return connection
