"""A story's running order. The table sees only revealed scenes, numbered among themselves."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest
from campaigns.models.prep import Allotment
from campaigns.models.story import Scene, Story
from campaigns.stories.queries.plans import CastMember, EncounterView, StoryPlan, plan_of
from heartbreaker.rules.conflict import Result


@dataclass(frozen=True)
class SceneStones:
    """One character's stones in one scene. `planned` is null until the GM budgets some."""

    character: int
    name: str
    cap: int
    planned: int | None
    spent: int

    @property
    def over_cap(self) -> bool:
        return (self.planned or 0) > self.cap


@dataclass(frozen=True)
class SceneView:
    """`number` counts from 1, and `notes` is what is read aloud.

    `beat`, `stones`, `secrets`, `clue`, `loss`, `won` and `lost` are empty for all but the GM.
    """

    id: int
    story: int
    number: int
    title: str
    notes: str
    revealed: bool
    played: bool
    beat: str
    encounters: list[EncounterView]
    stones: list[SceneStones]
    spot: str = ""
    foe: str = ""
    stakes: str = ""
    secrets: str = ""
    clue: str = ""
    loss: str = ""
    won: str = ""
    lost: str = ""

    @property
    def traits(self) -> list[str]:
        """Those that it has still to play."""
        return [encounter.trait for encounter in self.encounters if encounter.owed]

    @property
    def is_to_play(self) -> bool:
        """One that opposes nobody is done once it has been shown."""
        return not self.played and bool(self.traits or self.planned or not self.revealed)

    @property
    def planned(self) -> int:
        return sum(cell.planned or 0 for cell in self.stones)

    @property
    def spent(self) -> int:
        return sum(cell.spent for cell in self.stones)


@dataclass(frozen=True)
class RunningOrder:
    plan: StoryPlan
    scenes: list[SceneView]
    allotted: dict[int | None, dict[int, int]]
    faced: set[tuple[int | None, int]] = field(default_factory=set)
    """Each scene and character that have met in a conflict which was not called off."""

    @property
    def ids(self) -> list[int]:
        return [scene.id for scene in self.scenes]

    def ahead_in(self, scene: SceneView) -> Counter[int]:
        """By character, the stones that are planned there and still to be faced."""
        owing, ahead = {each.character for each in scene.encounters if each.owed}, Counter[int]()
        for who, stones in self.allotted[scene.id].items():
            if (stones or who in owing) and (scene.id, who) not in self.faced:
                ahead[who] = stones
        for each in scene.encounters:
            if each.owed and each.stones is not None:
                ahead[each.character] += each.stones
        return ahead

    @property
    def uncovered(self) -> list[EncounterView]:
        """The required encounters that no scene covers yet."""
        return [each for each in self.plan.encounters if each.scene is None and each.owed]


def running_order(viewer: Membership, story: Story) -> RunningOrder:
    plan = plan_of(viewer, story)
    rows = _seen_by(viewer, story)
    woven, allotted, (spent, faced) = _woven(plan, story), _allotted(viewer, plan), _spent(story)
    fought = set(
        story.conflicts.filter(status=Conflict.Status.CLOSED).values_list("scene", flat=True)
    )
    cast = plan.cast if viewer.is_gm else []
    shown = ("spot", "foe", "stakes", *(Scene.SECRET if viewer.is_gm else ()))
    scenes = [
        SceneView(
            *(row.pk, story.pk, number, row.title, row.notes, row.revealed),
            played=_played(woven[row.pk], fought=row.pk in fought),
            beat=row.beat if viewer.is_gm else "",
            encounters=woven[row.pk],
            stones=_cells(cast, _planned_in(row, woven, faced), allotted[row.pk], spent[row.pk]),
            **{name: getattr(row, name) for name in shown},
        )
        for number, row in enumerate(rows, 1)
    ]
    return RunningOrder(plan, scenes, allotted, faced)


def ids_in_order(viewer: Membership, story: Story) -> list[int]:
    return [row.pk for row in _seen_by(viewer, story)]


def _seen_by(viewer: Membership, story: Story) -> list[Scene]:
    return [row for row in story.scenes.all() if row.visible_to(viewer)]


def shown_by_revealing(viewer: Membership, scene: Scene) -> list[object]:
    return revealed_with(scene_view(viewer, scene))


def revealed_with(scene: SceneView) -> list[object]:
    return [*(getattr(scene, name) for name in Scene.PUBLIC), scene.traits]


def scene_view(viewer: Membership, scene: Scene) -> SceneView:
    return next(view for view in running_order(viewer, scene.story).scenes if view.id == scene.pk)


def _planned_in(
    scene: Scene, woven: dict[int | None, list[EncounterView]], faced: set[tuple[int | None, int]]
) -> list[EncounterView]:
    """Not one that was played elsewhere, whose stones the scene will never spend."""
    return [e for e in woven[scene.pk] if not e.played or (scene.pk, e.character) in faced]


def _cells(
    cast: list[CastMember],
    encounters: list[EncounterView],
    allotted: dict[int, int],
    spent: dict[int, int],
) -> list[SceneStones]:
    planned = dict(allotted)
    for encounter in encounters:
        if encounter.stones is not None:
            planned[encounter.character] = planned.get(encounter.character, 0) + encounter.stones
    return [
        SceneStones(m.character, m.name, m.cap, planned.get(m.character), spent.get(m.character, 0))
        for m in cast
    ]


def _played(encounters: list[EncounterView], *, fought: bool) -> bool:
    begun = fought or any(encounter.played for encounter in encounters)
    return begun and not any(encounter.owed for encounter in encounters)


def _woven(plan: StoryPlan, story: Story) -> dict[int | None, list[EncounterView]]:
    places = dict(story.encounters.values_list("pk", "place"))
    woven = defaultdict(list)
    for encounter in sorted(plan.encounters, key=lambda each: places.get(each.id, 0)):
        woven[encounter.scene].append(encounter)
    return woven


def _allotted(viewer: Membership, plan: StoryPlan) -> dict[int | None, dict[int, int]]:
    allotted: dict[int | None, dict[int, int]] = defaultdict(dict)
    rows = Allotment.objects.filter(scene__story=plan.id, character__in=plan.characters)
    for row in rows if viewer.is_gm else ():
        allotted[row.scene_id][row.character_id] = row.stones
    return allotted


def _spent(story: Story) -> tuple[dict[int | None, Counter[int]], set[tuple[int | None, int]]]:
    spent: dict[int | None, Counter[int]] = defaultdict(Counter)
    contests = Contest.objects.filter(conflict__story=story)
    sides = contests.values_list("conflict__scene", "character", "stones", "result")
    for scene, character, stones, _ in sides:
        spent[scene][character] += stones
    return spent, {(scene, who) for scene, who, _, result in sides if result != Result.VOID}
