"""What the GM's workbench shows beside the running order."""

from dataclasses import dataclass

from campaigns.models.campaign import Membership
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.queries.drafts import Material, material
from campaigns.stories.queries.forecasts import forecast_of
from campaigns.stories.queries.pace import StoryLength, story_length
from campaigns.stories.queries.plans import EncounterView
from campaigns.stories.queries.plots import PlotView, plot_view, steps_shown
from campaigns.stories.queries.scenes import RunningOrder, SceneView
from campaigns.stories.queries.stone_budget import StoneBudget, budget_of
from heartbreaker.rules.errors import TooLarge
from heartbreaker.rules.prep.forecast import USUAL_SHARE
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.seed_data.stories import storybook


@dataclass(frozen=True)
class DangerChoice:
    """What a draft at this danger would plan, and the chance that anyone would die of it."""

    danger: Danger
    stones: int
    risk: float


@dataclass(frozen=True)
class Workbench:
    """`risk` is None if there are too many dice to forecast. `rollable` holds ids of scenes."""

    plot: PlotView
    steps_shown: int
    budget: StoneBudget
    risk: float | None
    length: StoryLength
    material: Material
    dangers: list[DangerChoice]
    danger: str
    rollable: set[int]
    rollable_angles: set[int]


@dataclass(frozen=True)
class Part:
    """One character's part in a scene. `stones` are null for the table, or if none are planned."""

    name: str
    stones: int | None
    over_cap: bool
    encounters: list[EncounterView]


def workbench(viewer: Membership, story: Story, order: RunningOrder) -> Workbench:
    at_hand, templates = material(viewer, story, order), storybook().scenes
    drafted = story.scenes.filter(prompt__in=list(templates))
    ours = story.encounters.filter(scene__in=drafted, drafted_text=True, played=False)
    try:
        risk = forecast_of(story, order, USUAL_SHARE).any_death
    except TooLarge:
        risk = None
    can_draft = at_hand.free and not story.ended_at
    return Workbench(
        plot=plot_view(viewer, story),
        steps_shown=steps_shown(story),
        budget=budget_of(order),
        risk=risk,
        length=story_length(viewer, order),
        material=at_hand,
        dangers=[_choice(at_hand, danger) for danger in Danger if can_draft],
        danger=Plot.objects.filter(story=story).values_list("danger", flat=True).first()
        or Danger.FAIR,
        rollable=set(drafted.filter(revealed=False, conflicts=None).values_list("pk", flat=True)),
        rollable_angles=set(ours.values_list("pk", flat=True)),
    )


def open_scene(order: RunningOrder, wanted: int | None, encounter: int | None) -> SceneView | None:
    """The one that is wanted or holds the encounter, or else the next to play, or else the last."""
    wanted = next((each.scene for each in order.plan.encounters if each.id == encounter), wanted)
    chosen = [scene for scene in order.scenes if scene.id == wanted]
    unplayed = [scene for scene in order.scenes if not scene.played]
    return next(iter(chosen + unplayed + order.scenes[-1:]), None)


def parts_in(scene: SceneView) -> list[Part]:
    cells = {cell.character: cell for cell in scene.stones}
    names = {each.character: each.character_name for each in scene.encounters}
    names |= {key: cell.name for key, cell in cells.items() if cell.planned}
    return [
        Part(
            name,
            cells[key].planned if key in cells else None,
            key in cells and cells[key].over_cap,
            [each for each in scene.encounters if each.character == key],
        )
        for key, name in names.items()
    ]


def _choice(at_hand: Material, danger: Danger) -> DangerChoice:
    brief = at_hand.brief(danger)
    return DangerChoice(danger, sum(brief.usual_budgets.values()), brief.risk)
