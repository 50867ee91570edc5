"""The GM's pages of a story: its scenes and their draft, the stones, the forecast, and paper."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.commands import drafts
from campaigns.stories.queries.drafts import material
from campaigns.stories.queries.forecasts import story_forecast
from campaigns.stories.queries.ideas import ideas
from campaigns.stories.queries.planner import planner_of
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.stone_budget import budget_of, stone_budget
from campaigns.stories.views.tabs import story_page
from heartbreaker.rules.prep.forecast import USUAL_SHARE
from heartbreaker.web.posted import Posted


def story_scenes(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    order = running_order(viewer, story)
    context: dict[str, object] = {"order": order}
    if viewer.is_gm:
        context["ideas"], context["budget"] = ideas(viewer, story), budget_of(order)
        context["material"] = material(viewer, story, order)
    return story_page(request, viewer, story, "scenes", context)


def draft_story(posted: Posted, viewer: Membership, story: Story) -> str | None:
    drafts.draft_story(actor=viewer, story=story, scenes=posted.maybe_number("scenes"))
    return reverse("story_scenes", args=[story.pk]) if posted.flag("to_scenes") else None


def undo_draft(posted: Posted, viewer: Membership, story: Story) -> None:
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
    planner, budget = planner_of(viewer, story, order.plan), budget_of(order)
    loose = [encounter for encounter in order.plan.encounters if encounter.scene is None]
    context = {"story": story, "order": order, "planner": planner, "budget": budget, "loose": loose}
    return render(request, "stories/print.html", context)
