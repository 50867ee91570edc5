from dataclasses import dataclass
from random import Random

from api import routing
from api.views.encounters import edit_of
from campaigns.core.access import require_gm
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry
from campaigns.models.story import Story
from campaigns.stories.commands import plots
from campaigns.stories.queries.appearances import Appearance, appearances
from campaigns.stories.queries.plots import PlotView, plot_view
from heartbreaker.rules.prep.scripts import stranger
from heartbreaker.seed_data.stories import storybook


@dataclass(frozen=True)
class PlotWords:
    kind: str | None = None
    terrain: str | None = None
    place: str | None = None
    villain: str | None = None
    servants: str | None = None
    prize: str | None = None
    aim: str | None = None
    secret: str | None = None
    doom_1: str | None = None
    doom_2: str | None = None
    doom_3: str | None = None
    notes: str | None = None


@dataclass(frozen=True)
class PlotChanges(PlotWords):
    """`kind` is delve, journey, hunt, intrigue, siege or heist."""

    base: PlotWords | None = None
    settle: str = ""


@dataclass(frozen=True)
class PlotRoll:
    """`part` is kind, terrain, place, villain, servants, prize, aim, secret or doom."""

    part: str | None = None
    seed: int | None = None


@dataclass(frozen=True)
class PlotEntry:
    """`part` is villain or place."""

    part: str


@dataclass(frozen=True)
class Stranger:
    name: str
    manner: str


@routing.get("stories/<int:pk>/plot/", on=Story)
def get_plot(viewer: Membership, story: Story) -> PlotView:
    """For the GM. Before any edit or draft, it is the suggested one."""
    return plot_view(viewer, story)


@routing.patch("stories/<int:pk>/plot/", on=Story)
def edit_plot(viewer: Membership, story: Story, body: PlotChanges) -> PlotView:
    """Drafted text that the GM has not touched follows. An empty part is suggested again."""
    plots.edit_plot(actor=viewer, story=story, **edit_of(body))
    return plot_view(viewer, story)


@routing.post("stories/<int:pk>/plot/roll/", on=Story)
def roll_plot(viewer: Membership, story: Story, body: PlotRoll) -> PlotView:
    """Rolls one part again, or without `part` all that the GM has not typed."""
    plots.roll_plot(actor=viewer, story=story, **vars(body))
    return plot_view(viewer, story)


@routing.post("stories/<int:pk>/plot/entry/", on=Story)
def enter_in_journal(viewer: Membership, story: Story, body: PlotEntry) -> PlotView:
    """Makes the villain or the place a journal entry, for the GM's eyes, unless it is one."""
    plots.enter_in_journal(actor=viewer, story=story, part=body.part)
    return plot_view(viewer, story)


@routing.get("entries/<int:pk>/appearances/", on=Entry)
def list_appearances(viewer: Membership, entry: Entry) -> list[Appearance]:
    """The scenes that mention it, and for the GM the plots whose villain or place it is."""
    return appearances(viewer, entry)


@routing.get("campaigns/<int:pk>/stranger/", on=Campaign)
def get_stranger(viewer: Membership) -> Stranger:
    """For the GM: a name for someone met on the spot, and one thing to play."""
    require_gm(viewer, "name a stranger")
    return Stranger(*stranger(storybook(), Random()))
