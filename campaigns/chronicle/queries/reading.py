"""A stretch of the chronicle. It is read by a window on the log, so a long log costs no more."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from campaigns.chronicle.queries.contents import Contents, contents
from campaigns.chronicle.queries.lines import HEADLINES, INTERLUDE, public_lines, tale_of
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Event

PAGE = 250
# How much of the log is looked through for each line wanted, since much of it is housekeeping.
REACH = 20


@dataclass(frozen=True)
class ChronicleLine:
    """A line of the log or, with `recollection`, Markdown that `author` added after line `seq`.

    `title` is that of the conflict that it opens. `why` is a player's justification, which the
    text quotes. `game` is the game of Achilles' Heel that an interlude tells of.
    """

    seq: int
    at: datetime
    kind: str
    text: str
    story: int | None
    session: int | None
    conflict: int | None = None
    title: str = ""
    why: str = ""
    game: int | None = None
    recollection: int | None = None
    author: int | None = None
    author_name: str = ""

    @property
    def turns_the_tale(self) -> bool:
        return self.kind in HEADLINES

    @property
    def without_why(self) -> str:
        return self.text.removesuffix(f"“{self.why}”") if self.why else self.text

    @property
    def quotation(self) -> str:
        return self.text.removeprefix(self.without_why)


@dataclass(frozen=True)
class Bookmark:
    """Where to read. A story or a session opens at its start, and the whole at its end."""

    story: int | None = None
    session: int | None = None
    after: int | None = None
    before: int | None = None

    @property
    def scope(self) -> Q:
        named = {"story": self.story, "session": self.session}
        return Q(**{name: pk for name, pk in named.items() if pk is not None})


@dataclass(frozen=True)
class Stretch:
    """`earlier` and `later` are the `before` and `after` of the stretches on either side."""

    lines: list[ChronicleLine]
    contents: Contents
    earlier: int | None
    later: int | None


def read_chronicle(viewer: Membership, place: Bookmark, most: int = PAGE) -> Stretch:
    end, known = viewer.campaign.seq, contents(viewer)
    log = public_lines(viewer).filter(place.scope)
    events, low, high = window(log, place, (0, end), most)
    added = viewer.campaign.recollections.filter(place.scope, seq__gt=low, seq__lte=high)
    lines = [told(event, known) for event in events]
    lines += [recalled(row) for row in added.select_related("author")]
    lines.sort(key=lambda line: line.seq)
    return Stretch(lines, known, low + 1 if low > 0 else None, high if high < end else None)


def told(event: Event, known: Contents) -> ChronicleLine:
    return ChronicleLine(
        *(event.seq, event.at, event.kind, tale_of(event)),
        story=known.story_of(event),
        session=event.session_id if event.session_id in known.sessions else None,
        conflict=event.conflict_id,
        title=str(event.data.get("title") or "") if event.kind == "conflict.opened" else "",
        why=str(event.data.get("why") or ""),
        game=event.data.get("game") if event.kind == INTERLUDE else None,
    )


def recalled(row: Recollection) -> ChronicleLine:
    return ChronicleLine(
        *(row.seq, row.created_at, "chronicle.added", row.text, row.story_id, row.session_id),
        recollection=row.pk,
        author=row.author_id,
        author_name=row.author.name,
    )


Window = tuple[list[Event], int, int]
"""The events in it, the `seq` that it starts after, and the last `seq` that it holds."""


def window(log: QuerySet[Event], place: Bookmark, span: tuple[int, int], most: int) -> Window:
    """At most so many lines, from those after the span's first `seq` and up to its last."""
    start, end = span
    reach = end if place.scope else most * REACH
    if place.before is not None or (place.after is None and not place.scope):
        high = min((place.before or end + 1) - 1, end)
        return _backwards(log, high, min(reach, high - start), most)
    low = max(place.after or 0, start)
    return _forwards(log, low, min(reach, end - low), most)


def _forwards(log: QuerySet[Event], low: int, reach: int, most: int) -> Window:
    found = list(log.filter(seq__gt=low, seq__lte=low + reach)[: most + 1])
    return found[:most], low, found[most].seq - 1 if len(found) > most else low + reach


def _backwards(log: QuerySet[Event], high: int, reach: int, most: int) -> Window:
    found = list(log.filter(seq__gt=high - reach, seq__lte=high).reverse()[: most + 1])
    return found[:most], found[most].seq if len(found) > most else high - reach, high
