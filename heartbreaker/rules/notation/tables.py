"""The cells of a line from a table: Markdown's, a wiki's or a spreadsheet's."""

import csv
import re

_RULE = re.compile(r"\{\|.*|\|\}|\|-++(?: *+\w++=[^|]*+)?|[-:| ]*+")
_BARS = re.compile(r"\|\|?|!!")
_GAPS = re.compile(r"\t| \| |\s{2}")
# Life's row names it twice or leaves the trait's cell empty. Its boxes may be in any column.
_LIFE_ROW = re.compile(
    r'(?:[^a-wyz,;\t]{0,200}[,;] ?)?(?=life[,;]|")"?life"?([,;\t]) ?'
    r'(?:(?:"?life"?|"")?\1|(?:[^a-wyz,;\t]{1,200}\1 ?)?"?life"?$)',
    re.IGNORECASE,
)
_COLUMN = re.compile(
    r"categor(?:y|ies)|traits?|(?:trait )?name|box(?:es)?|type|count|value|#", re.IGNORECASE
)


def delimiter_of(text: str) -> str | None:
    """A spreadsheet saved as CSV shows its delimiter in its row for Life."""
    return next((row[1] for row in map(_LIFE_ROW.match, text.splitlines()) if row), None)


def ruled_cells(line: str, delimiter: str | None) -> list[str] | None:
    """The cells of a line that is surely a table's. A rule between rows has none."""
    if delimiter and len(line) < csv.field_size_limit():
        row = line.replace("\r", "").replace("\n", "")
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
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
