"""The settings that concern a campaign as a whole."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.access import require_gm
from campaigns.core.commands import campaigns
from campaigns.core.forms import CampaignForm
from campaigns.core.queries.members import is_last_gm
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def campaign_keeping(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    context = {"last_gm": is_last_gm(viewer), "form": CampaignForm()}
    return render(request, "core/general.html", context)


def rename_campaign(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    """Loads the whole page again, since the name is in its frame."""
    require_gm(viewer, "change the campaign")
    name, settle = posted.valid(CampaignForm)["name"], posted.text("settle")
    campaigns.change_campaign(actor=viewer, name=name, seen=posted.seen(), settle=settle)
    messages.success(posted.request, "The name is saved.")
    return replies.back(posted.request)


def delete_campaign(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    campaigns.delete_campaign(actor=viewer)
    told = f"The campaign is deleted. You can restore it here for {KEPT_FOR.days} days."
    messages.info(posted.request, told)
    return reverse("home")
