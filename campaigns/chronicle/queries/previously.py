"""A short recap of the last session, to open the next with."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import Q

from campaigns.chronicle.queries.cards import ENDINGS, close_of
from campaigns.chronicle.queries.clashes import Fought, everyone, fought
from campaigns.chronicle.queries.lines import public_lines
from campaigns.chronicle.queries.loose_ends import loose_ends
from campaigns.chronicle.telling import recap
from campaigns.chronicle.telling.recap import Point, Weight, clipped, length
from campaigns.chronicle.telling.voice import Names, Voice, plain
from campaigns.feed.queries.messages import fiction
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Occasion, Recollection
from campaigns.models.event import Event
from campaigns.models.message import Message
from campaigns.models.session import Session
from campaigns.table.queries.sessions import evenings
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.text import markdown

MOST_WORDS = 108
"""With the card's heading, date and link, that comes to 120."""
MOST_QUOTED = 28
MOST_OF_A_CLUE = 42
MOST_CONFLICTS = 40


@dataclass(frozen=True)
class Recap:
    """What mattered most in the session and, last, what is still open; and what someone added."""

    session: int
    number: int
    opened_at: datetime
    lines: list[str]
    recollection: str


def previously(viewer: Membership) -> Recap | None:
    if not (last := evenings(viewer).exclude(ended_at=None).first()):
        return None
    cast = everyone(viewer)
    voice = Voice(last.number, Names((row.name for row in cast.values()), introduced=True))
    latest = last.conflicts.reverse().values_list("pk", flat=True)[:MOST_CONFLICTS]
    played = list(fought(viewer, Q(pk__in=list(latest)), cast).values())
    added = list(viewer.campaign.recollections.filter(session=last).select_related("author"))
    parting = _parting_words(added)
    endings = public_lines(viewer).filter(session=last, kind__in=ENDINGS).select_related("story")
    points = [
        *(point for each in played for point in _of_conflict(voice, each, added)),
        *_narrated(viewer, last),
        *recap.wounds(voice, [each.clash for each in played]),
        *(point for ending in endings for point in _of_ending(voice, ending, played, added)),
        *(Point(Weight.OPEN, text) for text in loose_ends(viewer, voice, cast, played)),
    ]
    kept = recap.chosen(list(dict.fromkeys(points)), MOST_WORDS - length(parting))
    paragraphs = groupby(kept, lambda point: point.weight is Weight.OPEN)
    lines = [" ".join(point.text for point in points) for _, points in paragraphs]
    return Recap(last.pk, last.number, last.opened_at, lines, parting)


def _parting_words(added: list[Recollection]) -> str:
    """What was said of the evening as a whole, or else the last thing that anyone added."""
    rows = [row for row in added if row.occasion == Occasion.SESSION]
    rows = rows or [row for row in added if not row.occasion]
    text = rows[-1].text if rows else ""
    return text if length(text) <= MOST_QUOTED else markdown.escape(_brief(text))


def _of_conflict(voice: Voice, conflict: Fought, added: list[Recollection]) -> Iterator[Point]:
    own = [row for row in added if row.conflict_id == conflict.row.pk and row.author.is_gm]
    yield from recap.turns(voice, conflict.clash)
    # A climax's prepared sentence may not be how the story ended, which is told for itself.
    ended = conflict.scene and conflict.scene.beat == Beat.CLIMAX and conflict.row.story.ended_at
    outcome = "" if ended else _brief(conflict.sequel) or recap.outcome(voice, conflict.clash)
    written = _brief(own[0].text) if own else ""
    if told := f"{outcome} {written}".strip():
        yield Point(Weight.WRITTEN if written else Weight.OUTCOME, told)
    if conflict.clue:
        clue = clipped(markdown.plain(conflict.clue), MOST_OF_A_CLUE)
        yield Point(Weight.CLUE, plain(voice.say("recap.clue", words=clue)))


def _narrated(viewer: Membership, session: Session) -> Iterator[Point]:
    """The last thing that the GM narrated in the feed."""
    line = public_lines(viewer).filter(session=session, kind="message.narration").last()
    said = fiction(viewer).filter(seq=line.seq, kind=Message.Kind.NARRATION) if line else ()
    yield from (Point(Weight.WRITTEN, _brief(message.text)) for message in said)


def _of_ending(
    voice: Voice, ending: Event, played: list[Fought], added: list[Recollection]
) -> Iterator[Point]:
    if ending.story and ending.story.started_at:
        close = close_of(ending, played)
        slots = {"villain": close.villain, "foe": close.last.foe if close.last else ""}
        told = voice.say(f"recap.{close.key}", story=ending.story.title, **slots)
        yield Point(Weight.STORY, plain(told))
        own = [r for r in added if r.occasion == Occasion.STORY and r.story_id == ending.story_id]
        yield from (Point(Weight.WRITTEN, _brief(row.text)) for row in own[:1])


def _brief(text: str) -> str:
    return clipped(markdown.plain(text), MOST_QUOTED)
