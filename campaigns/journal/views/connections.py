from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.control import characters_in
from campaigns.journal.queries import connections, entries
from campaigns.journal.views.map_layout import WIDE, draw
from campaigns.models.campaign import Campaign, Membership
from characters.models import Character
from heartbreaker.web.posted import Posted


def connections_map(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """One character's ties at a time, `who`'s or the viewer's own; a wide screen adds all."""
    cast, asked = list(characters_in(viewer)), Posted(request).maybe_number("who")
    ties = connections.near_the_party(viewer)
    dead = {row.pk for row in cast if row.status == Character.Status.DEAD}
    who = max(cast, key=lambda c: (c.pk == asked, c.in_play, c.owner_id == viewer.pk), default=None)
    context = {
        "cast": cast,
        "who": who,
        "circle": connections.circle_of(who, ties, dead) if who else None,
        "drawing": draw(ties, WIDE, dead) if ties else None,
        "own_traits": {each.trait for each in entries.linkable(viewer)},
    }
    return render(request, "journal/map.html", context)
