from django.http import HttpRequest, HttpResponse

from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.portraits.commands import require_painter, set_portrait
from campaigns.portraits.pictures import CONTENT_TYPE, make_portrait
from campaigns.portraits.queries import portrait_of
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
    set_portrait(actor=viewer, sitter=sitter, image=_chosen(posted))


def _chosen(posted: Posted) -> bytes | None:
    if posted.flag("remove"):
        return None
    if upload := posted.file("image"):
        return make_portrait(upload.read())
    raise Invalid("required", "Choose a picture first.", field="image")
