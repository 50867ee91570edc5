from dataclasses import dataclass, field

from api import routing
from campaigns.computer import queries
from campaigns.computer.commands import drafting, running, starting, telling
from campaigns.computer.queries import Answer
from campaigns.core.access import viewer_in
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.story import Story
from campaigns.stories.queries.plans import StoryPlan, plan_of
from heartbreaker.accounts.models import User
from heartbreaker.rules import notation
from heartbreaker.rules.computer_gm import Likelihood
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.prep.kinds import Danger


@dataclass(frozen=True)
class Question:
    question: str
    likelihood: Likelihood = Likelihood.EVEN


@dataclass(frozen=True)
class OfferedFrame:
    title: str
    premise: str


@dataclass(frozen=True)
class FirstStory:
    """`sheet` is one character, in the notation."""

    sheet: str
    title: str
    premise: str = ""
    danger: Danger = Danger.FAIR


@dataclass(frozen=True)
class FirstPlan(StoryPlan):
    """`warnings` say where the sheet's text was left out, or could have meant something else."""

    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class NextStory:
    title: str
    premise: str = ""
    danger: Danger = Danger.FAIR
    characters: list[int] = field(default_factory=list)


@routing.post("play/", status=201)
def begin_now(user: User, body: FirstStory) -> FirstPlan:
    """A new campaign, a character, and the first scene of a story with the computer as GM."""
    first, *others = notation.read(body.sheet)
    if others:
        raise Invalid("several_characters", "Send one character. Others can join.", field="sheet")
    story = starting.play_now(user=user, **{**vars(body), "sheet": first.sheet})
    plan = plan_of(viewer_in(user, story.campaign_id), story)
    return FirstPlan(**vars(plan), warnings=first.warnings)


@routing.post("campaigns/<int:pk>/play/", on=Campaign, status=201)
def begin_here(viewer: Membership, body: NextStory) -> StoryPlan:
    """Frames a story for the computer and calls for its first scene."""
    return plan_of(viewer, starting.begin(actor=viewer, **vars(body)))


@routing.get("campaigns/<int:pk>/frames/", on=Campaign)
def list_frames(viewer: Membership) -> list[OfferedFrame]:
    """Rolled afresh. Where the computer's last story is over, its sequel is the first."""
    return [OfferedFrame(*each) for each in queries.frames_on_offer(viewer, drafting.chance)]


@routing.post("stories/<int:pk>/next/", on=Story)
def call_next(viewer: Membership, story: Story) -> StoryPlan:
    """In a computer's story: starts it if need be, then opens the next scene, or ends it."""
    running.call_next(actor=viewer, story=story)
    return plan_of(viewer, story)


@routing.post("stories/<int:pk>/ask/", on=Story)
def ask_computer(viewer: Membership, story: Story, body: Question) -> Answer:
    """One die answers a yes-or-no question, in the feed."""
    return telling.ask(actor=viewer, story=story, **vars(body))


@routing.post("stories/<int:pk>/take-over/", on=Story)
def take_over(viewer: Membership, story: Story) -> StoryPlan:
    """The campaign's GM runs the rest, and is shown the plot and the scenes to come."""
    running.take_over(actor=viewer, story=story)
    return plan_of(viewer, story)
