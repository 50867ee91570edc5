from dataclasses import dataclass

from api import routing
from api.views.encounters import edit_of
from campaigns.clocks import commands
from campaigns.clocks.queries import ClockFace, clocks, doom_for, face
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.clock import Clock
from campaigns.models.story import Story


@routing.get("campaigns/<int:pk>/clocks/", on=Campaign)
def list_clocks(viewer: Membership) -> list[ClockFace]:
    """The doom of each running story, and then the other clocks. Players get those `shown`."""
    return clocks(viewer)


@dataclass(frozen=True)
class NewClock:
    name: str
    size: int = 4
    shown: bool = False


@routing.post("campaigns/<int:pk>/clocks/", on=Campaign, status=201)
def add_clock(viewer: Membership, body: NewClock) -> ClockFace:
    return face(viewer, commands.add_clock(actor=viewer, **vars(body)))


@dataclass(frozen=True)
class DoomChanges:
    filled: int | None = None
    shown: bool | None = None


@dataclass(frozen=True)
class ClockWords:
    name: str | None = None


@dataclass(frozen=True)
class ClockChanges(DoomChanges):
    """`base` is the name as it was read."""

    name: str | None = None
    base: ClockWords | None = None
    settle: str = ""


@routing.patch("clocks/<int:pk>/", on=Clock)
def change_clock(viewer: Membership, clock: Clock, body: ClockChanges) -> ClockFace:
    commands.change_clock(actor=viewer, clock=clock, **edit_of(body))
    return face(viewer, clock)


@routing.delete("clocks/<int:pk>/", on=Clock)
def remove_clock(viewer: Membership, clock: Clock) -> None:
    commands.remove_clock(actor=viewer, clock=clock)


@routing.patch("stories/<int:pk>/doom/", on=Story)
def change_doom(viewer: Membership, story: Story, body: DoomChanges) -> ClockFace:
    """Sets how many of its three steps have come, and whether the table sees it."""
    commands.change_doom(actor=viewer, story=story, **vars(body))
    return doom_for(viewer, story)
