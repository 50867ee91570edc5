"""The feed is the log's events of play, each with whatever was said in it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet, prefetch_related_objects

from campaigns.core.queries.events import events
from campaigns.feed.queries.messages import may_change, messages
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Occasion, Recollection
from campaigns.models.event import Audience, Event
from campaigns.models.message import Message

WHISPERS = ("message.whispered", "message.heard")
SAID = ("message.talk", "message.speech", "message.narration", *WHISPERS)
DICE = (
    "conflict.spent",
    "conflict.drew",
    "conflict.cast",
    "conflict.explained",
    "conflict.stood",
    "nature.tested",
)
HEADINGS = ("story.started", "scene.revealed")
# Those after which someone may have said what happened.
ENDINGS = ("conflict.resolved", "character.died", "session.ended", "story.ended")
NEWS = (
    *HEADINGS,
    *ENDINGS,
    "character.spared",
    "clock.ticked",
    "conflict.opened",
    "conflict.voided",
    "evening.set",
    "handout.shown",
    "story.abandoned",
)
AT_THE_TABLE = 30
"""How many lines the table shows, and as many of dice besides, so that dice push out no talk."""
PAGE = 100


@dataclass(frozen=True)
class Line:
    """`narration` is what people said came of an ending."""

    event: Event
    message: Message | None = None
    narration: Sequence[str] = ()
    changeable: bool = False

    @property
    def is_dice(self) -> bool:
        return self.event.kind in DICE

    @property
    def is_heading(self) -> bool:
        return self.event.kind in HEADINGS

    @property
    def evening(self) -> datetime | None:
        with suppress(ValueError):
            return datetime.fromisoformat(str(self.event.data.get("at")))
        return None

    @property
    def handout(self) -> int:
        return _id_in(self.event, "handout")

    @property
    def entry(self) -> int:
        return _id_in(self.event, "entry")


def is_line(event: Event) -> bool:
    """Of an event that the viewer may see. The GM's own notes of the log stay in the log."""
    public = event.audience == Audience.TABLE and event.kind in (*SAID, *DICE, *NEWS)
    return public or event.kind in WHISPERS


def latest_lines(viewer: Membership) -> list[Line]:
    """Oldest first."""
    sorts = (_log(viewer, kinds)[:AT_THE_TABLE] for kinds in ((*SAID, *NEWS), DICE))
    return lines_of(viewer, sorted((e for found in sorts for e in found), key=lambda e: e.seq))


def page_of_lines(viewer: Membership, before: int | None) -> tuple[list[Line], int | None]:
    """Oldest first, and the `before` of the page that comes earlier."""
    log = _log(viewer, (*SAID, *NEWS, *DICE))
    found = list((log if before is None else log.filter(seq__lt=before))[: PAGE + 1])
    shown = found[:PAGE][::-1]
    return lines_of(viewer, shown), shown[0].seq if found[PAGE:] else None


def lines_of(viewer: Membership, log: Sequence[Event]) -> list[Line]:
    """Dice and news take no query."""
    said, told = _said_in(viewer, log), _told_of(viewer, log)
    lines = []
    for event in log:
        if event.kind not in SAID:
            lines.append(Line(event, narration=told[event.seq]))
        elif message := said.get(_id_in(event, "message")):
            lines.append(Line(event, message, changeable=may_change(viewer, message)))
    return lines


def last_said(viewer: Membership) -> Message | None:
    return messages(viewer).last()


def _log(viewer: Membership, kinds: Sequence[str]) -> QuerySet[Event]:
    """Latest first."""
    shown = Q(audience=Audience.TABLE) | Q(kind__in=WHISPERS)
    return events(viewer).filter(shown, kind__in=kinds, undone=False).reverse()


def _said_in(viewer: Membership, log: Sequence[Event]) -> dict[int, Message]:
    if not (ids := [_id_in(event, "message") for event in log if event.kind in SAID]):
        return {}
    said = messages(viewer).select_related("character", "author", "mended_by").in_bulk(ids)
    prefetch_related_objects([each for each in said.values() if each.whispered], "hearers__member")
    return said


def _told_of(viewer: Membership, log: Sequence[Event]) -> dict[int, list[str]]:
    told = defaultdict(list)
    if endings := [event.seq for event in log if event.kind in ENDINGS]:
        rows = Recollection.objects.filter(
            campaign=viewer.campaign_id, seq__in=endings, occasion__in=Occasion.values
        )
        for row in rows:
            told[row.seq].append(row.text)
    return told


def _id_in(event: Event, key: str) -> int:
    """An imported event's data can hold anything."""
    pk = event.data.get(key)
    return pk if isinstance(pk, int) and pk > 0 else 0
