"""A sheet as the database remembers it: notation that no later change can read differently.

Categories are written by their keys, so a new name or a removal changes nothing. No markup is
looked for, so a name such as “Name: R&amp;D” stays as it was in whichever release wrote it.
"""

import re
from dataclasses import replace

from heartbreaker.rules.notation.lines import Line
from heartbreaker.rules.notation.marks import escaped
from heartbreaker.rules.notation.outline import Outline, Section
from heartbreaker.rules.notation.reading import read, read_outline
from heartbreaker.rules.notation.writing import write
from heartbreaker.rules.sheet import USUAL, Categories, Category, NamedCategory, Sheet

_KEYS = {each.name: each.key for each in USUAL} | {"Ratings": "ratings", "Rewards": "rewards"}
_ROW = re.compile(
    rf"(?P<life>Life) |Treasure \((?P<item>.*?)\): |(?P<usual>{'|'.join(_KEYS)}): |(?P<own>\w+): "
)


def write_stored(sheet: Sheet) -> str:
    usual = {each.key: each for each in USUAL}
    keyed = (usual.get(c.key) or NamedCategory(c.key, c.key) for c in sheet.used_categories)
    return write(replace(sheet, categories=tuple(keyed)))


def read_stored(text: str, categories: Categories = USUAL) -> Sheet:
    """`categories` only name and order its headings: a trait under any other is kept."""
    name, *written = [escaped(line) for line in text.removesuffix("\n").split("\n")]
    rows = [row for number, line in enumerate(written, start=2) if (row := _row(number, line))]
    if rows and len(rows) == len(written):
        keys = dict.fromkeys(str(row.heading) for row in rows)
        outline = Outline(Line(1, name), [], [Section(row) for row in rows])
        sheet = read_outline(outline, tuple(NamedCategory(key, key) for key in keys)).sheet
    else:  # From an export that someone edited.
        sheet = read(text)[0].sheet
    return replace(sheet, categories=categories).in_order()


def _row(number: int, line: str) -> Line | None:
    found = _ROW.match(line)
    if not found or (found["own"] and found["own"] != found["own"].casefold()):
        return None
    fixed = Category.LIFE if found["life"] else Category.TREASURE
    key = found["own"] or _KEYS.get(found["usual"], fixed)
    return Line(number, line[found.end() :], key, found["item"])
