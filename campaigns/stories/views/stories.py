"""The list of stories, a story's frame, and its start and end."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.chronicle.forms import EndingForm
from campaigns.core import access
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.commands import casts, endings, stories
from campaigns.stories.forms import FrameForm
from campaigns.stories.queries import plans
from campaigns.stories.queries.endings import ending
from campaigns.stories.queries.planner import candidates
from campaigns.stories.queries.state import require_framer
from campaigns.stories.views.changes import posted_changes
from characters.models import Character
from heartbreaker.rules.errors import Invalid
from heartbreaker.web.posted import Posted

FRAME = tuple(FrameForm.base_fields)


def list_stories(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    shelves: dict[str, list[Story]] = {"running": [], "draft": [], "past": []}
    for story in plans.latest_first(viewer):
        shelves.get(story.status, shelves["past"]).append(story)
    return render(request, "stories/list.html", {**shelves, "any": any(shelves.values())})


def new_story(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    access.require_player(viewer, "frame a story")
    able = candidates(viewer, campaign.rules)
    context = {"candidates": able, "chosen": {each.id for each in able}, "form": FrameForm()}
    return render(request, "stories/frame.html", context)


def frame_story(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    access.require_player(viewer, "frame a story")
    frame = posted.valid(FrameForm)
    story = stories.frame_story(actor=viewer, characters=posted.numbers("characters"), **frame)
    return reverse("story", args=[story.pk])


def edit_story(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    require_framer(viewer, story)
    chosen = set(plans.plan_of(viewer, story).characters)
    context = {"story": story, "candidates": candidates(viewer, story.rules), "chosen": chosen}
    return render(request, "stories/frame.html", context | {"form": FrameForm()})


def reframe_story(posted: Posted, viewer: Membership, story: Story) -> str:
    """Those `in_cast` are whom the page showed to be in it. Only a tick that differs counts."""
    require_framer(viewer, story)
    cast = posted.numbers("characters") if posted.flag("recast") else None
    frame = posted_changes(posted, FrameForm)
    seen: dict[str, object] = {**posted.seen()}
    if posted.has("in_cast"):
        seen["characters"] = shown = posted.numbers("in_cast")
        cast = None if cast == shown else cast
    stories.reframe_story(
        actor=viewer, story=story, characters=cast, seen=seen, settle=posted.text("settle"), **frame
    )
    return reverse("story", args=[story.pk])


def start_story(posted: Posted, viewer: Membership, story: Story) -> None:
    access.require_gm(viewer, "start a story")
    posted.require_shown(plans.plan_of(viewer, story).characters)
    stories.start_story(actor=viewer, story=story)


def join_story(posted: Posted, viewer: Membership, story: Story) -> None:
    casts.join_story(actor=viewer, story=story, character=_character(posted, viewer))


def sit_out(posted: Posted, viewer: Membership, story: Story) -> None:
    casts.sit_out(actor=viewer, story=story, character=_character(posted, viewer))


def return_to_story(posted: Posted, viewer: Membership, story: Story) -> None:
    casts.return_to_story(actor=viewer, story=story, character=_character(posted, viewer))


def story_ending(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    if not story.is_running:
        return redirect("story", story.pk)
    context = {"story": story, "ending": ending(viewer, story), "form": EndingForm()}
    return render(request, "stories/ending.html", context)


def end_story(posted: Posted, viewer: Membership, story: Story) -> str:
    """Whoever was `offered` and is not ticked to be paid is left out."""
    access.require_gm(viewer, "end a story")
    told = posted.valid(EndingForm)
    if posted.seen("villain") and told["villain"] and not told["fate"]:
        detail = "Say what became of the villain whom you named, or clear the name."
        raise Invalid("required", detail, field="fate")
    if told["fate"] and not told["villain"]:
        detail = "Give the name that the table is to hear, such as “the killer”."
        raise Invalid("required", detail, field="villain")
    preview = ending(viewer, story)
    posted.require_shown(preview.awards, len(preview.unplayed))
    left_out = set(posted.numbers("offered")) - set(posted.numbers("pay"))
    confirmed = posted.flag("confirm_unplayed")
    endings.end_story(
        actor=viewer,
        story=story,
        confirm_unplayed=confirmed,
        leave_out=left_out,
        narration=told["narration"],
        fate=told["fate"] or Plot.Fate.UNKNOWN,
        villain=told["villain"],
    )
    return reverse("story", args=[story.pk])


def abandon_story(posted: Posted, viewer: Membership, story: Story) -> str:
    posted.require_shown(story.status)
    endings.abandon_story(actor=viewer, story=story)
    return reverse("story", args=[story.pk])


def _character(posted: Posted, viewer: Membership) -> Character:
    return access.get(viewer, Character, posted.number("character"))
