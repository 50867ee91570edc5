"""From a sheet to text that reads back equal, whatever its names hold."""

import re
from collections.abc import Iterable

from heartbreaker.rules.changes import spelled
from heartbreaker.rules.notation.fields import TAGGED
from heartbreaker.rules.notation.lines import parse_line
from heartbreaker.rules.sheet import Category, Sheet, Trait

# Boxes, emphasis and escapes anywhere; a heading's closing marks; what would end an item's name.
_MARKS = re.compile(r"[\\\[*_`☐☑☒\ufeff\u200b]|(?<=')'|(?<= )#|\)(?= ?:)|^[,;]")


def write(sheet: Sheet) -> str:
    lines = [_name_line(sheet.name)]
    for category in Category:
        if category is Category.LIFE:
            lines.append(f"Life {boxes_of(sheet.life)}")
        elif traits := sheet.under(category):
            lines.append(f"{category.label}: {_traits(traits)}")
    lines += [f"Treasure ({_escaped(item.name)}): {_traits(item.traits)}" for item in sheet.items]
    if sheet.ratings:
        lines.append(f"Ratings: {spelled(sheet.ratings)}")
    if sheet.rewards:
        lines.append(f"Rewards: {sheet.rewards}")
    return "\n".join(lines) + "\n"


def boxes_of(trait: Trait) -> str:
    return "[x]" * trait.checked + "[ ]" * trait.unchecked


def _name_line(name: str) -> str:
    """A name must not look like a bullet, a divider or a heading."""
    text = _escaped(name)
    harmless = text[0].isalpha() and not parse_line(0, text).heading
    return text if harmless or text.startswith("\\") else f"\\{text}"


def _traits(traits: Iterable[Trait]) -> str:
    return ", ".join(f"{_title(trait)} {boxes_of(trait)}" for trait in traits)


def _title(trait: Trait) -> str:
    name = _escaped(trait.name)
    if trait.tag:
        return f"{name} ({trait.tag.title()})"
    if trait.category is Category.PERSONALITY and TAGGED.fullmatch(name):
        return name.removesuffix(")") + "\\)"
    return name


def _escaped(name: str) -> str:
    return _MARKS.sub(r"\\\g<0>", name)
