"""Reads back the form that the builder, the editor and the GM's correction share."""

from dataclasses import asdict
from typing import Any

from django.core import signing

from characters.forms import ITEM as ITEM
from characters.forms import CountsForm, TraitRow
from characters.queries.versions import Version
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import (
    FIXED,
    USUAL,
    Categories,
    Item,
    Ratings,
    Sheet,
    Tag,
    Trait,
    category_of,
)
from heartbreaker.web.forms import require_valid
from heartbreaker.web.posted import Posted

SALT = "characters.version"


def sealed(version: Version) -> str:
    """The form carries the version that it started from, for the merge."""
    return signing.dumps(asdict(version), salt=SALT, compress=True)


def unsealed(posted: Posted, categories: Categories = USUAL) -> Version:
    """Under the `categories` of today, since a form that was kept gains those added since."""
    try:
        version = signing.loads(posted.text("base"), salt=SALT)
    except signing.BadSignature:
        raise _damaged() from None
    sheet = version["sheet"] | {"categories": categories}
    sheet["traits"], sheet["ratings"] = _traits(sheet), Ratings(**sheet["ratings"])
    sheet["items"] = tuple(Item(**item | {"traits": _traits(item)}) for item in sheet["items"])
    return Version(**version | {"sheet": Sheet(**sheet)})


def filled_in(
    posted: Posted, base: Version, kind: type[CountsForm] = CountsForm, *, living: bool = False
) -> Version:
    """What the form does not ask about stays as it was."""
    form = kind(posted.fields, sheet=base.sheet, living=living)
    require_valid(form, *form.rows)
    traits = tuple(map(_typed, form.traits))
    items = tuple(
        Item(item.value("name"), tuple(map(_typed, rows)), item.value("id") or None)
        for item, rows in form.items
    )
    known = {*FIXED, *(each.key for each in base.sheet.categories)}
    if any(trait.category not in known for trait in traits):
        raise _damaged()
    rewards = form.cleaned_data["rewards"]
    sheet = Sheet(posted.text("name"), traits, items, form.ratings, rewards, base.sheet.categories)
    return Version(sheet, posted.text("notes"), form.number("burden", base.burden))


def _typed(row: TraitRow) -> Trait:
    values = {name.removeprefix("row_"): value for name, value in row.cleaned_data.items()}
    return _trait(values | {"id": values["id"] or None})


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
