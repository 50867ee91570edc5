"""A story's page, which for the GM is the workbench, with the stones, the forecast and paper."""

from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.commands import drafts
from campaigns.stories.forms import DraftForm, PlotForm
from campaigns.stories.queries.drafts import material
from campaigns.stories.queries.forecasts import sheets_at_risk, story_forecast
from campaigns.stories.queries.planner import planner_of
from campaigns.stories.queries.removals import removed_scenes
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.state import may_frame
from campaigns.stories.queries.stone_budget import stone_budget
from campaigns.stories.queries.workbench import open_scene, workbench
from campaigns.stories.views.tabs import story_page
from campaigns.table.queries.sessions import open_evening
from heartbreaker.rules.prep.forecast import USUAL_SHARE
from heartbreaker.web.posted import Posted


def show_story(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    viewer = viewer.as_player() if story.by_computer and not story.ended_at else viewer
    order = running_order(viewer, story)
    context: dict[str, Any] = {
        "order": order,
        "scene": open_scene(order, *map(Posted(request).maybe_number, ("scene", "encounter"))),
        "planner": planner_of(viewer, story, order.plan),
        "may_frame": may_frame(viewer, story),
    }
    if viewer.is_gm:
        context["bench"] = workbench(viewer, story, order)
        context["removed"] = removed_scenes(viewer, story)
        context["evening"] = open_evening(viewer) if story.ended_at else None
        context |= {"plot_form": PlotForm(), "draft_form": DraftForm()}
    return story_page(request, viewer, story, "workbench", context)


def story_scenes(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    return show_story(request, viewer, story)


def draft_story(posted: Posted, viewer: Membership, story: Story) -> str | None:
    require_gm(viewer, "draft a story")
    posted.require_shown(material(viewer, story, running_order(viewer, story)).has_draft)
    drafts.draft_story(actor=viewer, story=story, **posted.valid(DraftForm))
    return reverse("story_scenes", args=[story.pk]) if posted.flag("to_scenes") else None


def undo_draft(posted: Posted, viewer: Membership, story: Story) -> None:
    posted.require_shown(material(viewer, story, running_order(viewer, story)).draft)
    drafts.undo_draft(actor=viewer, story=story)


def story_stones(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    if viewer.is_stand_in:
        return redirect("story", story.pk)
    return story_page(request, viewer, story, "stones", {"budget": stone_budget(viewer, story)})


def show_forecast(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    if viewer.is_stand_in:
        return redirect("story", story.pk)
    percent = Posted(request).number("percent", int(USUAL_SHARE * 100))
    context = {
        "forecast": story_forecast(viewer, story, Decimal(percent) / 100),
        "percent": percent,
    }
    return story_page(request, viewer, story, "forecast", context)


def print_story(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    require_gm(viewer, "print the story’s plan")
    order = running_order(viewer, story)
    context = {
        "story": story,
        "order": order,
        "bench": workbench(viewer, story, order),
        "loose": [encounter for encounter in order.plan.encounters if encounter.scene is None],
        "sheets": sheets_at_risk(story).values(),
    }
    return render(request, "stories/print.html", context)
