"""The data folder: the database, the secret key and the backups. Never beside the code."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from filelock import FileLock

from heartbreaker.server import sqlite_file
from heartbreaker.server.errors import ServerError

DATABASE, SECRET_KEY = "heartbreaker.sqlite3", "secret-key"
KEEP_CONNECTIONS = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def location() -> Path:
    chosen = os.environ.get("HEARTBREAKER_DATA")
    default = platformdirs.user_data_path("heartbreaker", appauthor=False)
    return Path(chosen).expanduser().absolute() if chosen else default


def folder() -> Path:
    path = location()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def has_secret_key() -> bool:
    return "HEARTBREAKER_SECRET_KEY" in os.environ or os.path.exists(location() / SECRET_KEY)


def secret_key() -> str:
    if chosen := os.environ.get("HEARTBREAKER_SECRET_KEY"):
        return chosen
    if not _stored_key():
        # Two first commands at once must agree on one key.
        with FileLock(folder() / "secret-key.lock"):
            if not _stored_key():
                replace_secret_key(secrets.token_urlsafe(48))
    return _stored_key()


def replace_secret_key(key: str) -> None:
    partial = folder() / f"{SECRET_KEY}.new"
    partial.touch(mode=0o600)
    with partial.open("w", encoding="utf-8") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(folder() / SECRET_KEY)


def _stored_key() -> str:
    path = folder() / SECRET_KEY
    return path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""


def database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    return {**(_postgres(url) if url else _sqlite()), **KEEP_CONNECTIONS}


def _sqlite() -> dict[str, Any]:
    path = folder() / DATABASE
    if not path.exists():
        path.touch(mode=0o600)
    return sqlite_file.settings(path)


def _postgres(url: str) -> dict[str, Any]:
    # The message never repeats the URL, which may hold a password.
    advice = "DATABASE_URL should look like postgres://user:password@host:5432/database."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ServerError(f"{advice} Leave it unset to use SQLite.")
    try:
        parsed = dj_database_url.parse(url)
    except ValueError:
        raise ServerError(f"{advice} Percent-encode any / # ? or @ in the password.") from None
    if not parsed["NAME"]:
        raise ServerError(f"{advice} It names no database.")
    # Without these, a machine that vanishes is waited for as long as TCP cares to.
    patience = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 30}
    return {**parsed, "OPTIONS": {**patience, **parsed.get("OPTIONS", {})}}
