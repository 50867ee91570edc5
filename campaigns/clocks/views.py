from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.clocks import commands
from campaigns.clocks.forms import ClockForm
from campaigns.clocks.queries import clocks, doom_of
from campaigns.core.access import require_gm, require_gm_of
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.clock import Clock
from campaigns.models.story import Story
from heartbreaker.web.posted import Posted


def campaign_clocks(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(request, "clocks/clocks.html", {"clocks": clocks(viewer), "form": ClockForm()})


def add_clock(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "add a clock")
    commands.add_clock(actor=viewer, **posted.valid(ClockForm))


def change_clock(posted: Posted, viewer: Membership, clock: Clock) -> None:
    commands.change_clock(actor=viewer, clock=clock, **_tapped(posted, clock))


def change_doom(posted: Posted, viewer: Membership, story: Story) -> None:
    require_gm_of(viewer, story, "tick the doom")
    commands.change_doom(actor=viewer, story=story, **_tapped(posted, doom_of(story)))


def remove_clock(posted: Posted, viewer: Membership, clock: Clock) -> None:
    commands.remove_clock(actor=viewer, clock=clock)


def _tapped(posted: Posted, clock: Clock) -> dict[str, Any]:
    """Two who tick at once agree. From further behind, a tick would turn the clock back."""
    if (filled := posted.maybe_number("filled")) not in (None, clock.filled):
        posted.require_shown(clock.filled)
    shown = posted.flag("shown") if posted.has("shown") else None
    return {"filled": filled, "shown": shown}
