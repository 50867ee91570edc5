"""`heartbreaker.server.threads`, on the event loop's own threads."""

import asyncio
from collections.abc import Callable
from typing import Any

SPARE_THREADS = 7
SLOW_SECONDS, LONGEST_WAIT_SECONDS = 0.02, 0.15


class Job:
    """However often it is run, it works once, and `done` gets the result."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self.waiting = [work]
        self.loop = asyncio.get_running_loop()
        self.done = self.loop.create_future()

    def run(self) -> None:
        try:
            work = self.waiting.pop()
        except IndexError:
            return
        try:
            self.loop.call_soon_threadsafe(self.done.set_result, work())
        except Exception as error:
            self.loop.call_soon_threadsafe(self.done.set_exception, error)


class Threads:
    def run(self, work: Callable[[], Any]) -> asyncio.Future[Any]:
        return asyncio.get_running_loop().run_in_executor(None, work)
