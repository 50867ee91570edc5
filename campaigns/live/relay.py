"""News from other workers, through PostgreSQL's LISTEN."""

import asyncio
import json
import logging
from collections.abc import Callable

from django.db import connection

from campaigns.core import news

logger = logging.getLogger(__name__)
RETRY_SECONDS = 0.5
DJANGOS_OWN = ("cursor_factory", "context")


async def listen(hear: Callable[[dict[str, int]], None], resume: Callable[[], None]) -> None:
    import psycopg  # It needs libpq, which a server on SQLite may lack.

    given = connection.get_connection_params()
    # Keepalives find a server that vanished without a word.
    options = {"keepalives_idle": 20, **{k: v for k, v in given.items() if k not in DJANGOS_OWN}}
    was_well = True
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as line:
                await line.execute(f"LISTEN {news.CHANNEL}")
                was_well = True
                resume()
                async for notice in line.notifies():
                    hear(json.loads(notice.payload))
        except psycopg.Error as error:
            if was_well:
                cause = str(error).strip().partition("\n")[0]
                logger.warning("Other workers’ acts cannot be heard. Trying again. (%s)", cause)
            was_well = False
        await asyncio.sleep(RETRY_SECONDS)
