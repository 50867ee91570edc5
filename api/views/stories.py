from dataclasses import dataclass, field
from typing import Literal

from api import routing
from api.routing.paging import Page, Paging
from api.views.encounters import edit_of
from campaigns.computer.commands.running import frame_for_computer
from campaigns.core import access
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.commands import casts, endings, stories
from campaigns.stories.queries import plans
from campaigns.stories.queries.endings import Ending, ending
from campaigns.stories.queries.plans import StoryPlan, plan_of
from characters.models import Character
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.prep.kinds import Danger


@dataclass(frozen=True)
class StoryFrame:
    title: str
    setting: str = ""
    premise: str = ""
    characters: list[int] = field(default_factory=list)
    gm: Story.Gm = Story.Gm.PERSON
    danger: Danger | None = None


@dataclass(frozen=True)
class StoryWords:
    title: str | None = None
    setting: str | None = None
    premise: str | None = None
    characters: list[int] | None = None


@dataclass(frozen=True)
class StoryChanges(StoryWords):
    base: StoryWords | None = None
    settle: str = ""


@dataclass(frozen=True)
class CastChange:
    character: int


@dataclass(frozen=True)
class EndStory:
    confirm_unplayed: bool = False
    leave_out: list[int] = field(default_factory=list)
    narration: str = ""
    fate: Literal["defeated", "escaped"] | None = None
    villain: str = ""


@routing.get("campaigns/<int:pk>/stories/", on=Campaign)
def list_stories(viewer: Membership, query: Paging) -> Page[StoryPlan]:
    page = Page.cut(list(plans.stories(viewer)), query)
    return Page(plans.plans_of(viewer, page.results), page.further)


@routing.post("campaigns/<int:pk>/stories/", on=Campaign, status=201)
def frame_story(viewer: Membership, body: StoryFrame) -> StoryPlan:
    """A player or the GM frames a draft, whose plan follows the sheets until it starts.

    With the computer as its `gm`, it has a `danger`, which is fair unless given.
    """
    frame = {name: value for name, value in vars(body).items() if name not in ("gm", "danger")}
    if body.gm == Story.Gm.COMPUTER:
        danger = body.danger or Danger.FAIR
        return plan_of(viewer, frame_for_computer(actor=viewer, danger=danger, **frame))
    if body.danger:
        detail = "Only a computer’s story is framed with a danger. A GM gives one to `draft/`."
        raise Invalid("malformed", detail, field="danger")
    return plan_of(viewer, stories.frame_story(actor=viewer, **frame))


@routing.get("stories/<int:pk>/", on=Story)
def get_story(viewer: Membership, story: Story) -> StoryPlan:
    return plan_of(viewer, story)


@routing.patch("stories/<int:pk>/", on=Story)
def reframe_story(viewer: Membership, story: Story, body: StoryChanges) -> StoryPlan:
    """`characters` replaces the cast of a draft."""
    stories.reframe_story(actor=viewer, story=story, **edit_of(body))
    return plan_of(viewer, story)


@routing.post("stories/<int:pk>/start/", on=Story)
def start_story(viewer: Membership, story: Story) -> StoryPlan:
    """Fixes the encounters, the pool and the options."""
    stories.start_story(actor=viewer, story=story)
    return plan_of(viewer, story)


@routing.post("stories/<int:pk>/join/", on=Story)
def join_story(viewer: Membership, story: Story, body: CastChange) -> StoryPlan:
    """Adds a character to a draft, or a latecomer to a running story."""
    character = access.get(viewer, Character, body.character)
    casts.join_story(actor=viewer, story=story, character=character)
    return plan_of(viewer, story)


@routing.post("stories/<int:pk>/sit-out/", on=Story)
def sit_out_of_story(viewer: Membership, story: Story, body: CastChange) -> StoryPlan:
    """Their unplayed encounters become optional. The pool stays."""
    character = access.get(viewer, Character, body.character)
    casts.sit_out(actor=viewer, story=story, character=character)
    return plan_of(viewer, story)


@routing.post("stories/<int:pk>/return/", on=Story)
def return_to_story(viewer: Membership, story: Story, body: CastChange) -> StoryPlan:
    character = access.get(viewer, Character, body.character)
    casts.return_to_story(actor=viewer, story=story, character=character)
    return plan_of(viewer, story)


@routing.get("stories/<int:pk>/end/", on=Story)
def preview_ending(viewer: Membership, story: Story) -> Ending:
    """For the GM: who would be paid what, and which required encounters are unplayed."""
    return ending(viewer, story)


@routing.post("stories/<int:pk>/end/", on=Story)
def end_story(viewer: Membership, story: Story, body: EndStory) -> StoryPlan:
    """Refreshes the living, and pays all of them but those in `leave_out`. With a `fate`,
    the chronicle names the villain: `villain`, or else the one that the preview gives."""
    told = vars(body) | {"fate": Plot.Fate(body.fate or "")}
    endings.end_story(actor=viewer, story=story, **told)
    return plan_of(viewer, story)


@routing.post("stories/<int:pk>/abandon/", on=Story)
def abandon_story(viewer: Membership, story: Story) -> StoryPlan:
    """Voids its open conflicts and refreshes the living. Nobody is paid."""
    endings.abandon_story(actor=viewer, story=story)
    return plan_of(viewer, story)
