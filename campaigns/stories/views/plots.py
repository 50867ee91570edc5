"""What the plot's form posts to, and names for people met on the spot."""

import json
from random import Random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.access import require_gm
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.story import Story
from campaigns.stories.commands import plots
from campaigns.stories.forms import PlotForm
from campaigns.stories.queries.plots import plot_of, steps_shown
from campaigns.stories.queries.scenes import revealed_with, running_order
from campaigns.stories.views.changes import posted_changes
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.prep.plots import DOOM
from heartbreaker.rules.prep.scripts import stranger
from heartbreaker.seed_data.stories import storybook
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted, fingerprint

STRANGERS = 4


def edit_plot(posted: Posted, viewer: Membership, story: Story) -> HttpResponse:
    """Its other buttons save what was typed, then `roll` a part or `enter` it in the journal."""
    require_gm(viewer, "see the plot")
    typed, entered = posted_changes(posted, PlotForm), posted.text("enter")
    shown = steps_shown(story)
    if typed.keys() & DOOM[posted.number("was_steps_shown", shown) : shown]:
        detail = "That was not saved: the table has been shown that step since you began."
        raise Refusal("out_of_date", detail)
    if entered in plots.ENTRIES and entered not in typed:
        posted.require_shown_in_fields(**{entered: getattr(plot_of(viewer, story)[0], entered)})
    reply = replies.acted(posted.request)
    if typed:
        # A Reveal that waits for this save may show the GM's own words, but no unseen suggestion.
        own_words = all(typed.values()) and not typed.keys() & {"kind", "terrain"}
        before = _scenes_as_shown(viewer, story) if own_words else {}
        seen, settle = posted.seen(), posted.text("settle")
        plots.edit_plot(actor=viewer, story=story, seen=seen, settle=settle, **typed)
        if own_words:
            after = _scenes_as_shown(viewer, story)
            changed = {was: after[pk] for pk, was in before.items() if after.get(pk, was) != was}
            reply["Heartbreaker-Reworded"] = json.dumps(changed)
    if (part := posted.text("roll")) and plots.roll_plot(
        actor=viewer, story=story, part=None if part == "all" else part
    ):
        messages.info(posted.request, "What it said before is kept in the log, for the GM alone.")
    if entered:
        plots.enter_in_journal(actor=viewer, story=story, part=entered)
    return reply


def _scenes_as_shown(viewer: Membership, story: Story) -> dict[int, str]:
    scenes = running_order(viewer, story).scenes
    return {scene.id: fingerprint(*revealed_with(scene)) for scene in scenes}


def strangers(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """The address holds a `seed`, so that the names stay while the dialog follows the game."""
    require_gm(viewer, "name a stranger")
    seed = Posted(request).number("seed", campaign.seq)
    chance = Random(f"{campaign.pk} {seed}")
    met = [stranger(storybook(), chance) for _ in range(STRANGERS)]
    return render(
        request, "stories/strangers.html", {"strangers": met, "next": chance.randrange(10**9)}
    )
