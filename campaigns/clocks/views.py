from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.clocks import commands
from campaigns.clocks.forms import ClockForm
from campaigns.clocks.queries import clocks, doom_of, face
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
    commands.change_clock(actor=viewer, clock=clock, **_tapped(posted, viewer, clock))


def change_doom(posted: Posted, viewer: Membership, story: Story) -> None:
    require_gm_of(viewer, story, "tick the doom")
    commands.change_doom(actor=viewer, story=story, **_tapped(posted, viewer, doom_of(story)))


def remove_clock(posted: Posted, viewer: Membership, clock: Clock) -> None:
    commands.remove_clock(actor=viewer, clock=clock)


def _tapped(posted: Posted, viewer: Membership, clock: Clock) -> dict[str, Any]:
    """Two who tap alike agree, and hiding is always safe. All else may tell the table something."""
    filled = posted.maybe_number("filled")
    shown = posted.flag("shown") if posted.has("shown") else None
    if filled not in (None, clock.filled) or (shown and not clock.shown):
        posted.require_shown(face(viewer, clock))
    return {"filled": filled, "shown": shown}
