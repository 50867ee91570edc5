"""The campaign's own page, and the settings that concern it as a whole."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.commands import campaigns
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Membership
from campaigns.queries.heel.games import interludes
from campaigns.queries.invitations import invite_codes
from campaigns.queries.log import lately
from campaigns.queries.members import is_last_gm, members
from campaigns.queries.next_steps import outlooks
from campaigns.queries.story.plans import stories
from campaigns.web import replies, routes
from campaigns.web.posted import Posted
from characters.queries.party import restorable_by
from characters.queries.roll_call import roll_call


@routes.page("campaigns/<int:pk>/", on=Campaign, name="campaign")
def campaign_page(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    everyone = roll_call(viewer)
    context = {
        "step": outlooks([viewer])[0].step,
        "party": [each for each in everyone if not each.character.departed],
        "departed": [each.character for each in everyone if each.character.departed],
        "restorable": restorable_by(viewer),
        "members": members(viewer),
        "invite_code": invite_codes([viewer]).get(campaign.pk),
        "gathering": viewer.is_gm and not stories(viewer).exists(),
        "games": interludes(viewer, 3),
        "lately": lately(viewer, 5),
    }
    return render(request, "campaigns/campaign.html", context)


@routes.page("campaigns/<int:pk>/settings/campaign/", on=Campaign)
def campaign_keeping(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(request, "campaigns/keeping.html", {"last_gm": is_last_gm(viewer)})


@routes.action("campaigns/<int:pk>/rename/", on=Campaign)
def rename_campaign(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    """Loads the whole page again, since the name is in its frame."""
    campaigns.change_campaign(actor=viewer, name=posted.text("name"))
    messages.success(posted.request, "The name is saved.")
    return replies.back(posted.request)


@routes.action("campaigns/<int:pk>/delete/", on=Campaign)
def delete_campaign(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    campaigns.delete_campaign(actor=viewer)
    told = f"The campaign is deleted. You can restore it here for {KEPT_FOR.days} days."
    messages.info(posted.request, told)
    return "/"
