"""What a chapter is made of. The page, the vault, search and the API all read these."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from campaigns.chronicle.telling.voice import Words, plain
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Event
from campaigns.models.session import Session
from characters.models import Character
from heartbreaker.text import markdown

T = TypeVar("T")


class Form(StrEnum):
    HEADING = "heading"
    SUBHEADING = "subheading"
    READ_ALOUD = "read_aloud"
    STAKES = "stakes"
    PROSE = "prose"
    BETRAYAL = "betrayal"
    QUOTATION = "quotation"
    DEATH = "death"
    SEQUEL = "sequel"
    CLUE = "clue"
    OMEN = "omen"
    NARRATION = "narration"
    SPEECH = "speech"
    RECOLLECTION = "recollection"
    INTERLUDE = "interlude"
    ENDING = "ending"


@dataclass(frozen=True)
class Passage:
    """It holds the teller's `words`, or `markdown` that somebody wrote, or a death's epitaph too.

    `dice` is the conflict whose dice are offered after it, and `face` is whose portrait it has.
    The first passage of each `seq` is `anchored`, for links to find.
    """

    form: Form
    seq: int
    words: Words = ()
    markdown: str = ""
    by: str = ""
    face: Character | None = None
    dice: int | None = None
    recollection: Recollection | None = None
    game: int | None = None
    session: Session | None = None
    anchored: bool = False

    @property
    def text(self) -> str:
        written = markdown.plain(self.markdown) if self.markdown else ""
        return f"{plain(self.words)} {written}".strip()

    def during(self, session: Session | None) -> "Passage":
        return replace(self, session=session)


def written(row: Recollection) -> Passage:
    """What the GM says happened is the tale itself. Anything else is signed."""
    form = Form.NARRATION if row.occasion and row.author.is_gm else Form.RECOLLECTION
    return Passage(form, row.seq, markdown=row.text, by=row.author.name, recollection=row)


def fact(event: Event, name: str, blank: T) -> T:
    """Of the blank's type, since an old event may lack it and an imported one hold anything."""
    value = event.data.get(name)
    return value if isinstance(value, type(blank)) else blank
