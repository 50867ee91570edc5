from contextlib import AbstractContextManager

from filelock import FileLock

POLL_SECONDS = 0.002


def held(path: str, patience: float) -> AbstractContextManager[object]:
    return FileLock(path, patience, poll_interval=POLL_SECONDS)
