"""Keeps a story's encounters and pool in step with the sheets, until starting fixes them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from campaigns.models.campaign import Campaign
from campaigns.models.story import Encounter, Participant, Story
from campaigns.models.tracking import untracked
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules import planner
from heartbreaker.rules.errors import TooLarge
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet, Trait, total_boxes

REQUIRED = ("character", "trait", "category", "name", "tag", "item", "boxes")

Required = tuple[Any, ...]
ByStory = dict[int, set[Required]]
MAX_IN_DRAFTS = 6000
MAX_LAPSED = 2000


def follow_sheets(campaign: Campaign) -> list[Encounter]:
    """Call it after any change to a sheet's shape, to who is in a draft, or to the ruleset.

    Gives the encounters that the sheets no longer ask for.
    """
    lapsed = []
    with untracked():
        for story in _out_of_step(campaign):
            parts = list(story.participants.select_related("character"))
            lapsed += plan(story, parts)
            left = story.encounters.filter(lapsed=False).exclude(character__parts__story=story)
            lapsed += left
            left.update(lapsed=True)
            story.pool = sum(part.contributed for part in parts)
            story.save(update_fields=["pool"])
        if lapsed:
            _thin_out(campaign)
    return lapsed


def require_room_for(characters: Iterable[Character], story: Story) -> None:
    sheets, rules = sheets_of(characters).values(), story.rules
    asked = sum(len(planner.required_encounters(each, rules)) for each in sheets)
    planner.require_room(asked, by_computer=story.by_computer)


def _thin_out(campaign: Campaign) -> None:
    """The oldest lapsed encounters go first, and those with the GM's own words last."""
    drafts = campaign.stories.filter(status=Story.Status.DRAFT)
    rows = Encounter.objects.filter(story__in=drafts, lapsed=True)
    unwritten = Q(drafted_text=True) | Q(title="", notes="")
    waiting = rows.alias(unwritten=unwritten).order_by("unwritten", "-pk")
    rows.filter(pk__in=list(waiting.values_list("pk", flat=True)[MAX_LAPSED:])).delete()


def _out_of_step(campaign: Campaign) -> list[Story]:
    """Most acts change no plan, so all the drafts are compared with the sheets at once."""
    drafts = list(campaign.stories.filter(status=Story.Status.DRAFT))
    if not drafts:
        return []
    parts = list(Participant.objects.filter(story__in=drafts).values_list("story", "character"))
    cast = list(Character.objects.filter(pk__in={character for _, character in parts}))
    sheets, rules = sheets_of(cast), campaign.rules
    asked = {each.pk: _asked_of(each, sheets[each.pk], rules) for each in cast}
    wanted: ByStory = defaultdict(set)
    held: ByStory = defaultdict(set)
    for story, character in parts:
        wanted[story] |= asked[character]
    for row in Encounter.objects.filter(story__in=drafts, lapsed=False).values_list(
        "story", *REQUIRED
    ):
        held[row[0]].add(row[1:])
    _require_room_to_grow(drafts, wanted, held)
    return [
        story
        for story in drafts
        if wanted[story.pk] != held[story.pk]
        or story.pool != sum(each[-1] for each in held[story.pk])
    ]


def _require_room_to_grow(drafts: list[Story], wanted: ByStory, held: ByStory) -> None:
    """One edit of a sheet plans all its drafts again. What is already past a limit may stay."""
    for story in (each for each in drafts if len(wanted[each.pk]) > len(held[each.pk])):
        planner.require_room(len(wanted[story.pk]), by_computer=story.by_computer)
    total = sum(map(len, wanted.values()))
    if total > max(MAX_IN_DRAFTS, sum(map(len, held.values()))):
        detail = (
            f"Stories that have not begun hold at most {MAX_IN_DRAFTS:,} required encounters "
            f"between them, and that makes {total:,}. The GM can abandon some."
        )
        raise TooLarge("too_many", detail)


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
    # By id, or by name for a trait that was removed and has come back. The oldest is taken.
    free = {row.trait_id or (row.category, row.name): row for row in reversed(rows)}
    made, claimed = [], set()
    for trait in traits:
        wanted = {
            "trait_id": trait.id,
            "category": trait.category,
            "boxes": trait.boxes,
            "name": trait.name,
            "tag": trait.tag or "",
            "item": items.get(trait.id, ""),
        }
        if row := free.pop(trait.id or 0, None) or free.pop((trait.category, trait.name), None):
            _set(row, lapsed=False, **wanted)
            claimed.add(row.pk)
        else:
            made.append(Encounter(story_id=part.story_id, character=part.character, **wanted))
    Encounter.objects.bulk_create(made)
    for row in (row for row in rows if row.pk not in claimed):
        _set(row, lapsed=True)


def _set(row: Encounter, **wanted: object) -> None:
    if changed := [name for name, value in wanted.items() if getattr(row, name) != value]:
        for name in changed:
            setattr(row, name, wanted[name])
        row.save(update_fields=changed)
