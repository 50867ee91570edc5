from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.access import require_player
from campaigns.models.campaign import Campaign, Membership
from characters.commands import creation
from characters.forms import SheetForm
from characters.views.layout import blank, form_layout
from characters.views.sheet_form import filled_in
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.validation import valid_sheet
from heartbreaker.web.posted import Posted


def builder(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_player(viewer, "make a character")
    start = blank(campaign.rules)
    context = form_layout(start, campaign.rules) | {"form": SheetForm(sheet=start.sheet)}
    return render(request, "characters/builder.html", context)


def build_character(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    require_player(viewer, "make a character")
    start = blank(campaign.rules)
    built = filled_in(posted, start, SheetForm, living=True)
    untouched = built.sheet.ratings == start.sheet.ratings
    sheet = replace(built.sheet, ratings=None) if untouched else built.sheet
    character = creation.create_character(actor=viewer, sheet=sheet, notes=built.notes)
    return reverse("sheet", args=[character.pk])


def tally_sheet(posted: Posted, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """The running preview of a form that is still being filled in."""
    require_player(viewer, "make a character")
    try:
        version = filled_in(posted, blank(campaign.rules))
        sheet = valid_sheet(replace(version.sheet, name="This character"), living=False)
    except Invalid as problem:
        return render(posted.request, "characters/form/tally.html", {"problem": problem})
    layout = form_layout(replace(version, sheet=sheet), campaign.rules)
    context = layout | {"budgeted": posted.flag("budgeted"), "recounted": True}
    return render(posted.request, "characters/form/tally.html", context)
