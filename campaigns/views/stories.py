"""The list of stories, a story's frame and plan, and its start and end."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.commands.story import casts, endings, stories
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.story import Story
from campaigns.queries import access
from campaigns.queries.story import plans
from campaigns.queries.story.endings import ending
from campaigns.queries.story.ideas import ideas
from campaigns.queries.story.planner import candidates, planner_of
from campaigns.queries.story.scenes import running_order
from campaigns.queries.story.state import may_frame, require_framer
from campaigns.queries.table.sessions import open_evening
from campaigns.views.story_tabs import story_page
from campaigns.web import routes
from campaigns.web.posted import Posted
from characters.models import Character

FRAME = ("title", "setting", "premise")


@routes.page("campaigns/<int:pk>/stories/", on=Campaign, name="stories")
def list_stories(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    shelves: dict[str, list[Story]] = {"running": [], "draft": [], "past": []}
    for story in plans.latest_first(viewer):
        shelves.get(story.status, shelves["past"]).append(story)
    return render(request, "stories/list.html", {**shelves, "any": any(shelves.values())})


@routes.page("campaigns/<int:pk>/stories/new/", on=Campaign)
def new_story(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    access.require_player(viewer, "frame a story")
    able = candidates(viewer, campaign.rules)
    context = {"candidates": able, "chosen": {each.id for each in able}}
    return render(request, "stories/frame.html", context)


@routes.action("campaigns/<int:pk>/stories/frame/", on=Campaign)
def frame_story(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    frame = {name: posted.text(name) for name in FRAME}
    story = stories.frame_story(actor=viewer, characters=posted.numbers("characters"), **frame)
    return reverse("story", args=[story.pk])


@routes.page("stories/<int:pk>/", on=Story, name="story")
def show_plan(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    order = running_order(viewer, story)
    context = {
        "order": order,
        "planner": planner_of(viewer, story, order.plan),
        "ideas": ideas(viewer, story) if viewer.is_gm else {},
        "evening": open_evening(viewer) if viewer.is_gm and story.ended_at else None,
        "may_frame": may_frame(viewer, story),
    }
    return story_page(request, viewer, story, "plan", context)


@routes.page("stories/<int:pk>/edit/", on=Story)
def edit_story(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    require_framer(viewer, story)
    chosen = set(plans.plan_of(viewer, story).characters)
    context = {"story": story, "candidates": candidates(viewer, story.rules), "chosen": chosen}
    return render(request, "stories/frame.html", context)


@routes.action("stories/<int:pk>/reframe/", on=Story)
def reframe_story(posted: Posted, viewer: Membership, story: Story) -> str:
    cast = posted.numbers("characters") if posted.flag("recast") else None
    frame = {name: posted.edited(name) for name in FRAME}
    seen = posted.seen(*FRAME)
    stories.reframe_story(actor=viewer, story=story, characters=cast, seen=seen, **frame)
    return reverse("story", args=[story.pk])


@routes.action("stories/<int:pk>/start/", on=Story)
def start_story(posted: Posted, viewer: Membership, story: Story) -> None:
    stories.start_story(actor=viewer, story=story)


@routes.action("stories/<int:pk>/join/", on=Story)
def join_story(posted: Posted, viewer: Membership, story: Story) -> None:
    casts.join_story(actor=viewer, story=story, character=_character(posted, viewer))


@routes.action("stories/<int:pk>/sit-out/", on=Story)
def sit_out(posted: Posted, viewer: Membership, story: Story) -> None:
    casts.sit_out(actor=viewer, story=story, character=_character(posted, viewer))


@routes.action("stories/<int:pk>/return/", on=Story)
def return_to_story(posted: Posted, viewer: Membership, story: Story) -> None:
    casts.return_to_story(actor=viewer, story=story, character=_character(posted, viewer))


@routes.page("stories/<int:pk>/ending/", on=Story)
def story_ending(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    if not story.is_running:
        return redirect("story", story.pk)
    return render(request, "stories/ending.html", {"story": story, "ending": ending(viewer, story)})


@routes.action("stories/<int:pk>/end/", on=Story)
def end_story(posted: Posted, viewer: Membership, story: Story) -> str:
    """Whoever was `offered` and is not ticked to be paid is left out."""
    left_out = set(posted.numbers("offered")) - set(posted.numbers("pay"))
    confirmed = posted.flag("confirm_unplayed")
    endings.end_story(actor=viewer, story=story, confirm_unplayed=confirmed, leave_out=left_out)
    return reverse("story", args=[story.pk])


@routes.action("stories/<int:pk>/abandon/", on=Story)
def abandon_story(posted: Posted, viewer: Membership, story: Story) -> str:
    endings.abandon_story(actor=viewer, story=story)
    return reverse("story", args=[story.pk])


def _character(posted: Posted, viewer: Membership) -> Character:
    return access.get(viewer, Character, posted.number("character"))
