"""Where in the log each story and each session lies, and so what the chronicle puts under it."""

from bisect import bisect_right
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from campaigns.chronicle.queries.reading import Bookmark
from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.table.queries.sessions import evenings


@dataclass(frozen=True)
class Outline:
    """Oldest first. Each mark is a `seq` and what begins there; a story's start ends a lull."""

    stories: dict[int, Story]
    sessions: dict[int, Session]
    story_marks: list[tuple[int, int]]
    session_marks: list[tuple[int, int | None]]
    last_lines: dict[int, int]
    end: int

    def story_at(self, seq: int, own: int | None = None) -> Story | None:
        """What names no story, such as a purchase, stays with the last to have begun."""
        return self.stories.get(own if own in self.stories else _at(self.story_marks, seq))

    def session_at(self, seq: int, own: int | None = None) -> Session | None:
        """What came after an evening, such as an interlude, stays with it until another story."""
        return self.sessions.get(own if own in self.sessions else _at(self.session_marks, seq))

    def number_of(self, story: Story) -> int:
        return list(self.stories).index(story.pk) + 1

    def span(self, place: Bookmark) -> tuple[int, int]:
        """The `seq` after which a story's or a session's lines start, and the last of them."""
        if place.session is not None:
            return self._between(self.session_marks, place.session)
        if place.story is None:
            return 0, self.end
        low, high = self._between(self.story_marks, place.story)
        return low, max(high, self.last_lines.get(place.story, 0))

    def _between(self, marks: "Marks", pk: int) -> tuple[int, int]:
        ends = [*(seq - 1 for seq, _ in marks[1:]), self.end]
        spans = {what: (seq - 1, end) for (seq, what), end in zip(marks, ends, strict=False)}
        return spans.get(pk, (0, 0))


Marks = list[tuple[int, int]] | list[tuple[int, int | None]]


def outline_of(viewer: Membership) -> Outline:
    log = Event.objects.filter(campaign=viewer.campaign_id).order_by("seq")
    own = log.filter(story=OuterRef("pk"))
    start = own.filter(kind="story.started", undone=False)
    stories = (
        viewer.campaign.stories.exclude(started_at=None)
        .annotate(start=Subquery(start.values("seq")[:1]))
        .annotate(during=Subquery(start.values("session")[:1]))
        .annotate(last=Subquery(own.reverse().values("seq")[:1]))
        .order_by("started_at", "pk")
    )
    first = Subquery(log.filter(session=OuterRef("pk")).values("seq")[:1])
    sessions = evenings(viewer).reverse().annotate(start=first)
    breaks: list[tuple[int, int | None]] = [(row.start or 0, row.pk) for row in sessions]
    breaks += [(row.start or 0, None) for row in stories if not row.during]
    return Outline(
        {row.pk: row for row in stories},
        {row.pk: row for row in sessions},
        sorted((row.start or 0, row.pk) for row in stories),
        sorted(breaks, key=lambda mark: mark[0]),
        {row.pk: row.last or 0 for row in stories},
        viewer.campaign.seq,
    )


def _at(marks: Marks, seq: int) -> int:
    passed = bisect_right(marks, seq, key=lambda mark: mark[0])
    return (marks[passed - 1][1] or 0) if passed else 0
