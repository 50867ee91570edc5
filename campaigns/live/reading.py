"""The sockets' reads of the database, on threads of their own so that pages never wait for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

from campaigns.models.event import Event

Result = TypeVar("Result")
BATCH = 200

# Apart, so that a crowd coming in does not hold up those who are listening already.
DOOR = ThreadPoolExecutor(1, "live-door")
LOG = ThreadPoolExecutor(1, "live-log")


async def read(threads: ThreadPoolExecutor, work: Callable[[], Result]) -> Result:
    def run() -> Result:
        close_old_connections()
        return work()

    return await asyncio.get_running_loop().run_in_executor(threads, run)


async def events_after(campaign: int, seq: int) -> list[Event]:
    log = Event.objects.filter(campaign=campaign, seq__gt=seq).defer("changes").order_by("seq")
    return await read(LOG, lambda: list(log[:BATCH]))
