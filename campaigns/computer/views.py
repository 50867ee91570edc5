from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.computer import queries
from campaigns.computer.commands import drafting, running, starting, telling
from campaigns.computer.forms import PlayForm, QuestionForm
from campaigns.core.access import require_player
from campaigns.core.queries.campaigns import my_campaigns
from campaigns.core.queries.invitations import invite_codes
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.story import Story
from heartbreaker.accounts.models import User
from heartbreaker.rules.computer_gm import Likelihood
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.seed_data.characters import ready_made
from heartbreaker.web.posted import Posted


def play_now(request: HttpRequest, user: User) -> HttpResponse:
    """The demo's accounts can start no campaign, and so play in their own."""
    if user.is_demo and (member := my_campaigns(user).first()):
        return redirect("play_here", member.campaign_id)
    return render(request, "computer/play.html", _offers(None))


def play_here(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_player(viewer, "frame a story")
    free, last = queries.free_characters(viewer), queries.latest_story(viewer)
    own = {each.pk for each in free if each.owner_id == viewer.pk}
    cast = own | {part.character_id for part in last.participants.all()} if last else own
    context = {**_offers(viewer), "free": free, "chosen": cast, "has_own": bool(own)}
    context |= {"last": last, "sequel": queries.sequel_to(last)}
    return render(request, "computer/play.html", context)


def begin_now(posted: Posted, user: User) -> str:
    typed = posted.valid(PlayForm)
    if not typed["sheet"]:
        raise Invalid("required", "Choose a character.", field="character")
    return _table(starting.play_now(user=user, **typed))


def begin_here(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    require_player(viewer, "frame a story")
    cast = posted.numbers("characters")
    return _table(starting.begin(actor=viewer, characters=cast, **posted.valid(PlayForm)))


def call_next(posted: Posted, viewer: Membership, story: Story) -> str | None:
    """Whoever is second to tap gets the scene that the first called for."""
    was_draft, now = story.is_draft, queries.interval(viewer, story)
    if not now.playing:
        posted.require_shown(was_draft, now.over_next, now.told)
    try:
        running.call_next(actor=viewer, story=story)
    except Refusal as refusal:
        if refusal.code != "conflict_open":
            raise
    return _table(story) if was_draft else None


def show_question(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    return render(request, "computer/ask.html", {"story": story, "form": QuestionForm()})


def ask(posted: Posted, viewer: Membership, story: Story) -> None:
    typed = posted.valid(QuestionForm)
    likelihood = typed["likelihood"] or Likelihood.EVEN
    telling.ask(actor=viewer, story=story, question=typed["question"], likelihood=likelihood)


def show_invitation(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    context = {"code": invite_codes([viewer]).get(campaign.pk)}
    return render(request, "computer/invite.html", context)


def take_over(posted: Posted, viewer: Membership, story: Story) -> str:
    running.take_over(actor=viewer, story=story)
    return reverse("story", args=[story.pk])


def _offers(viewer: Membership | None) -> dict[str, Any]:
    frames = queries.frames_on_offer(viewer, drafting.chance)
    return {"frames": frames, "ready_made": ready_made(), "form": PlayForm()}


def _table(story: Story) -> str:
    return reverse("table", args=[story.campaign_id], query={"story": story.pk})
