"""The log's own lines grouped by story, session and subject, which `read_book` replaced."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from campaigns.chronicle.queries.contents import Contents
from campaigns.chronicle.queries.reading import ChronicleLine, Stretch
from campaigns.models.session import Session
from campaigns.models.story import Story

MOST_LINES = 6
Paragraph = list[ChronicleLine]


@dataclass(frozen=True)
class Part:
    session: Session | None
    paragraphs: list[Paragraph]

    @property
    def first(self) -> ChronicleLine:
        return self.paragraphs[0][0]

    @property
    def last(self) -> ChronicleLine:
        return self.paragraphs[-1][-1]


@dataclass(frozen=True)
class Chapter:
    story: Story | None
    parts: list[Part]

    @property
    def opens_its_story(self) -> bool:
        return any(line.kind == "story.started" for line in self.parts[0].paragraphs[0])


def chapters(stretch: Stretch) -> list[Chapter]:
    known = stretch.contents
    return [
        Chapter(known.stories.get(story or 0), list(_parts(lines, known)))
        for story, lines in groupby(_in_place(stretch.lines), lambda line: line.story)
    ]


def _in_place(lines: list[ChronicleLine]) -> Iterator[ChronicleLine]:
    """An addition, an interlude or a session's end stays with the line before it."""
    before = None
    for line in lines:
        closes = before and line.kind.startswith("session.") and line.session == before.session
        if before and (closes or line.recollection or (line.game and line.story == before.story)):
            line = replace(line, story=before.story, session=before.session)
        yield (before := line)


def _parts(lines: Iterable[ChronicleLine], known: Contents) -> Iterator[Part]:
    for session, within in groupby(lines, lambda line: line.session):
        paragraphs = [list(paragraph) for _, paragraph in groupby(within, _subject)]
        yield Part(known.sessions.get(session or 0), paragraphs)


def _subject(line: ChronicleLine) -> object:
    """A conflict is told in three paragraphs: what was at stake, what was tried, how it ended."""
    stage = line.kind == "conflict.opened", line.turns_the_tale
    topic = (line.conflict, stage) if line.conflict else line.kind.partition(".")[0]
    return (line.recollection, line.game, topic)
