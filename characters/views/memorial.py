from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.models.campaign import Membership
from characters.commands import retirement
from characters.models import Character
from characters.queries.pages import memorial_of
from characters.views.frame import character_page
from heartbreaker.web.posted import Posted


def memorial(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    if not character.departed:  # Such as when a death is undone while this page is open.
        return redirect("sheet", character.pk)
    found = memorial_of(viewer, character)
    return character_page(request, viewer, character, "memorial", memorial=found)


def retire_character(posted: Posted, viewer: Membership, character: Character) -> str:
    retirement.retire_character(actor=viewer, character=character)
    return reverse("memorial", args=[character.pk])


def bring_back_character(posted: Posted, viewer: Membership, character: Character) -> str:
    retirement.bring_back_character(actor=viewer, character=character)
    return reverse("sheet", args=[character.pk])


def write_epitaph(posted: Posted, viewer: Membership, character: Character) -> None:
    retirement.write_epitaph(
        actor=viewer,
        character=character,
        epitaph=posted.text("epitaph"),
        seen=posted.seen(),
        settle=posted.text("settle"),
    )
