from dataclasses import dataclass, field, replace
from typing import Any

from api import routing
from campaigns.models.campaign import Membership
from characters.commands import editing
from characters.commands.merging import Edit
from characters.models import Character
from characters.queries.details import CharacterDetails, character_details
from characters.queries.versions import Version, version_of
from heartbreaker.rules.sheet import Category, Item, Tag, Trait


@dataclass(frozen=True)
class EditedTrait:
    """One without an `id` is new. An item's traits need no `category`."""

    name: str
    boxes: int
    category: str = Category.TREASURE
    checked: int = 0
    tag: Tag | None = None
    id: int | None = None


@dataclass(frozen=True)
class EditedItem:
    name: str
    traits: list[EditedTrait]
    id: int | None = None


@dataclass(frozen=True)
class EditedRatings:
    good: int | None = None
    evil: int | None = None
    law: int | None = None
    chaos: int | None = None


@dataclass(frozen=True)
class SheetParts:
    """What is left out stays as it is. `traits` and `items` are whole lists."""

    name: str | None = None
    notes: str | None = None
    traits: list[EditedTrait] | None = None
    items: list[EditedItem] | None = None
    ratings: EditedRatings | None = None
    rewards: int | None = None
    burden: int | None = None


@dataclass(frozen=True)
class SheetEdit(SheetParts):
    """Send the character as you read it in `base`, and what others changed since is kept."""

    base: SheetParts | None = None
    settle: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Correction(SheetEdit):
    """`seq` is the log's when `base` was read: what was mended since is then not mended twice."""

    reason: str = ""
    seq: int | None = None


@routing.patch("characters/<int:pk>/", on=Character)
def edit_character(viewer: Membership, character: Character, body: SheetEdit) -> CharacterDetails:
    """Anything until the first story starts, then names and notes. A true clash is a 409."""
    editing.edit_character(actor=viewer, character=character, edit=_edit(viewer, character, body))
    return character_details(viewer, character)


@routing.post("characters/<int:pk>/correct/", on=Character)
def correct_character(
    viewer: Membership, character: Character, body: Correction
) -> CharacterDetails:
    """The GM mends a mistake, and the log shows it to all."""
    edit = _edit(viewer, character, body)
    edit = replace(edit, base=replace(edit.base, seq=body.seq))
    editing.correct_character(actor=viewer, character=character, edit=edit, reason=body.reason)
    return character_details(viewer, character)


def _edit(viewer: Membership, character: Character, body: SheetEdit) -> Edit:
    base = _with(version_of(character, viewer.campaign.rules), body.base or SheetParts())
    return Edit(base, _with(base, body), settle=body.settle)


def _with(version: Version, parts: SheetParts) -> Version:
    sheet = replace(version.sheet, **_given(parts, "name", "rewards"))
    if parts.ratings and sheet.ratings:
        ratings = replace(sheet.ratings, **_given(parts.ratings, *vars(parts.ratings)))
        sheet = replace(sheet, ratings=ratings)
    if parts.traits is not None:
        sheet = replace(sheet, traits=tuple(Trait(**vars(trait)) for trait in parts.traits))
    if parts.items is not None:
        sheet = replace(sheet, items=tuple(_item(item) for item in parts.items))
    return replace(version, sheet=sheet, **_given(parts, "notes", "burden"))


def _item(item: EditedItem) -> Item:
    traits = (Trait(**vars(trait) | {"category": Category.TREASURE}) for trait in item.traits)
    return Item(item.name, tuple(traits), item.id)


def _given(parts: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(parts, name)) is not None}
