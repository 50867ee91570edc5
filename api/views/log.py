from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from api import routing
from api.routing.paging import LARGEST_PAGE, PAGE, Page, between
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.core.queries.log import Log, read_onward
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.event import Event


@dataclass(frozen=True)
class LogEntry:
    """`seq` rises, with gaps. `actor` is a member's id."""

    seq: int
    at: datetime
    kind: str
    text: str
    data: dict[str, Any]
    actor: int | None
    session: int | None
    story: int | None
    conflict: int | None
    undone: bool

    @classmethod
    def of(cls, event: Event) -> "LogEntry":
        said = (event.seq, event.at, event.kind, event.text, event.data)
        where = (event.actor_id, event.session_id, event.story_id, event.conflict_id)
        return cls(*said, *where, event.undone)


@dataclass(frozen=True)
class After:
    after: int = field(default=0, metadata=between(0))
    limit: int = field(default=PAGE, metadata=between(1, LARGEST_PAGE))


def page_of(log: Log, query: After) -> Page[LogEntry]:
    shown, later = read_onward(log, query.after, query.limit)
    return Page([LogEntry.of(event) for event in shown], {"after": later} if later else None)


@routing.get("campaigns/<int:pk>/events/", on=Campaign)
def list_events(viewer: Membership, query: After) -> Page[LogEntry]:
    """The log, oldest first."""
    return page_of(events(viewer), query)


@dataclass(frozen=True)
class WhichAct:
    event: int | None = None


@routing.post("campaigns/<int:pk>/undo/", on=Campaign)
def undo_act(viewer: Membership, body: WhichAct) -> LogEntry:
    """Undoes the act whose `seq` is `event`, or else the latest that the caller may undo."""
    return LogEntry.of(undo(actor=viewer, seq=body.event))
