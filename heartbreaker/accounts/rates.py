"""How many requests one account, or one signed-out address, may make in a minute.

Each process counts in memory and adds to a shared tally every `BATCH` requests. So the limit
holds across workers, to within a batch for each, and costs an ordinary request no write.
"""

import threading
import time
from collections import Counter
from contextlib import suppress

from django.conf import settings
from django.db import Error, transaction
from django.db.models import F
from django.http import HttpRequest

from heartbreaker.accounts.models import Tally, User
from heartbreaker.rules.errors import TooFast

BATCH = 50


class Minute:
    def __init__(self, number: int) -> None:
        self.number = number
        self.requests: Counter[str] = Counter()
        self.refused: set[str] = set()


_minute = Minute(0)
_counting = threading.Lock()


def count(request: HttpRequest, user: object) -> None:
    who = f"user {user.pk}" if isinstance(user, User) else request.META.get("REMOTE_ADDR", "")[:64]
    minute, requests = _count_here(who)
    if who in minute.refused:
        limit = f"{settings.REQUESTS_PER_MINUTE:,} requests a minute"
        raise TooFast("too_fast", f"That is more than {limit}. Wait for the next minute.")
    if requests % BATCH == 0:
        with suppress(Error):  # A full disk must not stop people reading.
            if _add_batch(who, minute.number) >= settings.REQUESTS_PER_MINUTE:
                minute.refused.add(who)


def this_minute() -> int:
    return int(time.time() // 60)


def _count_here(who: str) -> tuple[Minute, int]:
    global _minute
    with _counting:
        if _minute.number != (now := this_minute()):
            _minute = Minute(now)
        _minute.requests[who] += 1
        return _minute, _minute.requests[who]


def _add_batch(who: str, minute: int) -> int:
    with transaction.atomic():
        Tally.objects.filter(minute__lt=minute - 1).delete()
        Tally.objects.bulk_create([Tally(who=who, minute=minute)], ignore_conflicts=True)
        tally = Tally.objects.filter(who=who, minute=minute)
        tally.update(requests=F("requests") + BATCH)
        return tally.values_list("requests", flat=True).get()
