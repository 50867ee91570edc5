"""Rows under their headings, in blocks that words alone divide."""

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import faults
from heartbreaker.rules.notation.boxes import SEPARATORS, counts_in, has_box, runs_in
from heartbreaker.rules.notation.headings import RATINGS, REWARDS
from heartbreaker.rules.notation.lines import Line, quoted
from heartbreaker.rules.notation.naming import is_note, labelled_name
from heartbreaker.rules.notation.wrapping import counts_throughout
from heartbreaker.rules.sheet import Categories, Category

_NUMBERS = {RATINGS: re.compile(r"(?i)(good|evil|law|chaos)\W*\d"), REWARDS: re.compile(r"\d+$")}


@dataclass
class Section:
    """One with a `fault` stands for a line with no place, so that faults are met in their order."""

    head: Line
    below: list[Line] = field(default_factory=list)
    fault: Invalid | None = None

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

    def goes_on_in(self, line: Line) -> bool:
        """A heading is repeated below Life on its own, and in each row of an item in a table."""
        if line.heading == Category.LIFE:
            return self.awaits_life
        return line.in_table and line.item is not None and line.item == self.head.item

    def takes(self, line: Line, *, counts: bool = False) -> bool:
        continues = not self.head.text or self.last.text.endswith(tuple(SEPARATORS))
        if numbers := _NUMBERS.get(str(self.head.heading)):
            return continues and bool(numbers.match(line.text))
        if self.head.in_table and self.head.heading != Category.LIFE:
            # A table may name a category only in the first of its rows.
            continues = len(line.cells) > 1 and not faults.column_label(line)
        return continues and _has_traits(line, counts=counts, signs=True)


@dataclass
class Block:
    words: list[Line] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    @property
    def headings(self) -> set[str | None]:
        return {section.head.heading for section in self.sections}


def blocks_of(lines: list[Line], categories: Categories) -> list[Block]:
    """The last has no sections: it holds whatever words follow the last sheet."""
    sorter = _Sorter(lines, categories)
    for line, following in zip_longest(lines, lines[1:]):
        sorter.add(line, following)
    return [*sorter.blocks, Block(sorter.waiting)]


class _Sorter:
    def __init__(self, lines: list[Line], categories: Categories) -> None:
        self.categories = categories
        self.counts = counts_throughout(lines)
        self.signs = not any(line.has_boxes for line in lines)
        self.blocks: list[Block] = []
        self.waiting: list[Line] = []
        self.section: Section | None = None
        self.between_sheets = True
        lives = (line.number for line in lines if line.heading == Category.LIFE)
        self.last_life = max(lives, default=0)

    def add(self, written: Line, following: Line | None) -> None:
        line = written.as_words if self._only_looks_like_heading(written, following) else written
        section = self.section
        if section and _is_dashed_trait(line, section):
            doubt = line.says(f"{quoted(line.words)} was read as a trait, and not as a category.")
            line = replace(line.as_words, doubts=() if line.bulleted else (doubt,))
        if section and section.goes_on_in(line):
            section.below.append(line)
        elif line.heading:
            self._open(Section(line))
        elif section and section.takes(line, counts=self.counts) and self._is_row(line):
            self._add_below(section, line)
        elif self._is_misplaced(line, following):
            self._add_misplaced(line)
        else:
            self.waiting.append(line)

    def _open(self, section: Section) -> None:
        if self.waiting or not self.blocks:
            self.blocks.append(Block(self.waiting))
            self.between_sheets = False
        self.blocks[-1].sections.append(section)
        self.between_sheets |= section.head.heading == Category.LIFE
        self.section, self.waiting = section, []

    def _only_looks_like_heading(self, line: Line, following: Line | None) -> bool:
        if not line.form or line.form.sure:
            return False
        if line.has_boxes or not (self.between_sheets and following and following.heading):
            return False
        alone = not line.text and not line.words.endswith((":", "："))
        begins_sheet = following.form and following.form.sure and line.number < self.last_life
        return alone or bool(begins_sheet and following.has_boxes and not self.waiting)

    def _is_row(self, line: Line) -> bool:
        """Past other words, only a sure box makes a line a trait."""
        return line.has_boxes or all(each.is_ornament for each in self.waiting[-1:]) or self.signs

    def _add_below(self, section: Section, line: Line) -> None:
        strays = [each for each in self.waiting if not each.is_ornament]
        self.waiting = []
        if strays:
            fault = faults.stray(strays[0], self.categories, in_list=section.is_list)
            self._open(Section(strays[0], fault=fault))
        else:
            section.below.append(line)

    def _is_misplaced(self, line: Line, following: Line | None) -> bool:
        above = self.waiting[-1] if self.waiting else None
        if line.has_boxes:  # A list of things to do is no part of the sheet beside it.
            chore = runs_in(line.text)[0].start == 0 and line.text[-1].isalpha()
            return not chore or bool(above and _is_heading(above)) or not self.between_sheets
        # Prose has signs and numbers too, so these count only under a label and close to a sheet.
        labelled = line.label or faults.column_label(line) or (above and _is_heading(above))
        close = bool(following and following.heading) or bool(self.section and not self.waiting)
        traits = _has_traits(line, counts=self.counts, signs=self.signs)
        return bool(labelled and close and traits and not is_note(line) and not labelled_name(line))

    def _add_misplaced(self, line: Line) -> None:
        above = self.waiting[-1] if self.waiting else None
        if above and above.label and not line.label and not is_note(above):
            self.waiting.pop()
            self._open(
                Section(above, fault=faults.UnknownCategory(above, above.label, self.categories))
            )
        else:
            self._open(Section(line, fault=faults.misplaced(line, self.categories)))


def _is_dashed_trait(line: Line, section: Section) -> bool:
    """“Knowledge - Arcane [ ]” in a list whose own heading has no dash."""
    if not (line.form and line.form.dashed and section.is_list and line.has_boxes):
        return False
    return runs_in(line.text)[0].start > 0 and not (section.head.form and section.head.form.dashed)


def _has_traits(line: Line, *, counts: bool, signs: bool) -> bool:
    return (
        line.has_boxes or (signs and has_box(line.text)) or (counts and bool(counts_in(line.text)))
    )


def _is_heading(line: Line) -> bool:
    """Shaped like a category on a line of its own."""
    return line.text.endswith((":", "：")) and len(line.text.split()) <= 3 and not is_note(line)
