"""What each line is: a heading with what follows it, boxed traits, or words alone."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import tables
from heartbreaker.rules.notation.boxes import has_sure_box
from heartbreaker.rules.notation.headings import USUAL_HEADINGS, Heading, Headings
from heartbreaker.rules.notation.marks import plain, unbulleted, unemphasised, visible
from heartbreaker.rules.notation.markup import Markup
from heartbreaker.rules.text import is_storable

MAX_LINES = 20_000
QUOTED_LENGTH = 60

_FENCE = re.compile(r"(?:```|~~~)\w*")
_ORNAMENT = re.compile(r"[-*_=~#+•–—─━═ ]+")
_LABEL = re.compile(r"([^:：\[☐☑☒]+)[:：]")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    """What follows the heading, if there is one, with escaped characters still hidden."""
    heading: str | None = None
    item: str | None = None
    words: str = ""
    """The whole line, heading and all."""
    form: Heading | None = None
    bulleted: bool = False
    cells: tuple[str, ...] = ()
    in_table: bool = False
    breaks: tuple[tuple[int, int], ...] = ()
    """For a row that was wrapped: where in `text` each further line begins, and its number."""
    doubts: tuple[str, ...] = ()

    @property
    def has_boxes(self) -> bool:
        return has_sure_box(self.text)

    @property
    def is_ornament(self) -> bool:
        return _ORNAMENT.fullmatch(self.text) is not None

    @property
    def label(self) -> str | None:
        """The `Word` of a line that starts with `Word:`."""
        found = _LABEL.match(self.text)
        return found[1] if found else None

    @property
    def as_words(self) -> "Line":
        """What looked like a heading, and is not one."""
        return replace(self, text=self.words, heading=None, item=None, form=None)

    def at(self, offset: int) -> "Line":
        """The line of the file that this place in the row came from."""
        passed = bisect_right(self.breaks, offset, key=lambda each: each[0])
        return Line(self.breaks[passed - 1][1], self.text) if passed else self

    def follows(self, other: "Line") -> bool:
        """With no blank line between."""
        return self.number - other.at(len(other.text)).number <= 1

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


def lines_of(text: str, headings: Headings = USUAL_HEADINGS) -> Iterator[Line]:
    markup, delimiter = Markup(text), tables.delimiter_of(text)
    breaks = 0
    for number, written in enumerate(text.splitlines(), start=1):
        if not is_storable(written):
            cause = "There is a control character here. Is this plain text?"
            raise Line(number, written).error("not_text", cause)
        for place, piece in enumerate(markup.lines_in(written)):
            breaks += bool(place and piece)
            if max(number, breaks) > MAX_LINES:
                cause = f"A file may have at most {MAX_LINES:,} lines."
                raise Line(number, written).error("too_many_lines", cause)
            if piece and (line := _line(number, visible(piece), headings, delimiter)):
                yield line


def parse_line(number: int, words: str, headings: Headings = USUAL_HEADINGS) -> Line:
    return _headed(Line(number, words, words=words), headings.of(words))


def quoted(text: str) -> str:
    """Someone's words, short enough for a message."""
    words = plain(text)
    return f"“{words}”" if len(words) <= QUOTED_LENGTH else f"“{words[:QUOTED_LENGTH]}…”"


def _line(number: int, written: str, headings: Headings, delimiter: str | None) -> Line | None:
    rest, bulleted = unbulleted(written)
    ruled = tables.ruled_cells(rest, delimiter)
    pieces = tables.spaced_cells(rest) if ruled is None else ruled
    cells = tuple(filter(None, (unemphasised(piece) for piece in pieces if piece)))
    words = unemphasised(rest) if ruled is None else " ".join(cells)
    columns = ruled is not None or "\t" in rest or len(cells) > 2
    if not words or _FENCE.fullmatch(words) or (columns and tables.is_header(cells)):
        return None
    line = Line(number, words, words=words, bulleted=bulleted, cells=cells)
    found = headings.of(words)
    if not (found and found.sure and ruled is None) and (column := headings.in_cells(cells)):
        return replace(_headed(line, column), in_table=True)
    return replace(_headed(line, found), in_table=ruled is not None)


def _headed(line: Line, found: Heading | None) -> Line:
    if not found:
        return line
    return replace(line, text=found.rest, heading=found.key, item=found.item, form=found)
