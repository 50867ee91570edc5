from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.backends.sqlite3 import base

from heartbreaker.server import sqlite_file

PATIENCE_SECONDS = sqlite_file.PATIENCE_SECONDS
LONGEST_REMEMBERED = 2000


class Cursor(base.SQLiteCursorWrapper):
    returned = None

    def fetchone(self) -> Any:
        return super().fetchone()


class DatabaseWrapper(base.DatabaseWrapper):
    def take_turn(self) -> AbstractContextManager[None]:
        return transaction.atomic(self.alias)

    def gather(self) -> None:
        sqlite_file.gather(Path(self.settings_dict["NAME"]))
