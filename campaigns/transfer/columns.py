"""One field of a row as a file holds it: how it is written, checked and described."""

import base64
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db import models

from heartbreaker.rules.text import is_storable

LARGEST_COUNT = 1_000_000
LONGEST_TEXT = 1_000_000
YEARS = range(1970, 9000)


class Unfit(Exception):
    """What a value should have been."""


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Kind:
    schema: dict[str, Any]
    read: Callable[[Any], Any]
    write: Callable[[Any], Any] = _same


@dataclass(frozen=True)
class Column:
    name: str
    attribute: str
    kind: Kind
    nullable: bool
    target: type[models.Model] | None

    def write(self, value: Any) -> Any:
        return None if value is None else self.kind.write(value)

    def read(self, value: Any) -> Any:
        return None if value is None and self.nullable else self.kind.read(value)


def column(field: "models.Field[Any, Any]", kind: Kind | None) -> Column:
    target = field.related_model if field.is_relation else None
    assert not isinstance(target, str)
    return Column(field.name, field.attname, kind or _kind_of(field), field.null, target)


def number(least: int = 0, most: int = LARGEST_COUNT) -> Kind:
    def read(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise Unfit(f"a whole number from {least:,} to {most:,}")
        return value

    return Kind({"type": "integer", "minimum": least, "maximum": most}, read)


def text(most: int = LONGEST_TEXT, least: int = 0) -> Kind:
    def read(value: Any) -> str:
        if not isinstance(value, str) or not least <= len(value) <= most or not is_storable(value):
            raise Unfit(f"text of {least} to {most:,} characters, with no control characters")
        return unicodedata.normalize("NFC", value)

    return Kind({"type": "string", "minLength": least, "maxLength": most}, read)


def one_of(*groups: Collection[str]) -> Kind:
    allowed = [str(choice) for group in groups for choice in group]

    def read(value: Any) -> Any:
        if value not in allowed:
            raise Unfit(f"one of: {', '.join(map(repr, allowed))}")
        return value

    return Kind({"enum": allowed}, read)


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Unfit("true or false")
    return value


def _moment(value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(value)
        if moment.tzinfo and moment.year in YEARS:
            return moment.astimezone(UTC)
    except (TypeError, ValueError):
        pass
    raise Unfit("a time with its zone, such as 2030-01-31T20:00:00+00:00")


def _bytes(value: Any) -> bytes:
    try:
        return base64.b64decode(value, validate=True)
    except (TypeError, ValueError):
        raise Unfit("base64") from None


ID = number(1, 2**31 - 1)
FLAG = Kind({"type": "boolean"}, _flag)
MOMENT = Kind({"type": "string", "format": "date-time"}, _moment, datetime.isoformat)
BYTES = Kind(
    {"type": "string", "contentEncoding": "base64"},
    _bytes,
    lambda stored: base64.b64encode(stored).decode(),
)


def _kind_of(field: "models.Field[Any, Any]") -> Kind:
    if field.is_relation:
        return ID
    if field.choices:
        return one_of([value for value, _ in field.flatchoices])
    kinds = {
        "TextField": text(),
        "CharField": text(field.max_length or 0),
        "BooleanField": FLAG,
        "DateTimeField": MOMENT,
        "BinaryField": BYTES,
        "IntegerField": number(-LARGEST_COUNT),
        "PositiveSmallIntegerField": number(most=100),
        "PositiveIntegerField": number(),
        "PositiveBigIntegerField": number(most=2**31 - 1),
    }
    return kinds[field.get_internal_type()]
