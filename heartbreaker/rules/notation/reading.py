"""From text to sheets. Nothing is dropped or guessed without a word."""

from dataclasses import dataclass, replace
from typing import TypeVar

from heartbreaker.rules.notation import fields
from heartbreaker.rules.notation.decoding import refuse_too_large
from heartbreaker.rules.notation.lines import RATINGS, REWARDS, Line, lines_of, quoted
from heartbreaker.rules.notation.marks import plain
from heartbreaker.rules.notation.outline import Outline, Section, outlines_of
from heartbreaker.rules.sheet import Category, Item, Sheet, Trait
from heartbreaker.rules.validation import named_twice, require_life_left, valid_item, valid_sheet

Named = TypeVar("Named", Trait, Item)


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    """Where the text could have meant something else. The budget has its own warnings."""
    titles: tuple[str, ...] = ()
    """The lines above the name, which are no part of the sheet."""


def read(text: str) -> list[Reading]:
    """Every character in the text, or an `Invalid` that names the line and the cause."""
    refuse_too_large(len(text))
    first, *others = outlines_of(lines_of(text))
    return [_Reader(first).read(), *(_Reader(outline).read(midway=True) for outline in others)]


class _Reader:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.sheet = Sheet(plain(outline.name.text), ())
        self.warnings: list[str] = []
        self.traits: dict[Category, dict[str, Trait]] = {category: {} for category in Category}
        self.items: dict[str, Item] = {}
        self.given: set[str] = set()

    def read(self, *, midway: bool = False) -> Reading:
        titles = self.outline.titles
        if midway:  # Between two sheets, a title may really be a stray line of the first.
            self.warnings += [t.says(f"{quoted(t.text)} was read as a title.") for t in titles]
        for section in self.outline.sections:
            self._add(section)
        traits = tuple(trait for named in self.traits.values() for trait in named.values())
        with self.outline.name.blamed():
            sheet = valid_sheet(replace(self.sheet, traits=traits, items=(*self.items.values(),)))
        return Reading(sheet, tuple(self.warnings), tuple(plain(line.text) for line in titles))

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
            category = Category(heading)
            self._gather(section, self.traits[category], category.label)

    def _add_life(self, section: Section) -> None:
        life = fields.life_in(section)
        with section.head.blamed():
            require_life_left(life)
        self.traits[Category.LIFE]["life"] = life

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
        for line in section.lines:
            if line is not section.head and line.label:
                doubt = f"{quoted(line.label)} is not a category, so it begins a trait’s name."
                self.warnings.append(line.says(doubt))
            category = Category(str(section.head.heading))
            for trait in fields.traits_on(line, category, self.warnings.append):
                _keep_once(trait, traits, line, place)


def _keep_once(named: Named, kept: dict[str, Named], line: Line, place: str) -> None:
    key = named.name.casefold()
    if key in kept:
        with line.blamed():
            raise named_twice(named.name, place)
    kept[key] = named
