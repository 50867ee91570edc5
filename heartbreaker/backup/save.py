"""Makes a backup of one moment, while others go on writing."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, transaction

from heartbreaker import data
from heartbreaker.backup import archive, rows, schema
from heartbreaker.server.errors import ServerError
from heartbreaker.server.locks import on_postgres


def save(path: Path) -> None:
    if not has_data():
        raise ServerError(f"There is nothing to back up in {data.folder()}. Is --data right?")
    _check_target(path.absolute())
    with scratch_file(path.parent if _short_of_room() else None) as snapshot:
        if on_postgres():
            _copy_postgres(snapshot)
        else:
            copy_sqlite(sqlite_file(), snapshot)
        archive.write(path, database=snapshot, secret_key=settings.SECRET_KEY)


def has_data() -> bool:
    if on_postgres():
        return not schema.is_empty()
    return sqlite_file().exists() and sqlite_file().stat().st_size > 0


def sqlite_file() -> Path:
    return (
        data.folder() / data.DATABASE if on_postgres() else Path(connection.settings_dict["NAME"])
    )


@contextmanager
def scratch_file(within: Path | None = None) -> Iterator[Path]:
    """By default in the data folder, from where a rename can put it in place."""
    with TemporaryDirectory(dir=within or data.folder(), prefix=archive.PARTIAL) as folder:
        yield Path(folder) / data.DATABASE


def copy_sqlite(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=60)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
    # Copies of a damaged database must not crowd out the good backups.
    archive.check_database(target)


def _copy_postgres(target: Path) -> None:
    schema.refuse_newer("The database")
    with schema.opened(target) as scratch:
        apps = schema.match(source="default", target=scratch)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            rows.replace_all(apps, source="default", target=scratch)


def _short_of_room() -> bool:
    """A full disk is just when someone wants a backup on another."""
    needed = 0 if on_postgres() else sqlite_file().stat().st_size
    return shutil.disk_usage(data.folder()).free < 2 * needed


def _check_target(path: Path) -> None:
    if not path.parent.is_dir():
        raise ServerError(f"There is no folder {path.parent} to save the backup in.")
    ours = path.name.startswith((data.DATABASE, data.SECRET_KEY))
    if ours and path.parent.samefile(data.folder()):
        raise ServerError(f"{path} is the server's own data. Give the backup another name.")
    if path.exists() and not path.is_file():
        raise ServerError(f"{path} is not an ordinary file. Give the backup another name.")
