"""The ways to a new character, but for the builder and the paste box."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.access import require_player
from campaigns.core.control import characters_in
from campaigns.models.campaign import Campaign, Membership
from characters.commands import creation
from characters.queries import party
from characters.queries.previews import preview
from characters.views.layout import blank, form_layout
from heartbreaker.seed_data.characters import ready_made
from heartbreaker.web.posted import Posted


def new_character(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_player(viewer, "make a character")
    context = {
        "ready": [(key, preview(viewer, reading)) for key, reading in ready_made().items()],
        "taken": {character.name for character in characters_in(viewer)},
        "deleted": party.restorable_by(viewer),
    }
    return render(request, "characters/new.html", context)


def take_ready_made(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    chosen = ready_made()[posted.choice("character", ready_made())]
    notes = " ".join(chosen.titles)
    character = creation.create_character(actor=viewer, sheet=chosen.sheet, notes=notes)
    return reverse("sheet", args=[character.pk])


def blank_sheet(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(
        request, "characters/blank.html", form_layout(blank(campaign.rules), campaign.rules)
    )
