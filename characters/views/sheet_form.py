"""Reads back the form that the builder, the editor and the GM's correction share."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from django.core import signing

from characters.queries.versions import Version
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import (
    FIXED,
    USUAL,
    Category,
    Item,
    NamedCategory,
    Ratings,
    Sheet,
    Tag,
    Trait,
    category_of,
)
from heartbreaker.web.posted import Posted

SALT = "characters.version"
ITEM = "item"


def sealed(version: Version) -> str:
    """The form carries the version that it started from, for the merge."""
    return signing.dumps(asdict(version), salt=SALT, compress=True)


def unsealed(posted: Posted) -> Version:
    try:
        version = signing.loads(posted.text("base"), salt=SALT)
    except signing.BadSignature:
        raise _damaged() from None
    sheet = version["sheet"]
    sheet["categories"] = (
        tuple(NamedCategory(**each) for each in sheet.get("categories", ())) or USUAL
    )
    sheet["traits"], sheet["ratings"] = _traits(sheet), Ratings(**sheet["ratings"])
    sheet["items"] = tuple(Item(**item | {"traits": _traits(item)}) for item in sheet["items"])
    return Version(**version | {"sheet": Sheet(**sheet)})


def filled_in(posted: Posted, base: Version) -> Version:
    """What the form does not ask about stays as it was."""
    traits, items = _parts(posted)
    was = asdict(base.sheet.ratings or Ratings())
    ratings = Ratings(**{name: posted.number(name, points) for name, points in was.items()})
    rewards = posted.number("rewards", base.sheet.rewards)
    sheet = Sheet(posted.text("name"), traits, items, ratings, rewards, base.sheet.categories)
    known = {*FIXED, *(each.key for each in sheet.categories)}
    if any(trait.category not in known for trait in traits):
        raise _damaged()
    return Version(sheet, posted.text("notes"), posted.number("burden", base.burden))


def _parts(posted: Posted) -> tuple[tuple[Trait, ...], tuple[Item, ...]]:
    """An item's row is followed by those of its traits. A row with no name is not there."""
    traits: list[Trait] = []
    items: list[Item] = []
    for row in _rows(posted):
        if row["category"] == ITEM:
            items.append(Item(row["name"], (), row["id"]))
        elif row["name"].strip() and row["category"] == Category.TREASURE and items:
            items[-1] = replace(items[-1], traits=(*items[-1].traits, _trait(row)))
        elif row["name"].strip():
            traits.append(_trait(row))
    return tuple(traits), tuple(item for item in items if item.name.strip() or item.traits)


def _rows(posted: Posted) -> Iterator[dict[str, Any]]:
    columns: dict[str, list[Any]] = {}
    for name in ("category", "name", "tag"):
        columns[name] = posted.texts(f"row_{name}")
    for name in ("id", "boxes", "checked"):
        columns[name] = posted.numbers(f"row_{name}")
    if len({len(column) for column in columns.values()}) > 1:
        raise Invalid("malformed", "Every trait needs a number for its boxes.")
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        yield row | {"id": row["id"] or None}


def _traits(holder: dict[str, Any]) -> tuple[Trait, ...]:
    return tuple(_trait(trait) for trait in holder["traits"])


def _trait(row: dict[str, Any]) -> Trait:
    try:
        category, tag = category_of(row["category"]), Tag(row["tag"]) if row["tag"] else None
    except ValueError:
        raise _damaged() from None
    return Trait(**row | {"category": category, "tag": tag})


def _damaged() -> Invalid:
    return Invalid("malformed", "This form is damaged. Open the page again.")
