"""Pages for taking a campaign or a character elsewhere, and for bringing one here."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.commands import importing
from campaigns.models.campaign import Campaign, Membership
from campaigns.queries import export as exports
from campaigns.web import routes
from campaigns.web.downloads import json_download
from campaigns.web.posted import Posted
from characters.models import Character
from characters.queries.party import characters_in
from heartbreaker.accounts.models import User


@routes.page("campaigns/<int:pk>/settings/export/", on=Campaign)
def export(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(request, "transfer/export.html", {"characters": characters_in(viewer)})


@routes.page("campaigns/<int:pk>/export.json", on=Campaign)
def export_campaign(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return json_download(exports.export_campaign(viewer), campaign.name)


@routes.page("characters/<int:pk>/export.json", on=Character)
def export_character(request: HttpRequest, viewer: Membership, who: Character) -> HttpResponse:
    return json_download(exports.export_character(viewer, who), who.name)


@routes.page("import/")
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "transfer/import.html")


@routes.action("import/campaign/", keep="apart")
def take_campaign(posted: Posted, user: User) -> str:
    gm = importing.import_campaign(user=user, upload=posted.contents("file"))
    advice = "Give each player a re-entry link, which takes them back to their characters."
    messages.success(posted.request, f"The campaign is here, and you are its GM. {advice}")
    return reverse("campaign_settings", args=[gm.campaign_id])


@routes.action("campaigns/<int:pk>/characters/import/", on=Campaign)
def import_character(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    character = importing.import_character(actor=viewer, upload=posted.contents("file"))
    return reverse("sheet", args=[character.pk])
