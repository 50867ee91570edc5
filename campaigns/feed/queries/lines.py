"""The feed is the log's events of play, each with whatever was said in it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db.models import prefetch_related_objects

from campaigns.feed.queries.messages import may_change, messages
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Occasion, Recollection
from campaigns.models.event import Audience, Event
from campaigns.models.message import Message
from heartbreaker import sql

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
    sorts = (_log(viewer, kinds, AT_THE_TABLE) for kinds in ((*SAID, *NEWS), DICE))
    return lines_of(viewer, sorted((e for found in sorts for e in found), key=lambda e: e.seq))


def page_of_lines(viewer: Membership, before: int | None) -> tuple[list[Line], int | None]:
    """Oldest first, and the `before` of the page that comes earlier."""
    found = _log(viewer, (*SAID, *NEWS, *DICE), PAGE + 1, before)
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
    last = sql.first(Message, "campaign_id = %s ORDER BY seq DESC", viewer.campaign_id)
    return messages(viewer).last() if last and last.whispered else last


def _log(
    viewer: Membership, kinds: Sequence[str], most: int, before: int | None = None
) -> list[Event]:
    """Latest first."""
    where = f"""campaign_id = %s AND seq < %s AND kind IN {sql.slots(kinds)} AND NOT undone
        AND (audience = %s OR actor_id = %s AND kind IN {sql.slots(WHISPERS)})
        ORDER BY seq DESC LIMIT %s"""
    below = sql.LARGEST_ID if before is None else min(before, sql.LARGEST_ID)
    whose = Audience.TABLE, viewer.pk or 0, *WHISPERS
    found = sql.every(Event, where, viewer.campaign_id, below, *kinds, *whose, most)
    return [event for event in found if event.visible_to(viewer)]


def _said_in(viewer: Membership, log: Sequence[Event]) -> dict[int, Message]:
    if not (ids := [_id_in(event, "message") for event in log if event.kind in SAID]):
        return {}
    here = f"campaign_id = %s AND id IN {sql.slots(ids)}"
    rows = sql.every(Message, here, viewer.campaign_id, *ids)
    whispers = [row.pk for row in rows if row.whispered]
    heard = messages(viewer).in_bulk(whispers) if whispers else {}
    said = {row.pk: row for row in rows if not row.whispered} | heard
    sql.follow_all(said.values(), "character", "author", "mended_by")
    prefetch_related_objects(list(heard.values()), "hearers__member")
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
    return pk if isinstance(pk, int) and 0 < pk <= sql.LARGEST_ID else 0
