from dataclasses import dataclass, field
from decimal import Decimal

from api import routing
from api.routing.paging import between
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.commands import drafts
from campaigns.stories.queries.forecasts import StoryForecast, story_forecast
from campaigns.stories.queries.pace import StoryLength, story_length
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.stone_budget import StoneBudget, stone_budget
from heartbreaker.rules.prep.forecast import USUAL_SHARE
from heartbreaker.rules.prep.kinds import Danger


@dataclass(frozen=True)
class DraftWanted:
    """`scenes` counts the GM's own too. The same `seed` gives the same draft.

    `danger` bounds the chance that anyone dies. Without it the whole pool is used.
    """

    scenes: int | None = None
    seed: int | None = None
    danger: Danger | None = None


@dataclass(frozen=True)
class ShareOfBoxes:
    share: float = field(default=float(USUAL_SHARE), metadata=between(0, 1))


@routing.post("stories/<int:pk>/draft/", on=Story)
def draft_story(viewer: Membership, story: Story, body: DraftWanted) -> StoneBudget:
    """Writes scenes from the plot, with their stones, leaving alone what the GM has written."""
    drafts.draft_story(actor=viewer, story=story, **vars(body))
    return stone_budget(viewer, story)


@routing.post("stories/<int:pk>/draft/undo/", on=Story)
def undo_draft(viewer: Membership, story: Story) -> StoneBudget:
    """Goes back to the draft before, and from that to none."""
    drafts.undo_draft(actor=viewer, story=story)
    return stone_budget(viewer, story)


@routing.get("stories/<int:pk>/budget/", on=Story)
def get_stone_budget(viewer: Membership, story: Story) -> StoneBudget:
    """For the GM: stones planned and spent, by scene and character."""
    return stone_budget(viewer, story)


@routing.get("stories/<int:pk>/forecast/", on=Story)
def get_forecast(viewer: Membership, story: Story, query: ShareOfBoxes) -> StoryForecast:
    """For the GM: each character's exact chances, if `share` of their unchecked boxes apply."""
    return story_forecast(viewer, story, Decimal(str(query.share)))


@routing.get("stories/<int:pk>/length/", on=Story)
def get_story_length(viewer: Membership, story: Story) -> StoryLength:
    """For the GM: how long the scenes still to play will take, and where evenings will break."""
    return story_length(viewer, running_order(viewer, story))
