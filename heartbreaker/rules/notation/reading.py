"""From text to sheets. Nothing is dropped or guessed without a word."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import fields
from heartbreaker.rules.notation.boxes import counts_in
from heartbreaker.rules.notation.decoding import refuse_too_large
from heartbreaker.rules.notation.faults import UnknownCategory
from heartbreaker.rules.notation.headings import RATINGS, REWARDS, Headings, folded
from heartbreaker.rules.notation.lines import Line, lines_of, quoted
from heartbreaker.rules.notation.marks import plain
from heartbreaker.rules.notation.outline import Outline, Section, outlines_of
from heartbreaker.rules.sheet import USUAL, Categories, Category, Item, Sheet, Trait, category_of
from heartbreaker.rules.validation import (
    named_twice,
    require_life_left,
    require_room_for,
    valid_item,
    valid_sheet,
)

Named = TypeVar("Named", Trait, Item)


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    """Where the text could have meant something else. The budget has its own warnings."""
    titles: tuple[str, ...] = ()
    """The lines around the name, which are no part of the sheet."""


def read(
    text: str, categories: Categories = USUAL, filed: Mapping[str, str] | None = None
) -> list[Reading]:
    """Every character in the text, or an `Invalid` that names the line and the cause.

    `filed` gives the key of the category under which to read a label that is none of them.
    """
    return [read_outline(outline, categories) for outline in _outlines(text, categories, filed)]


def read_outline(outline: Outline, categories: Categories) -> Reading:
    return _Reader(outline, categories).read()


def unknown_categories(
    text: str, categories: Categories, filed: Mapping[str, str] | None = None
) -> list[str]:
    """Every label that stands where a category should, once each."""
    try:
        outlines = _outlines(text, categories, filed)
    except Invalid:
        return []
    faults = (section.fault for outline in outlines for section in outline.sections)
    labels = (fault.label for fault in faults if isinstance(fault, UnknownCategory))
    first: dict[str, str] = {}
    for label in labels:
        first.setdefault(folded(label), label)
    return list(first.values())


def _outlines(text: str, categories: Categories, filed: Mapping[str, str] | None) -> list[Outline]:
    refuse_too_large(len(text))
    headings = Headings(categories, filed)
    return outlines_of(lines_of(text, headings), headings)


class _Reader:
    def __init__(self, outline: Outline, categories: Categories) -> None:
        self.outline = outline
        self.sheet = Sheet(plain(outline.name.text), (), categories=categories)
        self.warnings = list(outline.warnings)
        self.traits: dict[str, dict[str, Trait]] = {}
        self.items: dict[str, Item] = {}
        self.given: set[str] = set()
        self.kept = 0
        self.counts = _gives_counts(outline)

    def read(self) -> Reading:
        for section in self.outline.sections:
            if section.fault:
                raise section.fault
            self._add(section)
        traits = tuple(trait for named in self.traits.values() for trait in named.values())
        with self.outline.name.blamed():
            sheet = valid_sheet(replace(self.sheet, traits=traits, items=(*self.items.values(),)))
        titles = tuple(plain(line.text) for line in self.outline.titles)
        return Reading(sheet, tuple(self.warnings), titles)

    def _add(self, section: Section) -> None:
        heading = str(section.head.heading)
        if heading in (RATINGS, REWARDS, Category.LIFE) and heading in self.given:
            cause = f"{quoted(self.outline.name.text)} already has {heading.title()}."
            raise section.head.error("given_twice", cause)
        self.given.add(heading)
        if heading == RATINGS:
            ratings = fields.ratings_in(section, self.warnings.append)
            self.sheet = replace(self.sheet, ratings=ratings)
        elif heading == REWARDS:
            self.sheet = replace(self.sheet, rewards=fields.rewards_in(section))
        elif heading == Category.LIFE:
            self._add_life(section)
        elif heading == Category.TREASURE:
            self._add_item(section)
        else:
            traits = self.traits.setdefault(heading, {})
            self._gather(section, traits, self.sheet.category_name(heading))

    def _add_life(self, section: Section) -> None:
        life = fields.life_in(section, counts=self.counts)
        with section.head.blamed():
            require_life_left(life)
        self.traits[Category.LIFE] = {"life": life}

    def _add_item(self, section: Section) -> None:
        head, name = section.head, plain(section.head.item or "")
        if not name:
            raise head.error("no_item_name", "Name the item, such as “Treasure (Lantern): …”.")
        traits: dict[str, Trait] = {}
        self._gather(section, traits, name)
        with head.blamed():
            item = valid_item(Item(name, tuple(traits.values())))
        _keep_once(item, self.items, head, "the Treasure")

    def _gather(self, section: Section, traits: dict[str, Trait], place: str) -> None:
        category = category_of(str(section.head.heading))
        for line in section.lines:
            self.warnings += line.doubts
            if line is not section.head and line.label and not _is_count_after_colon(line):
                doubt = f"{quoted(line.label)} is not a category, so it begins a trait’s name."
                self.warnings.append(line.says(doubt))
            for trait in fields.traits_on(line, category, self.warnings.append, counts=self.counts):
                _keep_once(trait, traits, line, place)
                self.kept += 1
                with self.outline.name.blamed():
                    require_room_for(self.kept)


def _gives_counts(outline: Outline) -> bool:
    """Numbers stand for boxes only on a sheet that has none, and whose Life is a number too."""
    rows = [line for section in outline.sections for line in section.lines]
    lives = [line for line in rows if line.heading == Category.LIFE] or rows
    return not any(line.has_boxes for line in rows) and any(counts_in(line.text) for line in lives)


def _is_count_after_colon(line: Line) -> bool:
    return line.text.removeprefix(f"{line.label}:").strip().isdecimal()


def _keep_once(named: Named, kept: dict[str, Named], line: Line, place: str) -> None:
    key = named.name.casefold()
    if key in kept:
        with line.blamed():
            raise named_twice(named.name, place)
    kept[key] = named
