"""Sends what each webhook has not yet sent: in order, at least once, and never during an act."""

import logging
import threading
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns.models.webhook import Webhook
from campaigns.webhooks import delivery
from campaigns.webhooks.messages import Message, next_message, progress
from campaigns.webhooks.transport import Reply

logger = logging.getLogger("heartbreaker.webhooks")

TURN = timedelta(minutes=1)
FIRST_RETRY, LONGEST_RETRY = 5, 3600
MOST_FAILURES = 80  # Three days of them.
# Discord bans a client that keeps using a webhook that is gone, and allows 30 messages a minute.
GONE = {"json": {410}, "discord": {401, 403, 404, 410}}
GAP = {"json": 0, "discord": 2}

_senders = threading.BoundedSemaphore(16)


def send_waiting() -> list[threading.Thread]:
    """A thread each, so that a dead receiver delays nobody else's."""
    started = []
    for webhook in _due().order_by("held_until"):
        if not _senders.acquire(blocking=False):
            break
        started.append(threading.Thread(target=_drain, args=[webhook.pk], daemon=True))
        started[-1].start()
    return started


def send_next(pk: int) -> bool:
    """False if nothing was due, or if another sender has the turn."""
    until = timezone.now() + TURN
    if not _due().filter(pk=pk).exists() or not _free().filter(pk=pk).update(held_until=until):
        return False
    held = Webhook.objects.filter(pk=pk, held_until=until)
    if webhook := held.select_related("campaign").first():
        held.update(**_attempt(webhook), held_until=timezone.now())
    return True


def _free() -> QuerySet[Webhook]:
    """With no join, so that PostgreSQL checks it again for the loser of a race to update."""
    now = timezone.now()
    return Webhook.objects.filter(active=True, due_at__lte=now, held_until__lte=now)


def _due() -> QuerySet[Webhook]:
    behind = Q(sent_through__lt=F("campaign__seq")) | Q(call_due=True)
    return _free().filter(behind, campaign__deleted_at=None)


def _drain(pk: int) -> None:
    try:
        while send_next(pk):
            pass
    except Exception:
        logger.exception("Webhook %d failed, and will be tried again.", pk)
    finally:
        connection.close()
        _senders.release()


def _attempt(webhook: Webhook) -> dict[str, Any]:
    """Gives the fields to change."""
    if not (message := next_message(webhook)):
        return {"sent_through": webhook.campaign.seq}
    if not message.body:
        return progress(webhook, message)
    reply = delivery.send(webhook, message)
    delivery.note(webhook, message, reply)
    changes, wait = _outcome(webhook, message, reply)
    wait = max(wait, reply.pause, GAP[webhook.format])
    return {**changes, "due_at": timezone.now() + timedelta(seconds=wait)}


def _outcome(webhook: Webhook, message: Message, reply: Reply) -> tuple[dict[str, Any], float]:
    if not reply.problem:
        return progress(webhook, message), 0
    if reply.status == 429 and reply.pause:
        return {}, 1
    failures = webhook.failures + 1
    if reply.status in GONE[webhook.format] or failures >= MOST_FAILURES:
        return {"failures": failures, "active": False}, 0
    return {"failures": failures}, min(FIRST_RETRY * 2**webhook.failures, LONGEST_RETRY)
