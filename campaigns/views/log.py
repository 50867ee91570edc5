from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from campaigns.queries.growth import growth
from campaigns.queries.journal.entries import backlinks
from campaigns.queries.log import read_log
from campaigns.web import routes
from campaigns.web.posted import Posted
from characters.models import Character


@routes.page("campaigns/<int:pk>/chronicle/log/", on=Campaign)
def log(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    page = read_log(viewer, Posted(request).maybe_number("before"))
    return render(request, "chronicle/log.html", {"log": page})


@routes.page("characters/<int:pk>/history/", on=Character)
def character_history(
    request: HttpRequest, viewer: Membership, character: Character
) -> HttpResponse:
    steps = growth(viewer, character)
    context = {
        "character": character,
        "log": read_log(viewer, Posted(request).maybe_number("before"), about=character),
        "backlinks": backlinks(viewer, character),
        "milestones": steps[:-1],
        "today": steps[-1],
        "labels": [*(f"Story {number}" for number in range(1, len(steps))), "Now"],
        "series": [
            ("Boxes", [step.boxes for step in steps]),
            ("Stones for the GM", [step.stones for step in steps]),
            ("Life", [step.life for step in steps]),
        ],
    }
    return render(request, "chronicle/history.html", context)
