from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core import access
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.models.portrait import EarlierPortrait
from campaigns.portraits import commands, queries
from campaigns.portraits.commands import require_painter, set_emblem, set_portrait
from campaigns.portraits.pictures import CONTENT_TYPE, make_portrait
from campaigns.portraits.queries import portrait_of
from characters.emblems import Colour, Emblem
from characters.models import Character
from heartbreaker.rules.errors import Invalid
from heartbreaker.web.posted import Posted

A_DAY = 24 * 60 * 60


def portrait(request: HttpRequest, viewer: Membership, sitter: Character | Entry) -> HttpResponse:
    """Pages put the digest in the address, so the browser's own copy is never out of date."""
    headers = {"Cache-Control": f"private, max-age={A_DAY}"}
    return HttpResponse(portrait_of(viewer, sitter), content_type=CONTENT_TYPE, headers=headers)


def change_portrait(posted: Posted, viewer: Membership, sitter: Character | Entry) -> None:
    require_painter(viewer, sitter)
    posted.require_shown(sitter.portrait)
    image, was_readers = _chosen(posted), posted.text("was_readers")
    set_portrait(actor=viewer, sitter=sitter, image=image, was_readers=was_readers)


def change_emblem(posted: Posted, viewer: Membership, character: Character) -> None:
    require_painter(viewer, character)
    colour = None if posted.edited("colour") is None else posted.choice("colour", Colour)
    emblem = None if posted.edited("emblem") is None else posted.choice("emblem", Emblem)
    set_emblem(actor=viewer, character=character, colour=colour, emblem=emblem)


def tv_portrait(request: HttpRequest, code: str) -> HttpResponse:
    """Of the `character`, or the journal's `entry`, that the query names."""
    viewer, asked = access.viewer_by_link(code), Posted(request)
    if asked.has("entry"):
        return portrait(request, viewer, access.get(viewer, Entry, asked.number("entry")))
    return portrait(request, viewer, access.get(viewer, Character, asked.number("character")))


def earlier_portraits(
    request: HttpRequest, viewer: Membership, sitter: Character | Entry
) -> HttpResponse:
    context = {"sitter": sitter, "earlier": queries.earlier_portraits(viewer, sitter)}
    return render(request, "portraits/earlier.html", context)


def earlier_portrait(
    request: HttpRequest, viewer: Membership, earlier: EarlierPortrait
) -> HttpResponse:
    return HttpResponse(bytes(earlier.image), content_type=CONTENT_TYPE)


def restore_portrait(posted: Posted, viewer: Membership, earlier: EarlierPortrait) -> None:
    commands.restore_portrait(actor=viewer, earlier=earlier, was_readers=posted.text("was_readers"))


def erase_earlier_portrait(posted: Posted, viewer: Membership, earlier: EarlierPortrait) -> None:
    commands.erase_earlier_portrait(actor=viewer, earlier=earlier)


def _chosen(posted: Posted) -> bytes | None:
    if posted.flag("remove"):
        return None
    if upload := posted.file("image"):
        return make_portrait(upload.read())
    raise Invalid("required", "Choose a picture first.", field="image")
