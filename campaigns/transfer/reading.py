"""From the bytes of a file to checked rows. Nothing here touches the database."""

import codecs
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from campaigns.transfer.columns import ID, Column, Unfit
from campaigns.transfer.formats import (
    CAMPAIGN,
    CHARACTER,
    CREDITS,
    UPGRADES,
    VERSION,
    Document,
    Format,
)
from campaigns.transfer.values import CATEGORIES
from heartbreaker.rules import notation
from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.sheet import Categories

MAX_BYTES = 64 * 2**20
# Parsed, a value takes far more memory than its few bytes in the file.
MAX_VALUES = 5_000_000
MAX_CHARACTER_ROWS = 5000
PAST_THE_LIMIT = (
    f"An uploaded export may hold at most {MAX_BYTES // 2**20} MB and {MAX_VALUES:,} values."
)
THE_OTHER_WAY = (
    "Whoever runs the server can bring in a larger one with `heartbreaker import FILE USERNAME`."
)
SPACE_AND_MARKS = b"\0\t\n\r " + codecs.BOM_UTF8 + codecs.BOM_UTF16
HEAD = {"format", "version", "exported_at", "exported_by", "categories", "credits"}

Row = dict[str, Any]
Held = dict[object, dict[int, Row]]
"""By model, a file's rows by id."""


@dataclass(frozen=True)
class CheckedFile:
    """Each table's rows by id, in order. Every reference leads to a row."""

    root: Row
    tables: dict[str, dict[int, Row]]
    exported_by: int | None
    categories: Categories = ()
    """The names of a lone character's categories."""
    credits: list[Row] = field(default_factory=list)


def read(upload: bytes, format: Format, *, any_size: bool = False) -> CheckedFile:
    if not any_size and is_too_large(upload):
        raise TooLarge("too_large", f"{PAST_THE_LIMIT} {THE_OTHER_WAY}", field="file")
    document = _parse(upload)
    _check_head(document, format)
    if format is CHARACTER:
        _check_rows(document)
    for version in range(document["version"], VERSION):
        UPGRADES[version](document)
    _check_keys(set(document) - HEAD, set(format.columns), "The file")
    root = _row(document[format.root.key], format.columns[format.root.key], format.root.key)
    tables = {table.key: _table(document, table.key, format) for table in format.tables}
    held: Held = {table.model: tables[table.key] for table in format.tables}
    for key, rows in tables.items():
        _check_references(key, rows.values(), format.columns[key], held)
    categories = _value(CATEGORIES.read, document.get("categories", []), "categories")
    credits = _credits(document.get("credits", []), held)
    return CheckedFile(root, tables, _exporter(document, tables), categories, credits)


def is_too_large(file: bytes) -> bool:
    return len(file) > MAX_BYTES or sum(map(file.count, b",[{")) > MAX_VALUES


def inconsistent(detail: str) -> Invalid:
    return Invalid("inconsistent_file", f"Nothing was imported. {detail}", field="file")


def _unreadable(code: str, detail: str) -> Invalid:
    return Invalid(code, detail, field="file")


def _parse(upload: bytes) -> Any:
    bare = upload.strip(SPACE_AND_MARKS)
    if bare.startswith(b"{") and not bare.endswith(b"}"):
        raise _cut_short()
    text = _decode(upload).strip()
    if not text:
        raise _unreadable("empty_file", "The file is empty. Choose an export, which ends in .json.")
    try:
        return json.loads(text, parse_float=_number)
    except RecursionError:
        raise _unreadable("too_deep", "The file is nested too deeply to be an export.") from None
    except json.JSONDecodeError as error:
        raise _not_json(text, error) from None
    except ValueError:
        raise _unreadable("not_json", "The file holds a number that is far too long.") from None


