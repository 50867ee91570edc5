"""One story's lines, in the order of the log, set as a chapter."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaigns.chronicle.queries.asides import ASIDES, asides
from campaigns.chronicle.queries.cards import ENDINGS, StoryCard
from campaigns.chronicle.queries.clashes import Fought
from campaigns.chronicle.queries.material import OPENED, REVEALED, Material
from campaigns.chronicle.queries.moments import moment
from campaigns.chronicle.queries.outline import Outline
from campaigns.chronicle.queries.passages import Passage, fact, written
from campaigns.chronicle.queries.scenes import conflict_set, conflict_told, scene_set
from campaigns.chronicle.telling.voice import Names, Voice, Words, run_on
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Event
from campaigns.models.session import Session
from campaigns.models.story import Scene, Story
from characters.models import Character

Line = Event | Recollection


@dataclass(frozen=True)
class BookChapter:
    """`cast` is empty unless it starts on this page. `after` is its last line's `seq`."""

    story: Story | None
    number: int
    cast: list[Character]
    passages: list[Passage]
    asides: Words
    card: StoryCard | None
    after: int
    ending: int | None


def chapter_of(
    story: Story | None, lines: list[Line], outline: Outline, known: Material
) -> BookChapter:
    number = outline.number_of(story) if story else 0
    voice = Voice(number, Names(row.name for row in known.cast.values()))
    events = [line for line in lines if isinstance(line, Event)]
    card = known.cards.get(story.pk) if story else None
    small = [(e, known.about[e.seq]) for e in events if e.kind in ASIDES]
    if card:
        small = [(event, who) for event, who in small if not event.kind.startswith("rewards.")]
    told = [line for line in lines if not isinstance(line, Event) or line.kind not in ASIDES]
    passages = list(_anchored(_Telling(told, voice, outline, known)))
    cast = [
        known.cast[p.id] for e in events if e.kind == "story.started" for p in known.about[e.seq]
    ]
    last = max(lines[-1].seq, *(known.closed_at.get(e.conflict_id or 0, 0) for e in events), 0)
    ending = next((event.seq for event in events if event.kind in ENDINGS), None)
    return BookChapter(
        story, number, cast, passages, run_on(asides(voice, small)), card, last, ending
    )


class _Telling:
    """A conflict is set where it opens, and told once what was said during it has been."""

    def __init__(self, lines: list[Line], voice: Voice, outline: Outline, known: Material) -> None:
        self.lines, self.voice, self.outline, self.known = lines, voice, outline, known
        self.untold: tuple[Fought, int] | None = None
        self.scenes: list[Scene | None] = []
        self.turns = [line for line in lines if self._scene(line) or self._conflict(line)]

    def __iter__(self) -> Iterator[Passage]:
        for line in self.lines:
            scene, conflict = self._scene(line), self._conflict(line)
            if scene or conflict or self._settled_by(line.seq):
                yield from self._tell()
            session = self.outline.session_at(line.seq, line.session_id)
            if isinstance(line, Recollection):
                yield written(line).during(session)
            elif conflict:
                yield from _during(session, self._open(conflict, line.seq))
            elif scene:
                yield from self._reveal(scene, line)
            elif line.kind != REVEALED:
                yield from _during(session, moment(line, self.voice, self.known))
        yield from self._tell()

    def _scene(self, line: Line) -> Scene | None:
        if isinstance(line, Event) and line.kind == REVEALED:
            return self.known.scenes.get(fact(line, "scene", 0))
        return None

    def _conflict(self, line: Line) -> Fought | None:
        opened = isinstance(line, Event) and line.kind == OPENED
        return self.known.conflicts.get(line.conflict_id or 0) if opened else None

    def _settled_by(self, seq: int) -> bool:
        return bool(self.untold and self.known.closed_at.get(self.untold[0].row.pk, seq + 1) <= seq)

    def _reveal(self, scene: Scene, event: Event) -> Iterator[Passage]:
        """One that was shown ahead of its turn waits for its conflict."""
        coming = [self._conflict(line) for line in self.turns if line.seq > event.seq]
        own = next((conflict for conflict in coming if conflict and conflict.scene == scene), None)
        if scene in self.scenes or (own and coming[0] is not own):
            return
        self.scenes.append(scene)
        session = self.outline.sessions.get(event.session_id or (own.row.session_id if own else 0))
        yield from _during(session, scene_set(scene, event.seq))

    def _open(self, conflict: Fought, seq: int) -> Iterator[Passage]:
        if conflict.scene and self.scenes[-1:] != [conflict.scene]:
            yield from scene_set(conflict.scene, seq, again=conflict.scene in self.scenes)
        self.scenes.append(conflict.scene)
        self.untold = conflict, seq
        yield from conflict_set(conflict, seq)

    def _tell(self) -> Iterator[Passage]:
        if self.untold:
            (conflict, seq), self.untold = self.untold, None
            session = self.outline.sessions.get(conflict.row.session_id)
            yield from _during(session, conflict_told(conflict, seq, self.voice.names, self.known))


def _anchored(passages: Iterable[Passage]) -> Iterator[Passage]:
    seen = set()
    for passage in passages:
        yield passage if passage.seq in seen else replace(passage, anchored=True)
        seen.add(passage.seq)


def _during(session: Session | None, passages: Iterable[Passage]) -> Iterator[Passage]:
    return (passage.during(session) for passage in passages)
