"""What a webhook has to say next: only what a spectator may read."""

import json
import secrets
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from campaigns.core.queries.events import events
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.event import Event
from campaigns.models.webhook import Webhook
from campaigns.webhooks import discord
from heartbreaker.accounts.models import digest

MOST_LINES = 40


@dataclass(frozen=True)
class Message:
    id: str
    """The same on every attempt, so that a receiver can drop a repeat."""
    body: bytes
    summary: str
    through: int


def next_message(webhook: Webhook) -> Message | None:
    public = events(Membership.stand_in(webhook.campaign, Role.SPECTATOR))
    most = MOST_LINES if webhook.format == Webhook.Format.DISCORD else 1
    waiting = list(public.filter(seq__gt=webhook.sent_through)[:most])
    if not waiting:
        return None
    return _message(webhook, waiting, digest(f"{webhook.secret}:{waiting[0].seq}")[:32])


def trial_message(webhook: Webhook) -> Message:
    text = f"A test from Heartbreaker: {webhook.campaign.name} is connected."
    event = Event(seq=0, kind="webhook.test", text=text, at=timezone.now())
    return _message(webhook, [event], secrets.token_hex(16))


def _message(webhook: Webhook, waiting: list[Event], key: str) -> Message:
    first = waiting[0]
    if webhook.format == Webhook.Format.JSON:
        body = json.dumps(_fields(webhook.campaign, first)).encode()
        return Message(key, body, first.text, first.seq)
    lines = discord.fit([event.text for event in waiting])
    summary = f"{first.text} (and {len(lines) - 1} more)" if lines[1:] else first.text
    return Message(key, discord.message(lines), summary, waiting[len(lines) - 1].seq)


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
