"""Stored characters as the rules know them. Sheets are open to the whole table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from characters import models
from heartbreaker import sql
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import Categories, Item, Ratings, Sheet, Tag, Trait, category_of

COLUMNS = ("character", "item", "item__name", "pk", "category", "name", "boxes", "checked", "tag")
ONE_SHEET = """
    SELECT t.character_id, item_id, i.name, t.id, category, t.name, boxes, checked, tag
    FROM characters_trait t LEFT JOIN characters_item i ON i.id = item_id
    WHERE t.character_id = %s ORDER BY t.position, t.id
"""


def sheet_of(character: models.Character) -> Sheet:
    return _sheet(character, sql.rows(ONE_SHEET, character.pk), _categories(character))


def sheets_of(characters: Iterable[models.Character]) -> dict[int, Sheet]:
    """Read afresh in one query, however many there are."""
    by_id = {character.pk: character for character in characters}
    rows = defaultdict(list)
    for row in models.Trait.objects.filter(character__in=list(by_id)).values_list(*COLUMNS):
        rows[row[0]].append(row)
    one_of_each = {character.campaign_id: character for character in by_id.values()}
    named = {campaign: _categories(character) for campaign, character in one_of_each.items()}
    return {
        pk: _sheet(character, rows[pk], named[character.campaign_id])
        for pk, character in by_id.items()
    }


def chosen_trait(character: models.Character, pk: int) -> models.Trait:
    trait = sql.first(models.Trait, "id = %s AND character_id = %s", pk, character.pk)
    if not trait:
        raise Invalid("unknown_trait", f"Choose one of {character.name}’s traits.", field="trait")
    return trait


def trait_of(row: models.Trait) -> Trait:
    tag = Tag(row.tag) if row.tag else None
    return Trait(category_of(row.category), row.name, row.boxes, row.checked, tag, row.pk)


def _categories(character: models.Character) -> Categories:
    return character.campaign.rules.known_categories


def _sheet(
    character: models.Character, rows: Iterable[Sequence[Any]], categories: Categories
) -> Sheet:
    traits: list[Trait] = []
    items: dict[tuple[int, str], list[Trait]] = defaultdict(list)
    for _, item, item_name, pk, category, name, boxes, checked, tag in rows:
        place = items[item, item_name] if item else traits
        place.append(
            Trait(category_of(category), name, boxes, checked, Tag(tag) if tag else None, pk)
        )
    return Sheet(
        name=character.name,
        traits=tuple(traits),
        items=tuple(Item(name, tuple(items[pk, name]), pk) for pk, name in sorted(items)),
        ratings=Ratings(**character.ratings) if character.ratings else None,
        rewards=character.rewards,
        categories=categories,
    ).in_order()
