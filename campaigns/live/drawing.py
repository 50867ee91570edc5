"""Draws what a room's pages are to be pushed, away from the event loop."""

import json
from collections.abc import Hashable, Mapping
from typing import Any

import campaigns.feed.regions
import campaigns.table.regions
import campaigns.waiting.regions  # noqa: F401
from campaigns.core.regions import Update, redrawn
from campaigns.live.listener import Listener
from campaigns.models.event import Event
from heartbreaker import sql

# After an event of these subjects, someone may have lost their place or changed their role.
ACCESS_SUBJECTS = ("member.", "campaign.", "link.")
LATER_KINDS = "SELECT kind FROM campaigns_event WHERE campaign_id = %s AND seq > %s"


def messages(campaign: int, seq: int, seen: Mapping[Listener, list[Event]]) -> dict[Listener, str]:
    """Each page's message, once the log has reached `seq`."""
    shared: dict[Hashable, Any] = {}
    drawn = {
        listener: redrawn(Update(listener.viewer, listener.ticket.screen, events, shared))
        for listener, events in seen.items()
        if listener.ticket.screen
    }
    if any(drawn.values()) and _access_changed(campaign, seq):
        drawn = dict.fromkeys(drawn)
    return {each: _message(each, seen[each], regions) for each, regions in drawn.items()}


def _access_changed(campaign: int, seq: int) -> bool:
    """Regions are read after the act, and may hold what came after someone lost their place."""
    later = sql.rows(LATER_KINDS, campaign, seq)
    return any(kind.startswith(ACCESS_SUBJECTS) for (kind,) in later)


def _message(listener: Listener, events: list[Event], regions: list[str] | None) -> str:
    """A page that had got as far as `since`, and is drawn for this `role`, may use the regions."""
    said = [{"seq": event.seq, "kind": event.kind, "text": event.text} for event in events]
    message = {"seq": events[-1].seq, "events": said, "since": listener.told}
    message |= {"role": listener.viewer.role, "regions": regions}
    return json.dumps(message, separators=(",", ":"), ensure_ascii=False)
