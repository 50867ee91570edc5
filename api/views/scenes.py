from dataclasses import dataclass, field

from api import routing
from api.views.encounters import Revealing
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.commands import scenes
from campaigns.stories.queries.plans import EncounterView, encounter_view
from campaigns.stories.queries.scenes import SceneView, running_order, scene_view


@dataclass(frozen=True)
class NewScene:
    title: str = ""
    notes: str = ""
    encounters: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class SceneChanges:
    title: str | None = None
    notes: str | None = None


@dataclass(frozen=True)
class Weaving:
    encounters: list[int]


@dataclass(frozen=True)
class SceneMove:
    number: int


@dataclass(frozen=True)
class ScenePlan:
    character: int
    stones: int | None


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
    scenes.edit_scene(actor=viewer, scene=scene, **vars(body))
    return scene_view(viewer, scene)


@routing.delete("scenes/<int:pk>/", on=Scene)
def remove_scene(viewer: Membership, scene: Scene) -> None:
    """Its encounters keep their prep."""
    scenes.remove_scene(actor=viewer, scene=scene)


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
    scenes.plan_stones(actor=viewer, scene=scene, stones={body.character: body.stones})
    return scene_view(viewer, scene)


@routing.post("scenes/<int:pk>/reveal/", on=Scene)
def reveal_scene(viewer: Membership, scene: Scene, body: Revealing) -> SceneView:
    """Shows the table its title and notes, or hides them again."""
    scenes.reveal_scene(actor=viewer, scene=scene, revealed=body.revealed)
    return scene_view(viewer, scene)
