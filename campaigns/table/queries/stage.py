"""The fiction on a screen: the scene that is being played, and who the party is up against."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Scene
from campaigns.table.queries.running import RunningStory, SceneToPlay, ToPlay, up_next
from heartbreaker import sql
from heartbreaker.text.folding import fold

CUES = ("scene.revealed", "conflict.opened")
CUES_READ = 20
LATEST_CUES = f"""
    SELECT c.scene_id, CAST(e.data AS TEXT)
    FROM campaigns_event e LEFT JOIN campaigns_conflict c ON c.id = e.conflict_id
    WHERE e.story_id = %s AND e.campaign_id = %s AND NOT undone AND kind IN {sql.slots(CUES)}
    ORDER BY seq DESC LIMIT {CUES_READ}
"""
PICTURED = "SELECT name FROM campaigns_entry WHERE campaign_id = %s AND portrait != ''"


@dataclass(frozen=True)
class Foe:
    """`entry` is the journal's entry of that name, if it has a `portrait`."""

    name: str
    entry: int | None = None
    portrait: str = ""


@dataclass(frozen=True)
class StagedScene:
    """`secrets`, `clue`, `loss` and `angles` are empty for all but the GM."""

    id: int
    number: int
    title: str
    notes: str
    spot: str
    foe: str
    stakes: str
    revealed: bool
    secrets: str = ""
    clue: str = ""
    loss: str = ""
    angles: list[ToPlay] = field(default_factory=list)


@dataclass(frozen=True)
class Stage:
    """The table has the scene that was last shown. Once that is over, the GM has the `next`.

    `fought_in` gives the GM each conflict's scene, by the conflict's id.
    """

    story: RunningStory
    scene: StagedScene | None
    scenes: int
    next: SceneToPlay | None = None
    fought_in: dict[int, StagedScene] = field(default_factory=dict)


def stage(
    viewer: Membership, story: RunningStory, conflicts: Iterable[int], asked: str | None = None
) -> Stage:
    """The scene whose id the GM has `asked` for is next, for as long as it is to be played."""
    planned = sql.every(Scene, "story_id = %s ORDER BY position, id", story.id)
    rows = (row for row in planned if row.visible_to(viewer))
    scenes = {row.pk: _staged(viewer, story, row, number) for number, row in enumerate(rows, 1)}
    shown = _last_shown(viewer, story, scenes)
    if not viewer.is_gm:
        return Stage(story, shown, len(scenes))
    fought = Conflict.objects.filter(pk__in=conflicts, scene__in=scenes)
    places = list(fought.values_list("pk", "scene", "status"))
    under_way = [scenes[scene] for _, scene, status in places if status == Conflict.Status.OPEN]
    coming = up_next(story.id, sorted(story.scenes, key=lambda each: str(each.id) != asked))
    if under_way:
        shown = under_way[-1]
    elif coming and not (shown and any(each.id == shown.id for each in story.scenes)):
        shown = scenes.get(coming.id)
    fought_in = {pk: scenes[scene] for pk, scene, _ in places}
    return Stage(story, shown, len(scenes), coming, fought_in)


def foes(viewer: Membership, names: Iterable[str]) -> dict[str, Foe]:
    found = {name: Foe(name) for name in names if name}
    plain = set(map(_plain, found))
    if not (found and any(_plain(n) in plain for (n,) in sql.rows(PICTURED, viewer.campaign_id))):
        return found
    pictured = visible.entries(viewer).exclude(portrait="").values_list("name", "pk", "portrait")
    known = {_plain(name): face for name, *face in pictured}
    return {name: Foe(name, *known.get(_plain(name), ())) for name in found}


def _plain(name: str) -> str:
    return fold(name).removeprefix("the ")


def _last_shown(
    viewer: Membership, story: RunningStory, scenes: dict[int, StagedScene]
) -> StagedScene | None:
    if not (revealed := {pk: scene for pk, scene in scenes.items() if scene.revealed}):
        return None
    cues = sql.rows(LATEST_CUES, story.id, viewer.campaign_id, *CUES)
    latest = (fought or json.loads(data).get("scene") for fought, data in cues)
    return revealed[next((pk for pk in latest if pk in revealed), list(revealed)[-1])]


def _staged(viewer: Membership, story: RunningStory, row: Scene, number: int) -> StagedScene:
    public = row.pk, number, row.title, row.notes, row.spot, row.foe, row.stakes, row.revealed
    if not viewer.is_gm:
        return StagedScene(*public)
    woven = next((each.encounters for each in story.scenes if each.id == row.pk), [])
    angles = [each for each in story.to_play if each.id in woven]
    return StagedScene(*public, row.secrets, row.clue, row.loss, angles)
