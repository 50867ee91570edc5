"""A character as plain data, for the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from campaigns.models.campaign import Membership
from characters.emblems import Colour, Emblem
from characters.models import Character
from characters.queries.party import notes_for, warnings_for
from characters.queries.values import sheets_of
from characters.queries.versions import ratings_of
from heartbreaker.rules import planner
from heartbreaker.rules.sheet import Ratings, Sheet, Tag, Trait


@dataclass(frozen=True)
class TraitDetails:
    id: int
    category: str
    name: str
    boxes: int
    checked: int
    tag: Tag | None


@dataclass(frozen=True)
class ItemDetails:
    id: int
    name: str
    traits: list[TraitDetails]


@dataclass(frozen=True)
class CharacterDetails:
    """Life is among `traits`. `owner` is a member's id; `stones` is what a story's pool gains."""

    id: int
    campaign: int
    owner: int
    name: str
    status: Character.Status
    rewards: int
    burden: int
    warnings: list[str]
    traits: list[TraitDetails]
    items: list[ItemDetails]
    ratings: Ratings
    notes: str
    epitaph: str
    stones: int
    cap: int
    deleted_at: datetime | None
    colour: Colour = Colour.CRIMSON
    emblem: Emblem = Emblem.SWORD


def character_details(viewer: Membership, character: Character) -> CharacterDetails:
    return details_of_all(viewer, [character])[0]


def details_of_all(viewer: Membership, characters: list[Character]) -> list[CharacterDetails]:
    sheets = sheets_of(characters)
    return [_details(viewer, character, sheets[character.pk]) for character in characters]


def _details(viewer: Membership, character: Character, sheet: Sheet) -> CharacterDetails:
    ruleset = viewer.campaign.rules
    return CharacterDetails(
        id=character.pk,
        campaign=character.campaign_id,
        owner=character.owner_id,
        name=character.name,
        status=Character.Status(character.status),
        rewards=character.rewards,
        burden=character.burden,
        warnings=warnings_for(viewer, character, sheet),
        traits=_traits(sheet.traits),
        items=[ItemDetails(item.id or 0, item.name, _traits(item.traits)) for item in sheet.items],
        ratings=ratings_of(sheet, ruleset),
        colour=Colour(character.colour),
        emblem=Emblem(character.emblem),
        notes=notes_for(viewer, character),
        epitaph=character.epitaph,
        stones=planner.stones(sheet, ruleset),
        cap=planner.cap(sheet),
        deleted_at=character.deleted_at,
    )


def _traits(traits: Iterable[Trait]) -> list[TraitDetails]:
    return [TraitDetails(t.id or 0, t.category, t.name, t.boxes, t.checked, t.tag) for t in traits]
