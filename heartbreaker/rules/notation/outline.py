"""Which lines belong to which character, and under which heading."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation.lines import RATINGS, REWARDS, Line, quoted
from heartbreaker.rules.sheet import Category

MAX_CHARACTERS = 100

_NUMBERS = {RATINGS: re.compile(r"(?i)(good|evil|law|chaos)\W*\d"), REWARDS: re.compile(r"\d+$")}


@dataclass
class Section:
    head: Line
    below: list[Line] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [self.head, *self.below]

    @property
    def last(self) -> Line:
        return self.below[-1] if self.below else self.head

    @property
    def is_list(self) -> bool:
        """A category on a line of its own, which has its traits below it."""
        return not self.head.text and self.head.heading not in (*_NUMBERS, Category.LIFE)

    @property
    def awaits_life(self) -> bool:
        """Life as a category on a line of its own, with its one trait yet to come."""
        return self.head.heading == Category.LIFE and not self.last.text

    def takes(self, line: Line) -> bool:
        continues = not self.head.text or self.last.text.endswith((",", ";"))
        numbers = _NUMBERS.get(str(self.head.heading))
        return continues and bool(numbers.match(line.text) if numbers else line.has_boxes)


@dataclass
class Outline:
    name: Line
    titles: list[Line]
    sections: list[Section] = field(default_factory=list)

    def has(self, heading: str | None) -> bool:
        return any(section.head.heading == heading for section in self.sections)


def outlines_of(lines: Iterable[Line]) -> list[Outline]:
    """Words alone wait for the next heading: the last of them is then a new character's name."""
    outlines: list[Outline] = []
    waiting: list[Line] = []
    for line in lines:
        section = outlines[-1].sections[-1] if outlines else None
        if section and line.heading == Category.LIFE and section.awaits_life:
            section.below.append(line)
        elif line.heading:
            if _starts_character(outlines, waiting, line):
                outlines.append(_outline(waiting, line, len(outlines)))
            outlines[-1].sections.append(Section(line))
            waiting = []
        elif section and section.takes(line):
            _refuse_strays(waiting, section)
            section.below.append(line)
            waiting = []
        elif line.has_boxes:
            raise _misplaced(line, waiting)
        else:
            waiting.append(line)
    if not outlines:
        detail = "There is no character here. A sheet is a name, then lines such as “Life [ ][ ]”."
        raise Invalid("no_character", detail, rule="notation")
    _refuse_strays(waiting, outlines[-1].sections[-1])
    return outlines


def _starts_character(outlines: list[Outline], waiting: list[Line], heading: Line) -> bool:
    if not outlines:
        return True
    current, words = outlines[-1], _words(waiting)
    section = current.sections[-1]
    if not words:
        # A line of dashes is a divider, unless a whole sheet is about to be repeated under it.
        return bool(waiting) and current.has(Category.LIFE) and _repeats(current, heading)
    if not current.has(Category.LIFE) and not _repeats(current, heading):
        raise _stray(words[0], section)
    if section.is_list and len(words) > 1 and words[0].number == section.last.number + 1:
        raise _stray(words[0], section)
    return True


def _repeats(current: Outline, heading: Line) -> bool:
    return heading.heading != Category.TREASURE and current.has(heading.heading)


def _outline(waiting: list[Line], heading: Line, earlier: int) -> Outline:
    if not waiting:
        raise heading.error("no_name", "The character’s name must come first, on its own line.")
    *titles, name = _words(waiting) or waiting[-1:]
    if earlier == MAX_CHARACTERS:
        cause = f"A file may hold at most {MAX_CHARACTERS} characters."
        raise name.error("too_many_characters", cause)
    return Outline(name, titles)


def _words(waiting: list[Line]) -> list[Line]:
    return [line for line in waiting if not line.is_ornament]


def _refuse_strays(waiting: list[Line], section: Section) -> None:
    if words := _words(waiting):
        raise _stray(words[0], section)


def _stray(line: Line, section: Section) -> Invalid:
    if line.label and (line.text.endswith(":") or not section.is_list):
        return _unknown_category(line, line.label)
    cause = (
        f"{quoted(line.text)} has no boxes. A trait needs at least one, "
        "and every character needs a Life line."
    )
    return line.error("no_boxes", cause)


def _misplaced(line: Line, waiting: list[Line]) -> Invalid:
    for suspect in (line, *waiting[-1:]):
        if suspect.label:
            return _unknown_category(suspect, suspect.label)
    cause = f"{quoted(line.text)} is under no category. Start it with one, such as “Knowledge:”."
    return line.error("no_category", cause)


def _unknown_category(line: Line, label: str) -> Invalid:
    known = ", ".join(category.label for category in Category)
    return line.error(
        "unknown_category", f"{quoted(label)} is not a category. Use one of: {known}."
    )
