"""A story and its plan. Anyone can count the encounters and the pool; the prep is the GM's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Participant, Story
from campaigns.stories.queries.state import arrives_with
from characters.queries.values import sheets_of
from heartbreaker.rules import planner
from heartbreaker.rules.errors import Missing
from heartbreaker.rules.sheet import Sheet, category_of


@dataclass(frozen=True)
class EncounterView:
    """`title`, `notes` and `stones` are null for the table until the GM reveals them."""

    id: int
    story: int
    character: int
    character_name: str
    category: str
    trait: str
    tag: str
    item: str
    boxes: int
    played: bool
    optional: bool
    revealed: bool
    title: str | None
    notes: str | None
    stones: int | None
    scene: int | None

    @property
    def owed(self) -> bool:
        return not self.played and not self.optional

    category_name: str = ""


@dataclass(frozen=True)
class CastMember:
    """`stones` is what they add to the pool, and `spent` what the GM has spent on them."""

    character: int
    name: str
    owner: int
    status: str
    sitting_out: bool
    in_play: bool
    stones: int
    spent: int
    cap: int
    award: int
    held: int
    arrives_with: list[str]


@dataclass(frozen=True)
class StoryPool:
    total: int
    left: int
    spent: int
    arithmetic: str


@dataclass(frozen=True)
class StoryPlan:
    id: int
    campaign: int
    title: str
    setting: str
    premise: str
    status: str
    started_at: datetime | None
    ended_at: datetime | None
    pool: StoryPool
    characters: list[int]
    cast: list[CastMember]
    encounters: list[EncounterView]
    gm: str = Story.Gm.PERSON.value


def stories(viewer: Membership) -> QuerySet[Story]:
    return Story.objects.filter(campaign=viewer.campaign_id).order_by("pk")


def latest_first(viewer: Membership) -> list[Story]:
    """With their casts."""
    return list(stories(viewer).prefetch_related("participants__character").reverse())


def running_parts(viewer: Membership) -> QuerySet[Participant]:
    running = stories(viewer).filter(status=Story.Status.RUNNING)
    return Participant.objects.filter(story__in=running)


def plan_of(viewer: Membership, story: Story) -> StoryPlan:
    return plans_of(viewer, [story])[0]


def plans_of(viewer: Membership, shown: Sequence[Story]) -> list[StoryPlan]:
    """In three queries, however many stories and characters there are."""
    parts = Participant.objects.filter(story__in=shown).select_related("character")
    sheets = sheets_of(part.character for part in parts)
    cast, rows = defaultdict(list), defaultdict(list)
    for part in parts:
        cast[part.story_id].append(part)
    encounters = Encounter.objects.filter(story__in=shown, lapsed=False).select_related("scene")
    for row in encounters.order_by("trait__position", "pk"):
        rows[row.story_id, row.character_id].append(row)
    return [_plan(viewer, story, cast[story.pk], rows, sheets) for story in shown]


def encounter_view(viewer: Membership, row: Encounter) -> EncounterView:
    return _encounter(viewer, row, row.story.participants.get(character=row.character_id))


def chosen_encounters(story: Story, ids: Sequence[int]) -> list[Encounter]:
    """In the order given, each once."""
    rows = {row.pk: row for row in story.encounters.filter(lapsed=False)} if ids else {}
    if set(ids) - set(rows):
        raise Missing("There is no such encounter in this story.")
    return [rows[pk] for pk in dict.fromkeys(ids)]


def _plan(
    viewer: Membership,
    story: Story,
    parts: list[Participant],
    rows: dict[tuple[int, int], list[Encounter]],
    sheets: dict[int, Sheet],
) -> StoryPlan:
    parts = [part for part in parts if story.started_at or not part.character.deleted_at]
    encounters = [
        _encounter(viewer, row, part) for part in parts for row in rows[story.pk, part.character_id]
    ]
    arithmetic = planner.arithmetic(encounter.boxes for encounter in encounters)
    return StoryPlan(
        *(story.pk, story.campaign_id, story.title, story.setting, story.premise, story.status),
        started_at=story.started_at,
        ended_at=story.ended_at,
        pool=StoryPool(story.pool, story.left, story.spent, arithmetic),
        characters=[part.character_id for part in parts],
        cast=[_member(part, sheets[part.character_id]) for part in parts],
        encounters=encounters,
        gm=story.gm,
    )


def _member(part: Participant, sheet: Sheet) -> CastMember:
    character = part.character
    return CastMember(
        *(character.pk, character.name, character.owner_id, character.status),
        sitting_out=part.sitting_out,
        in_play=part.in_play,
        stones=part.contributed,
        spent=part.spent,
        cap=planner.cap(sheet),
        award=part.award,
        held=part.held,
        arrives_with=[] if character.first_sheet else arrives_with(sheet),
    )


def _encounter(viewer: Membership, row: Encounter, part: Participant) -> EncounterView:
    shown = viewer.is_gm or row.revealed
    return EncounterView(
        id=row.pk,
        story=row.story_id,
        character=row.character_id,
        character_name=part.character.name,
        category=category_of(row.category),
        category_name=viewer.campaign.rules.category_name(row.category),
        trait=row.name,
        tag=row.tag,
        item=row.item,
        boxes=row.boxes,
        played=row.played,
        optional=not part.in_play and not row.played,
        revealed=row.revealed,
        title=row.title if shown else None,
        notes=row.notes if shown else None,
        stones=row.stones if shown else None,
        scene=row.scene_id if row.scene and row.scene.visible_to(viewer) else None,
    )
