from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models.campaign import Membership
from characters.commands import ownership
from characters.emblems import Colour, Emblem
from characters.models import Character
from characters.queries.pages import other_players
from characters.queries.values import sheet_of
from characters.views.frame import character_page
from heartbreaker.rules import notation
from heartbreaker.web.posted import Posted


def character_more(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    text, players = notation.write(sheet_of(character)), other_players(viewer, character)
    choices = {"colours": Colour.values, "emblems": Emblem.values, "players": players}
    return character_page(request, viewer, character, "more", notation=text, **choices)


def hand_over_character(posted: Posted, viewer: Membership, character: Character) -> None:
    ownership.hand_over(actor=viewer, character=character, to=posted.number("member"))


def delete_character(posted: Posted, viewer: Membership, character: Character) -> str:
    ownership.delete_character(actor=viewer, character=character)
    return reverse("sheet", args=[character.pk])


def restore_character(posted: Posted, viewer: Membership, character: Character) -> str:
    ownership.restore_character(actor=viewer, character=character)
    return reverse("sheet", args=[character.pk])
