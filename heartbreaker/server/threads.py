"""One thread does the work while it can keep up, and spare ones step in when it cannot.

Threads that compute at once hand the interpreter from core to core at every query, and each has a
cold cache of the database. Taking quick requests in turn serves about half as many again.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

SPARE_THREADS = 7
# Nobody waits behind work that has taken this long, nor longer than this behind any work.
SLOW_SECONDS, LONGEST_WAIT_SECONDS = 0.02, 0.15


class Job:
    """It may be offered to two threads. Whichever comes first runs it."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self.work = work
        self.loop = asyncio.get_running_loop()
        self.done = self.loop.create_future()
        self.claim = threading.Lock()
        self.made_at = time.monotonic()

    def run(self) -> None:
        if not self.claim.acquire(blocking=False):
            return
        try:
            self.loop.call_soon_threadsafe(self._settle, self.done.set_result, self.work())
        except Exception as error:
            self.loop.call_soon_threadsafe(self._settle, self.done.set_exception, error)

    def _settle(self, settle: Callable[[Any], None], outcome: object) -> None:
        if not self.done.cancelled():
            settle(outcome)


class Threads:
    def __init__(self) -> None:
        self.first = ThreadPoolExecutor(1, "request")
        self.spare = ThreadPoolExecutor(SPARE_THREADS, "spare-request")
        self.busy_since: float | None = None

    def run(self, work: Callable[[], Any]) -> asyncio.Future[Any]:
        job = Job(work)
        if self._is_held_up():
            self.spare.submit(job.run)
        else:
            self.first.submit(self._run_first, job)
            job.loop.call_later(SLOW_SECONDS, self._look_after, job)
        return job.done

    def _run_first(self, job: Job) -> None:
        self.busy_since = time.monotonic()
        job.run()
        self.busy_since = None

    def _is_held_up(self) -> bool:
        since = self.busy_since
        return since is not None and time.monotonic() - since > SLOW_SECONDS

    def _look_after(self, job: Job) -> None:
        if job.claim.locked():
            return
        if self._is_held_up() or time.monotonic() - job.made_at > LONGEST_WAIT_SECONDS:
            self.spare.submit(job.run)
        else:
            job.loop.call_later(SLOW_SECONDS, self._look_after, job)
