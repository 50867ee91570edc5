"""A portrait is sent as the body of a PUT: a JPEG, PNG, WebP, GIF, BMP, HEIC or AVIF file."""

from dataclasses import dataclass

from django.http import HttpResponse
from rest_framework.request import Request

from api import routing
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.models.portrait import EarlierPortrait
from campaigns.portraits import commands
from campaigns.portraits.commands import require_painter, set_portrait
from campaigns.portraits.pictures import CONTENT_TYPE, make_portrait
from campaigns.portraits.queries import TakenDown, earlier_portraits, portrait_of
from characters.emblems import Colour, Emblem
from characters.models import Character
from characters.queries.details import CharacterDetails, character_details

OF_CHARACTER, OF_ENTRY = "characters/<int:pk>/portrait/", "entries/<int:pk>/portrait/"


@routing.get(OF_CHARACTER, on=Character, gives=CONTENT_TYPE)
def get_character_portrait(viewer: Membership, character: Character) -> HttpResponse:
    return HttpResponse(portrait_of(viewer, character), content_type=CONTENT_TYPE)


@routing.put(OF_CHARACTER, on=Character, takes="image/*", keep="nothing")
def set_character_portrait(viewer: Membership, character: Character, request: Request) -> None:
    """The body is the picture. It is turned upright, shrunk and stripped of metadata."""
    _put_up(viewer, character, request)


@routing.delete(OF_CHARACTER, on=Character)
def remove_character_portrait(viewer: Membership, character: Character) -> None:
    set_portrait(actor=viewer, sitter=character, image=None)


@dataclass(frozen=True)
class SetEmblem:
    colour: Colour | None = None
    emblem: Emblem | None = None


@routing.patch("characters/<int:pk>/emblem/", on=Character)
def set_emblem(viewer: Membership, character: Character, body: SetEmblem) -> CharacterDetails:
    """What stands for a character who has no portrait."""
    commands.set_emblem(actor=viewer, character=character, **vars(body))
    return character_details(viewer, character)


@routing.get(OF_ENTRY, on=Entry, gives=CONTENT_TYPE)
def get_entry_portrait(viewer: Membership, entry: Entry) -> HttpResponse:
    return HttpResponse(portrait_of(viewer, entry), content_type=CONTENT_TYPE)


@routing.put(OF_ENTRY, on=Entry, takes="image/*", keep="nothing")
def set_entry_portrait(viewer: Membership, entry: Entry, request: Request) -> None:
    """The body is the picture. It is turned upright, shrunk and stripped of metadata."""
    _put_up(viewer, entry, request)


@routing.delete(OF_ENTRY, on=Entry)
def remove_entry_portrait(viewer: Membership, entry: Entry) -> None:
    set_portrait(actor=viewer, sitter=entry, image=None)


@routing.get(f"{OF_CHARACTER}earlier/", on=Character)
def list_earlier_character_portraits(viewer: Membership, character: Character) -> list[TakenDown]:
    """Those that were changed or removed, latest first."""
    return earlier_portraits(viewer, character)


@routing.get(f"{OF_ENTRY}earlier/", on=Entry)
def list_earlier_entry_portraits(viewer: Membership, entry: Entry) -> list[TakenDown]:
    """Those that were changed or removed, latest first."""
    return earlier_portraits(viewer, entry)


@routing.get("earlier-portraits/<int:pk>/", on=EarlierPortrait, gives=CONTENT_TYPE)
def get_earlier_portrait(viewer: Membership, earlier: EarlierPortrait) -> HttpResponse:
    return HttpResponse(bytes(earlier.image), content_type=CONTENT_TYPE)


@routing.post("earlier-portraits/<int:pk>/restore/", on=EarlierPortrait)
def restore_portrait(viewer: Membership, earlier: EarlierPortrait) -> None:
    commands.restore_portrait(actor=viewer, earlier=earlier)


@routing.delete("earlier-portraits/<int:pk>/", on=EarlierPortrait)
def erase_earlier_portrait(viewer: Membership, earlier: EarlierPortrait) -> None:
    commands.erase_earlier_portrait(actor=viewer, earlier=earlier)


def _put_up(viewer: Membership, sitter: Character | Entry, request: Request) -> None:
    require_painter(viewer, sitter)
    was_readers = sitter.secrecy if isinstance(sitter, Entry) else ""
    image = make_portrait(request.body)
    set_portrait(actor=viewer, sitter=sitter, image=image, was_readers=was_readers)
