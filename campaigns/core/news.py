"""How listeners learn that something happened: by signal here, and by NOTIFY in other workers."""

import json
from functools import partial

from django.db import connection, transaction
from django.dispatch import Signal

CHANNEL = "heartbreaker"

acted = Signal()
"""After an act commits, with its `events`."""

sheets_changed = Signal()
"""Within an act that changed a sheet, a cast or the ruleset of a `campaign`. Plans follow it."""

named = Signal()
"""Within an act that made or renamed a `character`."""

stood = Signal()
"""Within the act by which someone stopped rolling in a `conflict`."""

abandoning = Signal()
"""Within the act that abandons a `story`, while that is not yet over."""

undone = Signal()
"""Within an undo of the `event` of an act, in its `story` or None."""

role_changed = Signal()
"""Within an act that gave a `member` their role, and whether they `stood_down` as a GM."""

gm_stood_down = Signal()
"""Within an act by which `actor` took a GM's place away."""

access_changed = Signal()
"""After a `user` (an id) signs out, changes their password or revokes a token."""


def tell_other_workers(**news: int) -> None:
    """PostgreSQL holds this back until the commit. SQLite has no other workers."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(news)])


def doubt(user: int) -> None:
    """Has every socket of this user prove itself again."""
    tell_other_workers(user=user)
    transaction.on_commit(partial(access_changed.send, None, user=user))
