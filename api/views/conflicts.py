from dataclasses import dataclass, field
from functools import partial

from api import routing
from api.routing.paging import Page, Paging
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Story
from campaigns.table.commands import casting, drawing, opening, resolving, scenes
from campaigns.table.commands.opening import Opposition
from campaigns.table.queries import conflicts
from campaigns.table.queries.conflicts import ShownConflict
from heartbreaker.rules.ratings import Token


@routing.get("stories/<int:pk>/conflicts/", on=Story)
def list_conflicts(viewer: Membership, story: Story, query: Paging) -> Page[ShownConflict]:
    """Oldest first."""
    return Page.fetch(partial(conflicts.in_story, viewer, story), query)


@routing.get("conflicts/<int:pk>/", on=Conflict)
def get_conflict(viewer: Membership, conflict: Conflict) -> ShownConflict:
    return conflicts.conflict(viewer, conflict)


@dataclass(frozen=True)
class OpenConflict:
    against: list[Opposition]
    encounters: list[int] = field(default_factory=list)
    scene: int | None = None
    title: str = ""
    stakes: str = ""
    foe: str = ""


@routing.post("stories/<int:pk>/conflicts/", on=Story, status=201)
def open_conflict(viewer: Membership, story: Story, body: OpenConflict) -> ShownConflict:
    """For the GM. It opens a session and seats the characters if need be."""
    return conflicts.conflict(
        viewer, opening.open_conflict(actor=viewer, story=story, **vars(body))
    )


@dataclass(frozen=True)
class PlayScene:
    scene: int | None = None
    against: list[Opposition] | None = None
    title: str = ""
    foe: str = ""
    stakes: str = ""


@dataclass(frozen=True)
class ScenePlayed:
    """`conflict` is null for a scene that opposes nobody."""

    conflict: ShownConflict | None


@routing.post("stories/<int:pk>/play-scene/", on=Story)
def play_scene(viewer: Membership, story: Story, body: PlayScene) -> ScenePlayed:
    """For the GM: reveals a `scene`, by default the next, and opens its conflict. What is left
    out is taken from the plan. When dice are typed in, `against` must give their faces.
    A `title`, `foe` or `stakes` replaces the scene's own if that is still secret."""
    opened = scenes.play_scene(actor=viewer, story=story, **vars(body))
    return ScenePlayed(conflicts.conflict(viewer, opened) if opened else None)


@routing.post("conflicts/<int:pk>/spend/", on=Conflict)
def spend_stones(viewer: Membership, conflict: Conflict, body: Opposition) -> ShownConflict:
    """For the GM: more stones against one character, within the cap and the pool."""
    opening.spend_stones(actor=viewer, conflict=conflict, against=body)
    return conflicts.conflict(viewer, conflict)


@dataclass(frozen=True)
class DrawOnTrait:
    character: int
    trait: int
    die: int | None = None
    why: str = ""


@routing.post("conflicts/<int:pk>/draw/", on=Conflict)
def draw_on_trait(viewer: Membership, conflict: Conflict, body: DrawOnTrait) -> ShownConflict:
    """Checks one box and rolls one die. `die` is its face, when dice are typed in."""
    drawing.draw(actor=viewer, conflict=conflict, **vars(body))
    return conflicts.conflict(viewer, conflict)


@dataclass(frozen=True)
class ExplainDraw:
    character: int
    why: str
    die: int | None = None


@routing.post("conflicts/<int:pk>/explain/", on=Conflict)
def explain_draw(viewer: Membership, conflict: Conflict, body: ExplainDraw) -> ShownConflict:
    """Says `why` a trait applied, after the draw. `die` is the `id` of one of the character's
    `dice`, and by default the latest."""
    drawing.explain_draw(actor=viewer, conflict=conflict, **vars(body))
    return conflicts.conflict(viewer, conflict)


@dataclass(frozen=True)
class CastFromHand:
    character: int
    target: int
    kind: Token
    replace: int | None = None
    die: int | None = None


@routing.post("conflicts/<int:pk>/cast/", on=Conflict)
def cast_from_hand(viewer: Membership, conflict: Conflict, body: CastFromHand) -> ShownConflict:
    """`character` casts on `target`. A Law or Chaos die needs `replace`: the `id` of a die among
    the target's `dice` or `opposition`. `die` is the Chaos die's face, when dice are typed in."""
    casting.cast(actor=viewer, conflict=conflict, **vars(body))
    return conflicts.conflict(viewer, conflict)


@dataclass(frozen=True)
class TakeStand:
    character: int
    cost: int | None = None


@routing.post("conflicts/<int:pk>/stand/", on=Conflict)
def take_stand(viewer: Membership, conflict: Conflict, body: TakeStand) -> ShownConflict:
    """Given the `cost` that the player saw, it is refused if the cost has risen since."""
    drawing.stand(actor=viewer, conflict=conflict, **vars(body))
    return conflicts.conflict(viewer, conflict)


@dataclass(frozen=True)
class ResolveConflict:
    character: int | None = None
    spare: int = 0
    narration: str = ""


@routing.post("conflicts/<int:pk>/resolve/", on=Conflict)
def resolve_conflict(
    viewer: Membership, conflict: Conflict, body: ResolveConflict
) -> ShownConflict:
    """For the GM: one `character`, who may be spared some Life, or else all who stand.
    `narration` tells the chronicle what happened."""
    resolving.resolve(actor=viewer, conflict=conflict, **vars(body))
    return conflicts.conflict(viewer, conflict)


@routing.post("conflicts/<int:pk>/void/", on=Conflict)
def void_conflict(viewer: Membership, conflict: Conflict) -> ShownConflict:
    """For the GM. What is unresolved costs no Life, and what was spent stays spent."""
    resolving.void_conflict(actor=viewer, conflict=conflict)
    return conflicts.conflict(viewer, conflict)
