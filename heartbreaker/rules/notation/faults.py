"""Why a line has no place on a sheet."""

import re

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation.lines import Line, quoted
from heartbreaker.rules.notation.marks import plain
from heartbreaker.rules.sheet import FIXED, Categories

BAD_LIFE = "Life is boxes alone, such as “Life [ ][ ][ ][ ]”."

_DASHED_LABEL = re.compile(r"([^\[☐☑☒]{1,60}?) [-–—] ")


class UnknownCategory(Invalid):
    """`label` is what the sheet calls it, so that a page can offer to add it or to file it."""

    def __init__(self, line: Line, label: str, categories: Categories) -> None:
        known = ", ".join([each.name for each in categories] + [each.label for each in FIXED])
        self.cause = line.says(f"{quoted(label)} is not a category.")
        super().__init__("unknown_category", f"{self.cause} Use one of: {known}.", rule="notation")
        self.label = plain(label)


def no_boxes(line: Line, name: str) -> Invalid:
    cause = f"{quoted(name)} has no boxes. A trait needs at least one, such as “Rivers [ ][ ]”."
    return line.error("no_boxes", cause)


def stray(line: Line, categories: Categories, *, in_list: bool) -> Invalid:
    """Words with no boxes, in the middle of a sheet."""
    if line.label and (line.text.endswith((":", "：")) or not in_list):
        return UnknownCategory(line, line.label, categories)
    if is_meant_as_life(line):
        return line.error("bad_life", BAD_LIFE)
    return no_boxes(line, line.text)


def misplaced(line: Line, categories: Categories) -> Invalid:
    """Traits under no heading."""
    if label := line.label or column_label(line) or _dashed_label(line):
        return UnknownCategory(line, label, categories)
    if is_meant_as_life(line):
        return line.error("bad_life", BAD_LIFE)
    names = [each.name for each in categories]
    example = names[0] if names and "Knowledge" not in names else "Knowledge"
    cause = f"{quoted(line.text)} is under no category. Start it with one, such as “{example}:”."
    return line.error("no_category", cause)


def is_meant_as_life(line: Line) -> bool:
    return re.match(r"(?i)life\b", line.text) is not None


def column_label(line: Line) -> str | None:
    """The first cell of a row that has a trait's name in its second."""
    named = len(line.cells) > 2 and all(re.search(r"[^\W\dxX]", cell) for cell in line.cells[:2])
    return line.cells[0] if named else None


def _dashed_label(line: Line) -> str | None:
    found = _DASHED_LABEL.match(line.text)
    return found[1] if found else None
