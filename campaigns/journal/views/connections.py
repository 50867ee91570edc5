from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.journal.queries import connections, entries
from campaigns.journal.views.map_layout import NARROW, WIDE, draw
from campaigns.models.campaign import Campaign, Membership


def connections_map(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    ties = connections.ties(viewer)
    by_source: dict[object, list[connections.Tie]] = {}
    for tie in ties:
        by_source.setdefault(tie.source, []).append(tie)
    context = {
        "drawings": [draw(ties, WIDE), draw(ties, NARROW)],
        "by_source": list(by_source.items()),
        "own_traits": {each.trait for each in entries.linkable(viewer)},
    }
    return render(request, "journal/map.html", context)
