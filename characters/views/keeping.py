from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models.campaign import Membership
from campaigns.web import routes
from campaigns.web.posted import Posted
from characters.commands import keeping
from characters.models import Character
from characters.queries.pages import other_players
from characters.queries.values import sheet_of
from characters.views.frame import character_page
from heartbreaker.rules import notation


@routes.page("characters/<int:pk>/more/", on=Character)
def character_more(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    text, players = notation.write(sheet_of(character)), other_players(viewer, character)
    return character_page(request, viewer, character, "more", notation=text, players=players)


@routes.action("characters/<int:pk>/hand-over/", on=Character)
def hand_over_character(posted: Posted, viewer: Membership, character: Character) -> None:
    keeping.hand_over(actor=viewer, character=character, to=posted.number("member"))


@routes.action("characters/<int:pk>/delete/", on=Character)
def delete_character(posted: Posted, viewer: Membership, character: Character) -> str:
    keeping.delete_character(actor=viewer, character=character)
    return reverse("sheet", args=[character.pk])


@routes.action("characters/<int:pk>/restore/", on=Character)
def restore_character(posted: Posted, viewer: Membership, character: Character) -> str:
    keeping.restore_character(actor=viewer, character=character)
    return reverse("sheet", args=[character.pk])
