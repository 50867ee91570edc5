"""The backup file: a zip of a manifest, the secret key and a SQLite database."""

import json
import os
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from heartbreaker.data import DATABASE, SECRET_KEY
from heartbreaker.server.errors import ServerError

FORMAT = "heartbreaker-backup"
VERSION = 1
MANIFEST = "manifest.json"
PARTIAL = ".partial-"
TEXT_BYTES = 64 * 1024


def write(path: Path, *, database: Path, secret_key: str) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    manifest = {"format": FORMAT, "version": VERSION, "made": datetime.now(UTC).isoformat()}
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=PARTIAL)
    try:
        with open(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
                archive.writestr(SECRET_KEY, secret_key)
                archive.write(database, DATABASE)
            file.flush()
            os.fsync(descriptor)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def read(path: Path, *, database: Path) -> str:
    """Checks the backup, unpacks its database to `database` and returns its secret key."""
    try:
        with ZipFile(path) as archive:
            folder = _folder(archive)
            _check_manifest(path, json.loads(_text(archive, folder + MANIFEST)))
            secret_key = _text(archive, folder + SECRET_KEY)
            _unpack(archive, folder + DATABASE, database)
        if not secret_key:
            raise ValueError("its secret key is empty")
        check_database(database)
    except KeyError as error:
        raise ServerError(f"{path} is not a whole Heartbreaker backup: {error.args[0]}.") from error
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, sqlite3.Error) as error:
        raise ServerError(
            f"{path} is damaged, or is not a Heartbreaker backup: {error}."
        ) from error
    return secret_key


def _folder(archive: ZipFile) -> str:
    """Some browsers unzip a download, and zipping it again puts the files in a folder."""
    names = (name for name in archive.namelist() if name.endswith(f"/{MANIFEST}"))
    return next(names, MANIFEST).removesuffix(MANIFEST)


def _text(archive: ZipFile, name: str) -> str:
    with archive.open(name) as member:
        return member.read(TEXT_BYTES).decode("utf-8-sig").strip()


def _check_manifest(path: Path, manifest: object) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise ServerError(f"{path} is not a Heartbreaker backup.")
    if not isinstance(version := manifest.get("version"), int):
        raise ValueError("its version is not a number")
    if version > VERSION:
        raise ServerError(f"{path} was made by a newer Heartbreaker. Upgrade, then restore it.")


def _unpack(archive: ZipFile, name: str, target: Path) -> None:
    size = archive.getinfo(name).file_size
    if size > shutil.disk_usage(target.parent).free:
        raise ServerError(f"The backup needs {size / 2**20:,.0f} MB, and the disk has less free.")
    with archive.open(name) as member, target.open("wb") as file:
        shutil.copyfileobj(member, file)
        file.flush()
        os.fsync(file.fileno())


def check_database(database: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the database fails its integrity check")
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("the database refers to rows that it lacks")
        if not connection.execute("SELECT 1 FROM django_migrations").fetchone():
            raise sqlite3.DatabaseError("the database is empty")
