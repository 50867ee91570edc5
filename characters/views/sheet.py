from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.core.control import open_contest
from campaigns.models.campaign import Membership
from characters.commands import boxes, honour
from characters.models import Character
from characters.queries.pages import sheet_page
from characters.queries.values import sheet_of
from characters.views.frame import character_page
from heartbreaker.rules.errors import Refusal
from heartbreaker.web.posted import Posted


def sheet(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    return character_page(request, viewer, character, "sheet", page=sheet_page(viewer, character))


def check_box(posted: Posted, viewer: Membership, character: Character) -> str | None:
    """In a conflict a box rolls a die, which is done at the table."""
    if posted.has("saw"):
        posted.require_shown(bool(open_contest(character)))
    try:
        trait, why = posted.number("trait"), posted.text("why")
        boxes.check_box(actor=viewer, character=character, trait=trait, why=why)
    except Refusal as refusal:
        if refusal.code != "in_conflict" or posted.text("why").strip():
            raise
        return reverse("table", args=[viewer.campaign_id])
    return None


def lose_life(posted: Posted, viewer: Membership, character: Character) -> None:
    posted.require_shown(sheet_of(character).life.unchecked)
    honour.lose_life(actor=viewer, character=character, confirm=posted.flag("confirm"))


def end_own_story(posted: Posted, viewer: Membership, character: Character) -> str:
    honour.end_own_story(actor=viewer, character=character, after=posted.maybe_number("after"))
    return reverse("rewards", args=[character.pk])
