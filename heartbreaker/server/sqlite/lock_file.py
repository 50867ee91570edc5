"""The lock between processes that every write takes.

filelock opens, resolves and closes its path each time, which was a seventh of a tap. Where there
is `flock`, one file stays open instead.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO

POLL_SECONDS = 0.002

if sys.platform == "win32":
    from filelock import FileLock

    @contextmanager
    def held(path: str, patience: float) -> Iterator[None]:
        with FileLock(path).acquire(patience, POLL_SECONDS):
            yield

else:
    import fcntl

    @contextmanager
    def held(path: str, patience: float) -> Iterator[None]:
        """For one thread of a process at a time. Raises `TimeoutError`."""
        file, give_up = _opened(path), time.monotonic() + patience
        while not _take(file):
            if time.monotonic() > give_up:
                raise TimeoutError(path)
            time.sleep(POLL_SECONDS)
        try:
            yield
        finally:
            fcntl.flock(file, fcntl.LOCK_UN)

    @cache
    def _opened(path: str) -> BinaryIO:
        return open(path, "ab")

    def _take(file: BinaryIO) -> bool:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
