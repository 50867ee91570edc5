"""Keeps a story's encounters and pool in step with the sheets, until starting fixes them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from campaigns.models.campaign import Campaign
from campaigns.models.story import Encounter, Participant, Story
from campaigns.models.tracking import untracked
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules import planner
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet, Trait, total_boxes

REQUIRED = ("character", "trait", "category", "name", "tag", "item", "boxes")

Required = tuple[Any, ...]


def follow_sheets(campaign: Campaign) -> list[Encounter]:
    """Call it after any change to a sheet's shape, to who is in a draft, or to the ruleset.

    Gives the encounters that the sheets no longer ask for.
    """
    lapsed = []
    with untracked():
        for story in _out_of_step(campaign):
            parts = list(story.participants.select_related("character"))
            lapsed += plan(story, parts)
            story.encounters.exclude(character__parts__story=story).update(lapsed=True)
            story.pool = sum(part.contributed for part in parts)
            story.save(update_fields=["pool"])
    return lapsed


def require_room_for(
    characters: Iterable[Character], ruleset: Ruleset, by_computer: bool = False
) -> None:
    sheets = sheets_of(characters).values()
    planner.require_room(
        sum(len(planner.required_encounters(each, ruleset)) for each in sheets),
        planner.MAX_FOR_COMPUTER if by_computer else planner.MAX_ENCOUNTERS,
    )


def _out_of_step(campaign: Campaign) -> list[Story]:
    """Most acts change no plan, so all the drafts are compared with the sheets at once."""
    drafts = list(campaign.stories.filter(status=Story.Status.DRAFT))
    if not drafts:
        return []
    parts = list(Participant.objects.filter(story__in=drafts).values_list("story", "character"))
    cast = list(Character.objects.filter(pk__in={character for _, character in parts}))
    sheets, rules = sheets_of(cast), campaign.rules
    asked = {each.pk: _asked_of(each, sheets[each.pk], rules) for each in cast}
    wanted: dict[int, set[Required]] = defaultdict(set)
    held: dict[int, set[Required]] = defaultdict(set)
    for story, character in parts:
        wanted[story] |= asked[character]
    for row in Encounter.objects.filter(story__in=drafts, lapsed=False).values_list(
        "story", *REQUIRED
    ):
        held[row[0]].add(row[1:])
    return [
        story
        for story in drafts
        if wanted[story.pk] != held[story.pk]
        or story.pool != sum(each[-1] for each in held[story.pk])
    ]


def _asked_of(character: Character, sheet: Sheet, ruleset: Ruleset) -> set[Required]:
    items = {trait.id: item.name for item in sheet.items for trait in item.traits}
    return {
        (character.pk, t.id, t.category, t.name, t.tag or "", items.get(t.id, ""), t.boxes)
        for t in (planner.required_encounters(sheet, ruleset) if character.in_play else ())
    }


def plan(story: Story, parts: list[Participant]) -> list[Encounter]:
    """Gives each participant the encounters that their sheet asks for, keeping the GM's prep.

    Gives those that have lapsed.
    """
    sheets = sheets_of(part.character for part in parts)
    existing = defaultdict(list)
    rows = list(story.encounters.order_by("pk"))
    required = [row for row in rows if not row.lapsed]
    for row in rows:
        existing[row.character_id].append(row)
    for part in parts:
        able = part.character.in_play
        sheet = sheets[part.character_id]
        traits = planner.required_encounters(sheet, story.rules) if able else ()
        _match(part, sheet, traits, existing[part.character_id])
        if part.contributed != total_boxes(traits):
            part.contributed = total_boxes(traits)
            part.save(update_fields=["contributed"])
    return [row for row in required if row.lapsed]


def _match(
    part: Participant, sheet: Sheet, traits: tuple[Trait, ...], rows: list[Encounter]
) -> None:
    items = {trait.id: item.name for item in sheet.items for trait in item.traits}
    for trait in traits:
        row = _claim(rows, trait) or Encounter(story_id=part.story_id, character=part.character)
        named = {"name": trait.name, "tag": trait.tag or "", "item": items.get(trait.id, "")}
        _set(
            row,
            trait_id=trait.id,
            category=trait.category,
            boxes=trait.boxes,
            lapsed=False,
            **named,
        )
    for row in rows:
        _set(row, lapsed=True)


def _set(row: Encounter, **wanted: object) -> None:
    if any(getattr(row, name) != value for name, value in wanted.items()):
        for name, value in wanted.items():
            setattr(row, name, value)
        row.save()


def _claim(rows: list[Encounter], trait: Trait) -> Encounter | None:
    """By id, or by name for a trait that was removed and has come back."""
    same = [row for row in rows if row.trait_id == trait.id] or [
        row
        for row in rows
        if row.trait_id is None and (row.category, row.name) == (trait.category, trait.name)
    ]
    return rows.pop(rows.index(same[0])) if same else None
