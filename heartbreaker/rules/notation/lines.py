"""What each line is: a heading with what follows it, boxed traits, or words alone."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation.marks import bare, plain
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import is_storable

RATINGS = "ratings"
REWARDS = "rewards"
MAX_LINES = 20_000
QUOTED_LENGTH = 60

CHECKED = r"\[ ?[xX✓✔] ?\]|[☑☒]"
BOX = rf"(?:\[ ?\]|☐|{CHECKED})[\ufe0e\ufe0f]?"

_SPELLINGS = {
    Category.PERSONALITY: "personalit(?:y|ies)",
    Category.CHILDHOOD_HISTORY: "childhood[ _]histor(?:y|ies)",
    Category.ADULT_HISTORY: "adult[ _]histor(?:y|ies)",
    Category.PROFESSION: "professions?",
    Category.CONNECTIONS: "connections?",
    Category.KNOWLEDGE: "knowledges?",
    Category.POWERS_AND_SKILLS: "powers?(?:[ _]and[ _]| ?[/&] ?)skills?",
    Category.LIFE: rf"(?:life|lives)(?P<boxed>(?= ?{BOX}))?",
    Category.TREASURE: r"treasures?(?: ?\((?P<item>.*?)\))?",
    RATINGS: "ratings?",
    REWARDS: "rewards?",
}
_KINDS = "|".join(f"(?P<{kind}>{spelling})" for kind, spelling in _SPELLINGS.items())
_HEADING = re.compile(rf"(?:{_KINDS})(?(boxed)|(?: ?:|$))", re.IGNORECASE)
_FENCE = re.compile(r"(?:```|~~~)\w*")
_ORNAMENT = re.compile(r"[-*_=~#+•–— ]+")
_LABEL = re.compile(r"([^:\[☐☑☒]+):")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    """What follows the heading, if there is one, with escaped characters still hidden."""
    heading: str | None = None
    item: str | None = None

    @property
    def has_boxes(self) -> bool:
        return re.search(BOX, self.text) is not None

    @property
    def is_ornament(self) -> bool:
        return _ORNAMENT.fullmatch(self.text) is not None

    @property
    def label(self) -> str | None:
        """The `Word` of a line that starts with `Word:`."""
        found = _LABEL.match(self.text)
        return found[1] if found else None

    def says(self, sentence: str) -> str:
        return f"Line {self.number}: {sentence}"

    def error(self, code: str, cause: str) -> Invalid:
        return Invalid(code, self.says(cause), rule="notation")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this line in whatever the rules find wrong."""
        try:
            yield
        except Invalid as problem:
            raise self.error(problem.code, problem.detail) from problem


def lines_of(text: str) -> Iterator[Line]:
    for number, written in enumerate(text.splitlines(), start=1):
        if number > MAX_LINES:
            cause = f"A file may have at most {MAX_LINES:,} lines."
            raise Line(number, written).error("too_many_lines", cause)
        if not is_storable(written):
            cause = "There is a control character here. Is this plain text?"
            raise Line(number, written).error("not_text", cause)
        if (words := bare(written)) and not _FENCE.fullmatch(words):
            yield parse_line(number, words)


def parse_line(number: int, words: str) -> Line:
    found = _HEADING.match(words)
    if not found:
        return Line(number, words)
    return Line(number, words[found.end() :].strip(), found.lastgroup, found["item"])


def quoted(text: str) -> str:
    """Someone's words, short enough for a message."""
    words = plain(text)
    return f"“{words}”" if len(words) <= QUOTED_LENGTH else f"“{words[:QUOTED_LENGTH]}…”"
