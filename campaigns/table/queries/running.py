"""The running stories: each one's pool, and the scenes and encounters still to play."""

from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Encounter, Story
from campaigns.stories.queries.openings import opening_of
from campaigns.stories.queries.scenes import RunningOrder, SceneView, running_order
from campaigns.table.queries.party import AtTable
from characters.models import Character
from heartbreaker import sql


@dataclass(frozen=True)
class ToPlay:
    """`title`, `notes` and `stones` are the GM's prep: empty for others, until it is revealed.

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
class PlannedStones:
    """`stones` is as many of those `planned` as the cap and the pool allow."""

    character: int
    name: str
    stones: int
    planned: int = 0


@dataclass(frozen=True)
class SceneToPlay:
    """Others than the GM see only those that are revealed, and no `against`."""

    id: int
    number: int
    title: str
    notes: str
    revealed: bool
    encounters: list[int]
    traits: list[str]
    against: list[PlannedStones]
    spot: str = ""
    foe: str = ""
    stakes: str = ""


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
    scenes: list[SceneToPlay]
    premise: str = ""
    by_computer: bool = False


def running_stories(
    viewer: Membership, party: list[AtTable], *, scenes: bool = True
) -> list[RunningStory]:
    where = "campaign_id = %s AND status = %s ORDER BY id"
    rows = sql.every(Story, where, viewer.campaign_id, Story.Status.RUNNING)
    if scenes:
        prefetch_related_objects(rows, "scenes")
    by_id = {each.id: each for each in party}
    return [
        _story(viewer, row, by_id, scenes_to_play(viewer, row) if scenes else []) for row in rows
    ]


def _story(
    viewer: Membership, row: Story, party: dict[int, AtTable], scenes: list[SceneToPlay]
) -> RunningStory:
    planned = "story_id = %s AND NOT lapsed ORDER BY character_id, id"
    encounters = sql.every(Encounter, planned, row.pk)
    to_play = [
        _to_play(viewer, encounter, party[encounter.character_id])
        for encounter in encounters
        if not encounter.played and encounter.character_id in party
    ]
    played = sum(encounter.played for encounter in encounters)
    pool = row.pool, row.spent, row.left
    return RunningStory(
        row.pk,
        row.title,
        row.rules.foe_target,
        *pool,
        played,
        to_play,
        scenes,
        row.premise,
        row.by_computer,
    )


def is_computers(viewer: Membership, chosen: str | None) -> bool:
    """Whether the computer has the table: every story that is running, or else the last."""
    stories = viewer.campaign.stories.order_by("-pk").values_list("pk", "gm")
    running = {str(pk): gm for pk, gm in stories.filter(status=Story.Status.RUNNING)}
    gms = [running[chosen]] if chosen in running else running.values() or dict(stories[:1]).values()
    return set(gms) == {Story.Gm.COMPUTER}


def up_next(story: Story | int, scenes: list[SceneToPlay]) -> SceneToPlay | None:
    """The first that is not under way. One that opposes nobody is done once it has been shown."""
    open_now = Conflict.objects.filter(story=story, status=Conflict.Status.OPEN)
    under_way = set(open_now.values_list("scene", flat=True))
    waiting = (each for each in scenes if each.against or not each.revealed)
    return next((each for each in waiting if each.id not in under_way), None)


def scenes_to_play(viewer: Membership, story: Story) -> list[SceneToPlay]:
    if not any(scene.visible_to(viewer) for scene in story.scenes.all()):
        return []
    order = running_order(viewer, story)
    return [_scene(viewer, order, scene) for scene in order.scenes if not scene.played]


def _scene(viewer: Membership, order: RunningOrder, scene: SceneView) -> SceneToPlay:
    start = opening_of(order, scene)
    names = {member.character: member.name for member in order.plan.cast}
    against = [
        PlannedStones(pk, names[pk], stones, start.planned[pk])
        for pk, stones in start.stones.items()
    ]
    return SceneToPlay(
        *(scene.id, scene.number, scene.title, scene.notes, scene.revealed),
        encounters=start.encounters,
        traits=scene.traits,
        against=against if viewer.is_gm else [],
        spot=scene.spot,
        foe=scene.foe,
        stakes=scene.stakes,
    )


def _to_play(viewer: Membership, row: Encounter, who: AtTable) -> ToPlay:
    optional = who.sitting_out or who.status in Character.DEPARTED
    public = row.pk, who.id, who.name, row.name, row.boxes, optional
    shown = viewer.is_gm or row.revealed
    return ToPlay(*public, row.title, row.notes, row.stones) if shown else ToPlay(*public)
