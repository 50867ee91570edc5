"""The ways to a new character, but for the builder, which shares the editor's form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.access import require_player
from campaigns.core.control import characters_in
from campaigns.models.campaign import Campaign, Membership
from characters.commands import creation
from characters.queries import party
from characters.queries.previews import preview, previews
from characters.views.layout import blank, form_layout
from heartbreaker.rules import notation
from heartbreaker.rules.errors import Invalid, Problem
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


def paste_sheet(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_player(viewer, "make a character")
    return render(request, "characters/paste.html")


def preview_sheet(posted: Posted, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """A fault is part of the preview, so that an uploaded file can be mended where it is shown."""
    require_player(viewer, "make a character")
    text, found, problem = posted.text("sheet"), [], None
    try:
        if upload := posted.file("upload"):
            text = notation.decode(upload.read(notation.MAX_BYTES + 1))
        found = previews(viewer, text)
    except Problem as fault:
        problem = fault
    context = {"text": text, "previews": found, "problem": problem}
    return render(posted.request, "characters/paste.html", context)


def accept_sheets(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    require_player(viewer, "make a character")
    found, chosen = previews(viewer, posted.text("sheet")), posted.numbers("take")
    sheets = [each.sheet for place, each in enumerate(found) if place in chosen]
    if not sheets:
        raise Invalid("required", "Choose at least one character to add.", field="take")
    first, *others = creation.create_characters(actor=viewer, sheets=sheets)
    return reverse("campaign", args=[campaign.pk]) if others else reverse("sheet", args=[first.pk])


def blank_sheet(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(
        request, "characters/blank.html", form_layout(blank(campaign.rules), campaign.rules)
    )
