"""The cells of a line from a table: Markdown's, a wiki's or a spreadsheet's."""

import csv
import re

_RULE = re.compile(r"\{\|.*|\|\}|\|-.*|[-:| ]*+")
_BARS = re.compile(r"\|\|?|!!")
_GAPS = re.compile(r"\t| \| |\s{2}")
_DELIMITED = re.compile(
    r'^(?=life[,;]|")"?life"?([,;\t])(?:"?life"?|"")?\1', re.IGNORECASE | re.MULTILINE
)
_COLUMN = re.compile(
    r"categor(?:y|ies)|traits?|(?:trait )?name|box(?:es)?|type|count|value|#", re.IGNORECASE
)


def delimiter_of(text: str) -> str | None:
    """A spreadsheet saved as CSV shows its delimiter in its row for Life."""
    found = _DELIMITED.search(text)
    return found[1] if found else None


def ruled_cells(line: str, delimiter: str | None) -> list[str] | None:
    """The cells of a line that is surely a table's. A rule between rows has none."""
    if delimiter and len(line) < csv.field_size_limit():
        return next(csv.reader([line.replace("\r", "").replace("\n", "")], delimiter=delimiter), [])
    if "|" in line and _RULE.fullmatch(line.strip()):
        return []
    if line.startswith("|") or (line.startswith("!") and "!!" in line[1:]):
        return _BARS.split(line[1:])
    return None


def spaced_cells(line: str) -> list[str]:
    """What would be the cells, if its tabs and wide gaps should turn out to be columns."""
    return _GAPS.split(line)


def is_header(cells: tuple[str, ...]) -> bool:
    return len(cells) > 1 and all(_COLUMN.fullmatch(cell) for cell in cells)
