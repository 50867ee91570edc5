"""From a sheet to text that reads back equal, whatever its names hold."""

import re
from collections.abc import Iterable

from heartbreaker.rules.changes import spelled
from heartbreaker.rules.notation.boxes import SIGN
from heartbreaker.rules.notation.doubts import SEPARATOR, may_be_two
from heartbreaker.rules.notation.fields import TAGGED
from heartbreaker.rules.notation.headings import Headings
from heartbreaker.rules.notation.lines import Line, lines_of
from heartbreaker.rules.notation.marks import INVISIBLE, visible
from heartbreaker.rules.notation.markup import ENTITY
from heartbreaker.rules.notation.naming import labelled_name
from heartbreaker.rules.sheet import Category, Sheet, Trait

# Boxes, emphasis and escapes anywhere; a heading's closing marks; what would end an item's name;
# whatever reading would take for markup, and so drop.
_MARKS = re.compile(
    r"[\\\[*_`☐☑☒]|(?<=')'|(?<= )#|\)(?= ?[:：])|^[,;]|<(?=/?[a-zA-Z])|\((?=edited\)$)"
    rf"|(?={ENTITY})&|(?={SIGN}|{INVISIBLE})."
)
_JOINER = re.compile(r"(?<!\\)[\u200c\u200d]")


def write(sheet: Sheet) -> str:
    lines = [_name_line(sheet)]
    lines += [f"{each.name}: {_traits(sheet.under(each.key))}" for each in sheet.used_categories]
    lines.append(f"Life {boxes_of(sheet.life)}")
    lines += [f"Treasure ({_escaped(item.name)}): {_traits(item.traits)}" for item in sheet.items]
    if sheet.ratings:
        lines.append(f"Ratings: {spelled(sheet.ratings)}")
    if sheet.rewards:
        lines.append(f"Rewards: {sheet.rewards}")
    return "\n".join(lines) + "\n"


def boxes_of(trait: Trait) -> str:
    return "[x]" * trait.checked + "[ ]" * trait.unchecked


def _name_line(sheet: Sheet) -> str:
    """A name must not look like a bullet, a divider, a heading or a label."""
    text = _escaped(sheet.name)
    if text.startswith("\\"):
        return text
    read = list(lines_of(text, Headings(sheet.categories)))
    harmless = text[0].isalpha() and ":" not in text and len(read) == 1 and _is_only_words(read[0])
    return text if harmless else f"\\{text}"


def _is_only_words(line: Line) -> bool:
    return not (line.heading or line.in_table or line.label or labelled_name(line))


def _traits(traits: Iterable[Trait]) -> str:
    return ", ".join(f"{_title(trait)} {boxes_of(trait)}" for trait in traits)


def _title(trait: Trait) -> str:
    name = _escaped(trait.name)
    if may_be_two(trait.title, trait.category):
        name = re.sub(
            rf"(\\.)|{SEPARATOR.pattern}", lambda found: found[1] or f"\\{found[0]}", name
        )
    if trait.tag:
        return f"{name} ({trait.tag.title()})"
    if trait.category is Category.PERSONALITY and TAGGED.fullmatch(name):
        return name.removesuffix(")") + "\\)"
    return name


def _escaped(name: str) -> str:
    text = _MARKS.sub(r"\\\g<0>", name)
    return text if visible(name) == name else _JOINER.sub(r"\\\g<0>", text)
