"""The clocks that a viewer may see. A player learns a step of the doom only once it has come."""

from dataclasses import dataclass

from campaigns.models.campaign import Membership
from campaigns.models.clock import Clock
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from heartbreaker import sql
from heartbreaker.rules.errors import Missing

DOOM_STEPS = 3


@dataclass(frozen=True)
class ClockFace:
    """A doom has a `story` and goes by that, not by an `id`. `omens` are its steps, in order."""

    id: int | None
    story: int | None
    name: str
    size: int
    filled: int
    shown: bool
    omens: list[str]

    @property
    def omen(self) -> str:
        """The step that has just come."""
        return "".join(self.omens[self.filled - 1 : self.filled]) if self.filled else ""


def clocks(viewer: Membership) -> list[ClockFace]:
    """The doom of each running story that has a plot, and then the others."""
    where = "campaign_id = %s AND status = %s ORDER BY id"
    running = sql.every(Story, where, viewer.campaign_id, Story.Status.RUNNING)
    plots = sql.children(Plot, "story_id", running)
    stored = sql.children(Clock, "story_id", running)
    dooms = []
    for story in running:
        for plot in plots[story.pk]:
            story.plot = plot
        if stored[story.pk] or plots[story.pk]:
            story.doom = stored[story.pk][0] if stored[story.pk] else _unticked(story)
            dooms.append(story.doom)
    others = sql.every(
        Clock, "campaign_id = %s AND story_id IS NULL ORDER BY id", viewer.campaign_id
    )
    return [face(viewer, clock) for clock in (*dooms, *others) if clock.visible_to(viewer)]


def doom_for(viewer: Membership, story: Story) -> ClockFace:
    if not (clock := doom_of(story)).visible_to(viewer):
        raise Missing
    return face(viewer, clock)


def doom_of(story: Story) -> Clock:
    """It is not stored until it is first ticked or shown."""
    stored: Clock | None = getattr(story, "doom", None)
    return stored or _unticked(story)


def _unticked(story: Story) -> Clock:
    return Clock(campaign_id=story.campaign_id, story=story, name="Doom", size=DOOM_STEPS)


def omens_of(clock: Clock) -> list[str]:
    plot: Plot | None = getattr(clock.story, "plot", None)
    return plot.doom if plot else []


def face(viewer: Membership, clock: Clock) -> ClockFace:
    omens = omens_of(clock)
    return ClockFace(
        id=None if clock.story_id else clock.pk,
        story=clock.story_id,
        name=clock.name,
        size=clock.size,
        filled=clock.filled,
        shown=clock.shown,
        omens=omens if viewer.is_gm else omens[: clock.filled],
    )
