"""The values in a file that have a shape of their own, checked by the rules that know them."""

import math
from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Any

from campaigns.models.handout import PICTURE_SIDE
from campaigns.portraits.pictures import is_picture, is_portrait
from campaigns.transfer.columns import BYTES, Kind, Unfit, text
from heartbreaker.rules import notation
from heartbreaker.rules.categories import MAX_KEY, is_key, listed
from heartbreaker.rules.errors import Problem
from heartbreaker.rules.options import change_options
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Ratings
from heartbreaker.rules.text import is_storable
from heartbreaker.rules.validation import valid_ratings

DEEPEST_DATA = 8
RATING_NAMES = [field.name for field in fields(Ratings)]


def _by_the_rules(what: str, read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        try:
            return read(value)
        except Problem as problem:
            raise Unfit(f"{what}. {problem.detail.rstrip('.')}") from None

    return checked


def _options(value: Any) -> Any:
    """A draft story has none of its own yet."""
    return value if value == {} else change_options(Ruleset(), value).dump()


def _ratings(value: Any) -> dict[str, int]:
    named = isinstance(value, dict) and set(value) == set(RATING_NAMES)
    if not named or any(type(points) is not int for points in value.values()):
        raise Unfit(f"a whole number for each of {', '.join(RATING_NAMES)}")
    return asdict(valid_ratings(Ratings(**value)))


def _sheet(value: Any) -> Any:
    if sheet := text().read(value):
        notation.read_stored(sheet)
    return sheet


def _category(value: Any) -> Any:
    if not is_key(value):
        raise Unfit("a category’s key, such as “knowledge”")
    return value


def _categories(value: Any) -> Any:
    return listed(value, Ruleset())


def _picture(value: Any) -> Any:
    if not is_portrait(image := BYTES.read(value)):
        raise Unfit("a portrait as Heartbreaker made it")
    return image


def _handout(value: Any) -> Any:
    if not is_picture(image := BYTES.read(value), PICTURE_SIDE):
        raise Unfit("a handout’s picture as Heartbreaker made it")
    return image


def _data(value: Any) -> Any:
    if not isinstance(value, dict) or not _is_plain(value, DEEPEST_DATA):
        raise Unfit(f"an object of plain values, at most {DEEPEST_DATA} levels deep")
    return value


def _is_plain(value: Any, levels: int) -> bool:
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return levels > 0 and all(_is_plain(part, levels - 1) for part in parts)
    if isinstance(value, str):
        return is_storable(value)
    return not isinstance(value, float) or math.isfinite(value)


OPTIONS = Kind({"type": "object"}, _by_the_rules("ruleset options", _options))
RATINGS = Kind({"type": "object", "required": RATING_NAMES}, _by_the_rules("ratings", _ratings))
SHEET = Kind(text().schema, _by_the_rules("a sheet in the notation", _sheet))
CATEGORY = Kind(text(MAX_KEY, least=1).schema, _category)
CATEGORIES = Kind(
    {"type": "array", "items": {"type": "object", "required": ["key", "name"]}},
    _by_the_rules("categories", _categories),
)
PICTURE = Kind(BYTES.schema, _picture, BYTES.write)
HANDOUT = Kind(BYTES.schema, _handout, BYTES.write)
DATA = Kind({"type": "object"}, _data)
