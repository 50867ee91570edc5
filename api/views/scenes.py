from dataclasses import dataclass, field

from api import routing
from api.views.encounters import Revealing, edit_of
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.commands import removals, rolling, scenes
from campaigns.stories.queries.plans import EncounterView, encounter_view
from campaigns.stories.queries.removals import RemovedScene, removed_scenes
from campaigns.stories.queries.scenes import SceneView, running_order, scene_view


@dataclass(frozen=True)
class NewScene:
    title: str = ""
    notes: str = ""
    encounters: list[int] = field(default_factory=list)
    spot: str = ""
    foe: str = ""
    stakes: str = ""
    secrets: str = ""
    clue: str = ""
    loss: str = ""
    won: str = ""
    lost: str = ""


@dataclass(frozen=True)
class SceneWords:
    title: str | None = None
    notes: str | None = None
    spot: str | None = None
    foe: str | None = None
    stakes: str | None = None
    secrets: str | None = None
    clue: str | None = None
    loss: str | None = None
    won: str | None = None
    lost: str | None = None


@dataclass(frozen=True)
class SceneChanges(SceneWords):
    """`base` holds what the fields said when the edit began, so that another's edit is kept."""

    base: SceneWords | None = None
    settle: str = ""


@dataclass(frozen=True)
class Weaving:
    encounters: list[int]


@dataclass(frozen=True)
class SceneMove:
    number: int


@dataclass(frozen=True)
class PlannedStones:
    stones: int | None


@dataclass(frozen=True)
class ScenePlan:
    character: int
    stones: int | None
    base: PlannedStones | None = None
    settle: str = ""


@dataclass(frozen=True)
class Removal:
    event: int


@dataclass(frozen=True)
class Rolling:
    seed: int | None = None


@routing.get("stories/<int:pk>/scenes/", on=Story)
def list_scenes(viewer: Membership, story: Story) -> list[SceneView]:
    """In their running order. The table sees only those that are revealed."""
    return running_order(viewer, story).scenes


@routing.post("stories/<int:pk>/scenes/", on=Story, status=201)
def add_scene(viewer: Membership, story: Story, body: NewScene) -> SceneView:
    return scene_view(viewer, scenes.add_scene(actor=viewer, story=story, **vars(body)))


@routing.get("scenes/<int:pk>/", on=Scene)
def get_scene(viewer: Membership, scene: Scene) -> SceneView:
    return scene_view(viewer, scene)


@routing.patch("scenes/<int:pk>/", on=Scene)
def edit_scene(viewer: Membership, scene: Scene, body: SceneChanges) -> SceneView:
    scenes.edit_scene(actor=viewer, scene=scene, **edit_of(body))
    return scene_view(viewer, scene)


@routing.delete("scenes/<int:pk>/", on=Scene)
def remove_scene(viewer: Membership, scene: Scene) -> None:
    """Its encounters keep their prep."""
    scenes.remove_scene(actor=viewer, scene=scene)


@routing.get("stories/<int:pk>/removed-scenes/", on=Story)
def list_removed_scenes(viewer: Membership, story: Story) -> list[RemovedScene]:
    """The latest twenty."""
    return removed_scenes(viewer, story)


@routing.post("stories/<int:pk>/restore-scene/", on=Story, status=201)
def restore_scene(viewer: Membership, story: Story, body: Removal) -> SceneView:
    """It comes back hidden, under a new id."""
    return scene_view(viewer, removals.restore_scene(actor=viewer, story=story, event=body.event))


@routing.post("scenes/<int:pk>/weave/", on=Scene)
def weave_scene(viewer: Membership, scene: Scene, body: Weaving) -> SceneView:
    """Moves encounters into it, from wherever they were."""
    scenes.weave(actor=viewer, scene=scene, encounters=body.encounters)
    return scene_view(viewer, scene)


@routing.post("encounters/<int:pk>/unweave/", on=Encounter)
def unweave_encounter(viewer: Membership, encounter: Encounter) -> EncounterView:
    scenes.unweave(actor=viewer, encounter=encounter)
    return encounter_view(viewer, encounter)


@routing.post("scenes/<int:pk>/move/", on=Scene)
def move_scene(viewer: Membership, scene: Scene, body: SceneMove) -> SceneView:
    scenes.move_scene(actor=viewer, scene=scene, number=body.number)
    return scene_view(viewer, scene)


@routing.post("scenes/<int:pk>/stones/", on=Scene)
def plan_scene_stones(viewer: Membership, scene: Scene, body: ScenePlan) -> SceneView:
    """They are shared among that character's encounters in the scene. Null clears them."""
    stones = {body.character: body.stones}
    seen = {"stones": {body.character: body.base.stones}} if body.base else None
    scenes.plan_stones(actor=viewer, scene=scene, stones=stones, seen=seen, settle=body.settle)
    return scene_view(viewer, scene)


@routing.post("scenes/<int:pk>/reveal/", on=Scene)
def reveal_scene(viewer: Membership, scene: Scene, body: Revealing) -> SceneView:
    """Shows the table its title, notes, spot, foe and stakes, or hides them again."""
    scenes.reveal_scene(actor=viewer, scene=scene, revealed=body.revealed)
    return scene_view(viewer, scene)


@routing.post("scenes/<int:pk>/roll/", on=Scene)
def roll_scene(viewer: Membership, scene: Scene, body: Rolling) -> SceneView:
    """Another trouble, with the same cast, stones and clue. What the GM typed stays."""
    rolling.roll_scene(actor=viewer, scene=scene, seed=body.seed)
    return scene_view(viewer, scene)


@routing.post("encounters/<int:pk>/roll/", on=Encounter)
def roll_angle(viewer: Membership, encounter: Encounter, body: Rolling) -> EncounterView:
    """Another angle on its scene's trouble."""
    rolling.roll_angle(actor=viewer, encounter=encounter, seed=body.seed)
    encounter.refresh_from_db()
    return encounter_view(viewer, encounter)
