"""Puts a backup in place of the server's data. Nothing changes until the backup has passed."""

import os
import shutil
import sqlite3
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from heartbreaker import data
from heartbreaker.backup import archive, rows, schema, storage
from heartbreaker.backup.save import copy_sqlite, has_data, scratch_file, sqlite_file
from heartbreaker.server import locks
from heartbreaker.server.errors import ServerError

JOURNALS = ("-wal", "-shm", "-journal")


def restore(path: Path) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    with locks.alone(), scratch_file() as database:
        secret_key = archive.read(path, database=database)
        if os.environ.get("HEARTBREAKER_SECRET_KEY", secret_key) != secret_key:
            raise ServerError(
                "HEARTBREAKER_SECRET_KEY differs from the backup's key. Unset it and restore; "
                f"the backup's key is then in {data.folder() / data.SECRET_KEY}."
            )
        _bring_up_to_date(database, str(path))
        kept = _keep_what_is_there() if has_data() else None
        if locks.on_postgres():
            _load_postgres(database)
        else:
            _swap_sqlite(database)
        data.replace_secret_key(secret_key)
        return kept


def move_to_postgres() -> None:
    if not locks.on_postgres():
        raise ServerError("Set DATABASE_URL to the PostgreSQL database that is to take the data.")
    if not sqlite_file().exists():
        raise ServerError(f"There is no SQLite database in {data.folder()}. Is --data right?")
    with locks.sqlite_alone(), locks.alone(), scratch_file() as database:
        if has_data() and apps.get_model("accounts.User")._default_manager.exists():
            raise ServerError("That PostgreSQL database has accounts already. Use an empty one.")
        copy_sqlite(sqlite_file(), database)
        _bring_up_to_date(database, str(sqlite_file()))
        _load_postgres(database)


def _bring_up_to_date(database: Path, name: str) -> None:
    with schema.opened(database) as scratch:
        schema.refuse_newer(name, scratch)
        call_command("migrate", database=scratch, verbosity=0)


def _keep_what_is_there() -> Path:
    try:
        return storage.add(storage.Reason.BEFORE_RESTORE).path
    except sqlite3.DatabaseError:
        if locks.on_postgres():
            raise
    # Too damaged to back up, which may be why it is being replaced. Its files are kept as they are.
    kept = storage.new_path(storage.Reason.BEFORE_RESTORE).with_suffix("")
    kept.mkdir()
    for path in data.folder().iterdir():
        if path.name.startswith((data.DATABASE, data.SECRET_KEY)):
            shutil.copy2(path, kept)
    return kept


def _swap_sqlite(database: Path) -> None:
    with database.open("r+b") as file:
        os.fsync(file.fileno())
    connection.close()
    # The old database's journal would be replayed into the new one.
    for suffix in JOURNALS:
        Path(f"{sqlite_file()}{suffix}").unlink(missing_ok=True)
    database.replace(sqlite_file())


def _load_postgres(database: Path) -> None:
    with locks.migrating(), schema.opened(database) as scratch:
        call_command("migrate", verbosity=0)
        rows.replace_all(apps, source=scratch, target="default")
