"""A stretch of the chronicle as a book. It is a window on the log, so a long log costs no more."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef

from campaigns.chronicle.queries.cards import ENDINGS
from campaigns.chronicle.queries.chapters import BookChapter, Line, chapter_of
from campaigns.chronicle.queries.lines import public_lines
from campaigns.chronicle.queries.material import OPENED, REVEALED, WITHIN_A_CONFLICT, material_for
from campaigns.chronicle.queries.outline import Outline, outline_of
from campaigns.chronicle.queries.reading import Bookmark, window
from campaigns.chronicle.telling.voice import run_on
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Audience, Event
from campaigns.models.story import Story
from characters.models import Character

LINES = 160
"""To a page. A conflict counts as one, whatever happens in it."""


@dataclass(frozen=True)
class Book:
    """`earlier` and `later` are the `before` and `after` of the stretches on either side."""

    chapters: list[BookChapter]
    outline: Outline
    cast: dict[int, Character]
    earlier: int | None
    later: int | None


def read_book(viewer: Membership, place: Bookmark, most: int = LINES, floor: int = 0) -> Book:
    """It reads nothing at or before the `seq` that is its `floor`."""
    outline = outline_of(viewer)
    start, end = outline.span(place)
    log = public_lines(viewer).exclude(WITHIN_A_CONFLICT)
    events, low, high = window(log, place, (max(start, floor), end), most)
    # A draft has no chapter, and neither its scenes nor its shelving are another's.
    own_only = (*ENDINGS, REVEALED)
    events = [e for e in events if e.kind not in own_only or e.story_id in outline.stories]
    # A conflict that was called off leaves the book with its scene. What was said of it stays.
    openings = Event.objects.filter(kind=OPENED, audience=Audience.TABLE)
    in_the_book = Exists(openings.filter(conflict=OuterRef("conflict")))
    loose = viewer.campaign.recollections.filter(~in_the_book, seq__gt=low, seq__lte=high)
    lines: list[Line] = [*events, *loose.select_related("author")]
    by_story: dict[Story | None, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: (line.seq, isinstance(line, Recollection))):
        story = outline.story_at(line.seq, line.story_id)
        if place.story in (None, story and story.pk):
            by_story[story].append(line)
    known = material_for(viewer, events)
    chapters = [chapter_of(story, own, outline, known) for story, own in by_story.items()]
    earlier, later = low + 1 if low > start else None, high if high < end else None
    return Book(_without_bare_prologue(chapters), outline, known.cast, earlier, later)


def _without_bare_prologue(chapters: list[BookChapter]) -> list[BookChapter]:
    """Small print from before the first story goes to that story's end."""
    match chapters:
        case [prologue, first, *rest] if not prologue.story and not prologue.passages:
            return [replace(first, asides=run_on([prologue.asides, first.asides])), *rest]
    return chapters
