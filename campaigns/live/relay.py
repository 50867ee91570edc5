"""News from other workers, through PostgreSQL's LISTEN."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

import psycopg
from django.db import connection

from campaigns.core import news

RETRY_SECONDS = 0.5
DJANGOS_OWN = ("cursor_factory", "context")


async def listen(hear: Callable[[dict[str, int]], None], resume: Callable[[], None]) -> None:
    given = connection.get_connection_params()
    # Keepalives find a server that vanished without a word.
    options = {"keepalives_idle": 20, **{k: v for k, v in given.items() if k not in DJANGOS_OWN}}
    while True:
        with suppress(psycopg.Error):
            async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as line:
                await line.execute(f"LISTEN {news.CHANNEL}")
                resume()
                async for notice in line.notifies():
                    hear(json.loads(notice.payload))
        await asyncio.sleep(RETRY_SECONDS)
