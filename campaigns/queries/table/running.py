"""The running stories: each one's pool, and the encounters still to play."""

from dataclasses import dataclass

from django.db.models import Prefetch

from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Story
from campaigns.queries.table.party import AtTable


@dataclass(frozen=True)
class ToPlay:
    """`title`, `notes` and `stones` are the GM's prep, and empty for anyone else.

    It is `optional` while its character is dead, retired or sitting out.
    """

    id: int
    character: int
    name: str
    trait: str
    boxes: int
    optional: bool
    title: str = ""
    notes: str = ""
    stones: int | None = None


@dataclass(frozen=True)
class RunningStory:
    id: int
    title: str
    foe_target: int
    pool: int
    spent: int
    left: int
    played: int
    to_play: list[ToPlay]


def running_stories(viewer: Membership, party: list[AtTable]) -> list[RunningStory]:
    planned = Encounter.objects.filter(lapsed=False).order_by("character", "pk")
    stories = Story.objects.filter(campaign=viewer.campaign_id, status=Story.Status.RUNNING)
    rows = stories.order_by("pk").prefetch_related(Prefetch("encounters", planned))
    by_id = {each.id: each for each in party}
    return [_story(viewer, row, by_id) for row in rows]


def _story(viewer: Membership, row: Story, party: dict[int, AtTable]) -> RunningStory:
    encounters = row.encounters.all()
    to_play = [
        _to_play(viewer, encounter, party[encounter.character_id])
        for encounter in encounters
        if not encounter.played and encounter.character_id in party
    ]
    played = sum(encounter.played for encounter in encounters)
    pool = row.pool, row.spent, row.left
    return RunningStory(row.pk, row.title, row.rules.foe_target, *pool, played, to_play)


def _to_play(viewer: Membership, row: Encounter, who: AtTable) -> ToPlay:
    optional = who.sitting_out or who.status in ("dead", "retired")
    public = row.pk, who.id, who.name, row.name, row.boxes, optional
    return ToPlay(*public, row.title, row.notes, row.stones) if viewer.is_gm else ToPlay(*public)
