"""What every page about one character shares: its heading and its tabs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core import control
from campaigns.models.campaign import Membership
from characters.models import Character


def character_page(
    request: HttpRequest, viewer: Membership, character: Character, tab: str, **context: object
) -> HttpResponse:
    player = viewer if viewer.pk == character.owner_id else character.owner
    shared = {"character": character, "player": player.name, "tab": tab}
    rights = {
        "owns": control.owns(viewer, character),
        "controls": control.controls(viewer, character),
    }
    template = "deleted" if character.deleted_at else tab
    return render(request, f"characters/{template}.html", shared | rights | context)
