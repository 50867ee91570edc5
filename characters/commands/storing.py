"""Steps that commands share for writing a sheet. They authorise nothing and log nothing."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import connection
from django.db.models import SET_NULL, ManyToOneRel

from campaigns.core.news import named
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from characters import emblems, models
from heartbreaker.rules.sheet import Category, Sheet, Trait


def add_character(owner: Membership, sheet: Sheet) -> models.Character:
    character = models.Character(campaign_id=owner.campaign_id, owner=owner, name=sheet.name)
    party = models.Character.objects.filter(campaign=owner.campaign_id, deleted_at=None)
    worn = list(party.values_list("colour", "emblem"))
    character.colour, character.emblem = emblems.for_newcomer(sheet.name, worn)
    character.ratings = asdict(sheet.ratings) if sheet.ratings else None
    character.save()
    named.send(None, character=character)
    _insert_traits(character, sheet)
    if sheet.rewards:
        pay(character, sheet.rewards, "Arrived with the sheet")
    return character


def store_sheet(character: models.Character, sheet: Sheet) -> None:
    """Makes the rows match, by id. Rewards change only through `pay`."""
    old_name, character.name = character.name, sheet.name
    character.ratings = asdict(sheet.ratings) if sheet.ratings else None
    character.save()
    if old_name != sheet.name:
        named.send(None, character=character)
    items = {row.pk: row for row in character.items.all()}
    traits = {row.pk: row for row in character.traits.all()}
    wanted: list[tuple[Trait, models.Item | None]] = [(trait, None) for trait in sheet.traits]
    for item in sheet.items:
        row = items.pop(item.id or 0, None) or models.Item(character=character)
        row.name = item.name
        row.save()
        wanted += [(trait, row) for trait in item.traits]
    kept = {trait.id for trait, _ in wanted}
    _remove_traits(set(traits) - kept)
    new = []
    for position, (trait, of_item) in enumerate(wanted):
        if stored := traits.get(trait.id or 0):
            _filled(stored, trait, of_item, position).save()
        else:
            new.append(_filled(models.Trait(character=character), trait, of_item, position))
    models.Trait.objects.bulk_create(new)
    character.items.filter(pk__in=list(items)).delete()


def pay(character: models.Character, points: int, reason: str, story: Story | None = None) -> None:
    """Points below 0 are spent."""
    character.rewards += points
    character.save()
    models.LedgerLine.objects.create(character=character, points=points, reason=reason, story=story)


def refresh_boxes(characters: Iterable[models.Character]) -> None:
    """No refresh of any kind unchecks Life."""
    checked = models.Trait.objects.filter(character__in=list(characters), checked__gt=0)
    checked.exclude(category=Category.LIFE).update(checked=0)


def _insert_traits(character: models.Character, sheet: Sheet) -> None:
    """By cursor, since the ORM would hold the lock for seconds over a paste of many sheets."""
    rows = [models.Item(character=character, name=item.name) for item in sheet.items]
    items = zip(sheet.items, models.Item.objects.bulk_create(rows), strict=True)
    traits: list[tuple[Trait, int | None]] = [(trait, None) for trait in sheet.traits]
    traits += [(trait, row.pk) for item, row in items for trait in item.traits]
    pk = character.pk
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO characters_trait"
            " (character_id, item_id, position, category, name, tag, boxes, checked)"
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
            [
                (pk, item, at, str(t.category), t.name, str(t.tag or ""), t.boxes, t.checked)
                for at, (t, item) in enumerate(traits)
            ],
        )


def _remove_traits(ids: set[int]) -> None:
    """What points at them lets go first, by an update that an undo can put back."""
    if not ids:
        return
    for link in models.Trait._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is SET_NULL:
            pointing = link.field.model._default_manager.filter(**{f"{link.field.name}__in": ids})
            pointing.update(**{link.field.name: None})
    models.Trait.objects.filter(pk__in=ids).delete()


def _filled(
    row: models.Trait, trait: Trait, item: models.Item | None, position: int
) -> models.Trait:
    row.item, row.position = item, position
    row.category, row.name, row.tag = trait.category, trait.name, trait.tag or ""
    row.boxes, row.checked = trait.boxes, trait.checked
    return row