def _number(written: str) -> float:
    """To JSON and its schemas, 4.0 is a whole number."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _decode(upload: bytes) -> str:
    try:
        return notation.as_text(upload)
    except Invalid as problem:
        raise _unreadable(problem.code, problem.detail) from None


def _cut_short() -> Invalid:
    return _unreadable("truncated_file", "The file is cut short. Download or copy it again.")


def _not_json(text: str, error: json.JSONDecodeError) -> Invalid:
    if not text.startswith("{"):
        return _unreadable("foreign_file", "This is not a Heartbreaker export: it is not JSON.")
    if not text.endswith("}") or error.pos >= len(text) or "Unterminated" in error.msg:
        return _cut_short()
    where = f"line {error.lineno}, column {error.colno}"
    return _unreadable("not_json", f"The file is damaged at {where}: {error.msg.lower()}.")


def _check_head(document: Any, format: Format) -> None:
    name = document.get("format") if isinstance(document, dict) else None
    if name not in (CAMPAIGN.name, CHARACTER.name):
        raise _unreadable("foreign_file", "This is JSON, but it is not a Heartbreaker export.")
    if name != format.name:
        found, wanted = name.removeprefix("heartbreaker-"), format.root.key
        raise _unreadable("wrong_export", f"This is the export of a {found}, not of a {wanted}.")
    version = _value(ID.read, document.get("version"), "version")
    if version > VERSION:
        raise _unreadable(
            "newer_version",
            f"A newer Heartbreaker wrote this file, in version {version} of the format. "
            f"This one reads up to version {VERSION}: upgrade it first.",
        )


def _check_rows(document: Document) -> None:
    """A character is stored in one act, for which every table on the server waits."""
    for table in CHARACTER.tables:
        if isinstance(rows := document.get(table.key), list) and len(rows) > MAX_CHARACTER_ROWS:
            detail = f"A character’s `{table.key}` may hold at most {MAX_CHARACTER_ROWS:,} rows."
            raise TooLarge("too_large", detail, field="file")


def _table(document: Document, key: str, format: Format) -> dict[int, Row]:
    rows = _rows(document[key], [Column("id", "id", ID, False, None), *format.columns[key]], key)
    by_id = {row["id"]: row for row in sorted(rows, key=lambda row: row["id"])}
    if len(by_id) < len(rows):
        raise inconsistent(f"Two of its `{key}` have the same id.")
    return by_id


def _rows(given: Any, columns: list[Column], key: str) -> list[Row]:
    if not isinstance(given, list):
        raise inconsistent(f"`{key}` must be a list.")
    return [_row(row, columns, f"{key}[{index}]") for index, row in enumerate(given)]


def _row(given: Any, columns: list[Column], place: str) -> Row:
    if not isinstance(given, dict):
        raise inconsistent(f"`{place}` must be an object.")
    _check_keys(set(given), {column.name for column in columns}, f"`{place}`")
    return {c.name: _value(c.read, given[c.name], f"{place}.{c.name}") for c in columns}


def _value(read: Any, given: Any, place: str) -> Any:
    try:
        return read(given)
    except Unfit as wanted:
        raise inconsistent(f"`{place}` must be {wanted}.") from None


def _check_keys(given: set[str], wanted: set[str], place: str) -> None:
    if lacking := wanted - given:
        raise inconsistent(f"{place} lacks `{min(lacking)}`.")
    if unknown := given - wanted:
        raise inconsistent(f"{place} has {min(unknown)[:40]!a}, which is not part of the format.")


def _check_references(key: str, rows: Collection[Row], columns: list[Column], held: Held) -> None:
    for column in (column for column in columns if column.target):
        wanted = {row[column.name] for row in rows} - {None}
        if lost := wanted - held.get(column.target, {}).keys():
            target = f"{column.name} {min(lost)}"
            raise inconsistent(f"One of its `{key}` refers to {target}, which it lacks.")


def _credits(given: Any, held: Held) -> list[Row]:
    rows = _rows(given, CREDITS, "credits")
    _check_references("credits", rows, CREDITS, held)
    if len({(row["passage"], row["member"]) for row in rows}) < len(rows):
        raise inconsistent("Its `credits` repeat one another.")
    return rows


def _exporter(document: Document, tables: dict[str, dict[int, Row]]) -> int | None:
    if "members" not in tables:
        return None
    member: int = _value(ID.read, document.get("exported_by"), "exported_by")
    if member not in tables["members"]:
        raise inconsistent("`exported_by` is not one of its members.")
    return member
