"""What a webhook has to say next: only what a spectator may read."""

import json
import secrets
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any

from django.utils import timezone
from django.utils.text import Truncator

from campaigns.core.queries.events import events
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.event import Event
from campaigns.models.webhook import Webhook
from campaigns.webhooks import calls, discord
from heartbreaker.accounts.models import digest

MOST_LINES = 40


@dataclass(frozen=True)
class Message:
    id: str
    """The same on every attempt, so that a receiver can drop a repeat."""
    body: bytes
    """Empty when it turns out that nobody new is waited on."""
    summary: str
    through: int
    call: calls.Call | None = None
    seq: int | None = None
    more: int = 0


def next_message(webhook: Webhook, *, one_line: bool = False) -> Message | None:
    public = events(Membership.stand_in(webhook.campaign, Role.SPECTATOR))
    together = webhook.format == Webhook.Format.DISCORD and not (one_line or _refused(webhook))
    most = MOST_LINES if together else 1
    if waiting := list(public.filter(seq__gt=webhook.sent_through)[:most]):
        # A restored backup uses its numbers again, for other events at other times.
        first = waiting[0]
        return _message(webhook, waiting, digest(f"{webhook.secret}:{first.seq}:{first.at}")[:32])
    if not webhook.call_due:
        return None
    call = calls.next_call(webhook)
    body = discord.message(call.lines, call.mentioned) if call.lines else b""
    return Message("", body, summary_of(call.summary), webhook.campaign.seq, call)


def progress(webhook: Webhook, message: Message) -> dict[str, Any]:
    """The webhook's fields once it is done with the message."""
    done = {"sent_through": message.through, "failures": 0}
    if message.call:
        return {**done, "called": message.call.called, "call_due": not message.call.complete}
    return {**done, "call_due": webhook.format == Webhook.Format.DISCORD}


def trial_message(webhook: Webhook) -> Message:
    text = f"A test from Heartbreaker: {webhook.campaign.name} is connected."
    event = Event(seq=0, kind="webhook.test", text=text, at=timezone.now())
    return _message(webhook, [event], secrets.token_hex(16))


def summary_of(first: str, more: int = 0) -> str:
    first = Truncator(first).chars(200)
    return f"{first} (and {more} more)" if more else first


def _refused(webhook: Webhook) -> bool:
    """Then lines go one at a time, so that only the one at fault is held up, or skipped."""
    latest = webhook.deliveries.first() if webhook.failures else None
    return bool(latest and latest.status == HTTPStatus.BAD_REQUEST)


def _message(webhook: Webhook, waiting: list[Event], key: str) -> Message:
    first = waiting[0]
    if webhook.format == Webhook.Format.JSON:
        body = json.dumps(_fields(webhook.campaign, first)).encode()
        return Message(key, body, summary_of(first.text), first.seq, seq=first.seq)
    lines = discord.fit_as_written([_line(event) for event in waiting])
    body, more = discord.message(lines), len(lines) - 1
    summary = summary_of(first.text, more)
    return Message(key, body, summary, waiting[more].seq, seq=first.seq, more=more)


def _line(event: Event) -> str:
    if event.kind == "evening.set":  # Discord shows this mark in each reader's own zone.
        return (
            f"The next evening is <t:{datetime.fromisoformat(event.data['at']).timestamp():.0f}:F>."
        )
    return discord.escape(event.text)


def _fields(campaign: Campaign, event: Event) -> dict[str, Any]:
    return {
        "campaign": {"id": campaign.pk, "name": campaign.name},
        "seq": event.seq,
        "at": event.at.isoformat(),
        "kind": event.kind,
        "text": event.text,
        "data": event.data,
        "actor": event.actor_id,
        "session": event.session_id,
        "story": event.story_id,
        "conflict": event.conflict_id,
    }
