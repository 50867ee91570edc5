"""Pages for taking a campaign or a character elsewhere, and for bringing one here."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import ngettext

from campaigns.core.control import characters_in
from campaigns.models.campaign import Campaign, Membership
from campaigns.transfer import commands
from campaigns.transfer import queries as exports
from campaigns.transfer.reading import PAST_THE_LIMIT, is_too_large
from characters.models import Character
from heartbreaker.accounts.models import User
from heartbreaker.web.downloads import json_download
from heartbreaker.web.posted import Posted

ALL_HERE = "All of those notes were here already."


def export(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(request, "transfer/export.html", {"characters": characters_in(viewer)})


def export_campaign(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """A file that no upload would take is given only once its reader has been told so."""
    if Posted(request).flag("private_notes"):
        notes = exports.export_campaign(viewer, private_notes=True)
        return json_download(notes, f"Private notes from {campaign.name}")
    file = json_download(exports.export_campaign(viewer), campaign.name)
    if is_too_large(file.content) and not Posted(request).flag("anyway"):
        context = {"size": len(file.content), "limit": PAST_THE_LIMIT}
        return render(request, "transfer/too_large.html", context)
    return file


def export_character(request: HttpRequest, viewer: Membership, who: Character) -> HttpResponse:
    return json_download(exports.export_character(viewer, who), who.name)


def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "transfer/import.html")


def take_campaign(posted: Posted, user: User) -> str:
    gm = commands.import_campaign(user=user, upload=posted.contents("file"))
    advice = "Give each player a re-entry link, which takes them back to their characters."
    messages.success(posted.request, f"The campaign is here, and you are its GM. {advice}")
    return reverse("campaign_settings", args=[gm.campaign_id])


def import_character(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    character = commands.import_character(actor=viewer, upload=posted.contents("file"))
    return reverse("sheet", args=[character.pk])


def import_private_notes(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    added = commands.import_private_notes(actor=viewer, upload=posted.contents("file"))
    told = ngettext(
        "{count} private note is back in the journal.",
        "{count} private notes are back in the journal.",
        added,
    )
    messages.success(posted.request, told.format(count=added) if added else ALL_HERE)
    return reverse("journal", args=[campaign.pk])
