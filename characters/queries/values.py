"""Stored characters as the rules know them. Sheets are open to the whole table."""

from collections.abc import Iterable

from characters import models
from heartbreaker.rules.sheet import Category, Item, Ratings, Sheet, Tag, Trait


def sheet_of(character: models.Character) -> Sheet:
    return sheets_of([character])[character.pk]


def sheets_of(characters: Iterable[models.Character]) -> dict[int, Sheet]:
    """Read afresh in one query, however many there are."""
    by_id = {character.pk: character for character in characters}
    own: dict[int, list[Trait]] = {pk: [] for pk in by_id}
    treasure: dict[int, dict[tuple[int, str], list[Trait]]] = {pk: {} for pk in by_id}
    rows = models.Trait.objects.filter(character__in=list(by_id)).values_list(
        "character", "item", "item__name", "pk", "category", "name", "boxes", "checked", "tag"
    )
    for character, item, item_name, pk, category, name, boxes, checked, tag in rows:
        place = treasure[character].setdefault((item, item_name), []) if item else own[character]
        place.append(Trait(Category(category), name, boxes, checked, Tag(tag) if tag else None, pk))
    return {pk: _sheet(character, own[pk], treasure[pk]) for pk, character in by_id.items()}


def trait_of(row: models.Trait) -> Trait:
    tag = Tag(row.tag) if row.tag else None
    return Trait(Category(row.category), row.name, row.boxes, row.checked, tag, row.pk)


def _sheet(
    character: models.Character, traits: list[Trait], items: dict[tuple[int, str], list[Trait]]
) -> Sheet:
    return Sheet(
        name=character.name,
        traits=tuple(traits),
        items=tuple(Item(name, tuple(items[pk, name]), pk) for pk, name in sorted(items)),
        ratings=Ratings(**character.ratings) if character.ratings else None,
        rewards=character.rewards,
    )
