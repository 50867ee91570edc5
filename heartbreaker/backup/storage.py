"""The backups that the server keeps in its data folder."""

import os
import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.utils import timezone
from filelock import FileLock

from heartbreaker import data
from heartbreaker.backup import archive
from heartbreaker.backup.save import save


class Reason(StrEnum):
    DAILY = "daily"
    REQUESTED = "requested"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()


# What a restore replaced may be the only copy, so only a person removes that.
KEPT = {Reason.DAILY: 14, Reason.REQUESTED: 5, Reason.BEFORE_UPGRADE: 5}
DAY = timedelta(days=1)
STAMP = "%Y%m%d-%H%M%S-%f"
NAME = re.compile(rf"heartbreaker-(\d{{8}}-\d{{6}}-\d{{6}})-({'|'.join(Reason)})\.zip")


@dataclass(frozen=True)
class Backup:
    name: str
    reason: Reason
    made: datetime
    size: int

    @property
    def path(self) -> Path:
        return folder() / self.name


def folder() -> Path:
    path = data.folder() / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def backups(reason: Reason | None = None) -> list[Backup]:
    """Newest first."""
    names = (NAME.fullmatch(path.name) for path in sorted(folder().iterdir(), reverse=True))
    return [_describe(name) for name in names if name and reason in (None, name[2])]


def add(reason: Reason) -> Backup:
    with _turn():
        save(new_path(reason))
        newest = backups(reason)
        for old in newest[KEPT.get(reason, len(newest)) :]:
            old.path.unlink()
        return newest[0]


def add_daily() -> Backup | None:
    """Unless one is less than a day old, whichever process made it."""
    with _turn():
        if any(timezone.now() - backup.made < DAY for backup in backups(Reason.DAILY)):
            return None
        _sweep()
        return add(Reason.DAILY)


def new_path(reason: Reason) -> Path:
    return folder() / f"heartbreaker-{timezone.now():{STAMP}}-{reason}.zip"


def _turn() -> FileLock:
    return FileLock(folder() / ".lock", is_singleton=True)


def _describe(name: re.Match[str]) -> Backup:
    made = datetime.strptime(name[1], STAMP).replace(tzinfo=UTC)
    return Backup(name[0], Reason(name[2]), made, (folder() / name[0]).stat().st_size)


def _sweep() -> None:
    """Removes what a crash in the middle of a backup left behind."""
    for place in (folder(), data.folder()):
        for path in place.glob(f"{archive.PARTIAL}*"):
            if path.stat().st_mtime < (timezone.now() - DAY).timestamp():
                remove = shutil.rmtree if path.is_dir() else os.unlink
                remove(path)
