"""A pasted or uploaded sheet: its preview, and what becomes of categories that are unknown here."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.access import require_player
from campaigns.models.campaign import Campaign, Membership
from characters.commands.creation import create_characters
from characters.queries.previews import Filing, Preview, previews, unknown_labels
from heartbreaker.rules import notation
from heartbreaker.rules.errors import Invalid, Problem
from heartbreaker.rules.notation.faults import UnknownCategory
from heartbreaker.web.posted import Posted

ADD = "+"


def paste_sheet(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_player(viewer, "make a character")
    return render(request, "characters/paste.html")


def preview_sheet(posted: Posted, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """A fault is part of the preview, so that an uploaded file can be mended where it is shown."""
    require_player(viewer, "make a character")
    text, found, problem = posted.text("sheet"), [], None
    chosen: dict[str, str] = {}
    try:
        if upload := posted.file("upload"):
            text = notation.decode(upload.read(notation.MAX_BYTES + 1))
        answers = _answers(posted)
        chosen = {label: answers.get(label, "") for label in unknown_labels(viewer, text)}
        found = previews(viewer, text, _filing(chosen))
    except Problem as fault:
        problem = fault
    asking = problem.cause if isinstance(problem, UnknownCategory) and chosen else None
    context = {
        "text": text,
        "previews": found,
        "reading": _reading(found),
        "problem": None if asking else problem,
        "chosen": list(chosen.items()),
        "asking": asking,
    }
    return render(posted.request, "characters/paste.html", context)


def accept_sheets(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    require_player(viewer, "make a character")
    filing, taken = _filing(_answers(posted)), posted.numbers("take")
    found = previews(viewer, posted.text("sheet"), filing)
    posted.require_shown(_reading(found))
    sheets = [each.sheet for place, each in enumerate(found) if place in taken]
    if not sheets:
        raise Invalid("required", "Choose at least one character to add.", field="take")
    first, *others = create_characters(actor=viewer, sheets=sheets, new_categories=filing.added)
    return reverse("campaign", args=[campaign.pk]) if others else reverse("sheet", args=[first.pk])


def _reading(found: list[Preview]) -> list[list[str]]:
    """Where each trait is filed, which changes with the campaign's categories."""
    return [[str(trait.category) for trait in each.sheet.traits] for each in found]


def _answers(posted: Posted) -> dict[str, str]:
    return dict(zip(posted.texts("label"), posted.texts("file_under"), strict=False))


def _filing(answers: dict[str, str]) -> Filing:
    added = tuple(label for label, key in answers.items() if key == ADD)
    return Filing(added, {label: key for label, key in answers.items() if key not in ("", ADD)})
