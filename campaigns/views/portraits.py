from django.http import HttpRequest, HttpResponse

from campaigns.commands.portraits import require_painter, set_portrait
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.pictures import CONTENT_TYPE, make_portrait
from campaigns.queries.portraits import portrait_of
from campaigns.web import routes
from campaigns.web.posted import Posted
from characters.models import Character
from heartbreaker.rules.errors import Invalid

A_DAY = 24 * 60 * 60


@routes.page("characters/<int:pk>/portrait/", on=Character, name="character_portrait")
@routes.page("journal/<int:pk>/portrait/", on=Entry, name="entry_portrait")
def portrait(request: HttpRequest, viewer: Membership, sitter: Character | Entry) -> HttpResponse:
    """Pages put the digest in the address, so the browser's own copy is never out of date."""
    headers = {"Cache-Control": f"private, max-age={A_DAY}"}
    return HttpResponse(portrait_of(viewer, sitter), content_type=CONTENT_TYPE, headers=headers)


@routes.action(
    "characters/<int:pk>/portrait/set/", on=Character, name="set_character_portrait", keep="nothing"
)
@routes.action(
    "journal/<int:pk>/portrait/set/", on=Entry, name="set_entry_portrait", keep="nothing"
)
def change_portrait(posted: Posted, viewer: Membership, sitter: Character | Entry) -> None:
    require_painter(viewer, sitter)
    set_portrait(actor=viewer, sitter=sitter, image=_chosen(posted))


def _chosen(posted: Posted) -> bytes | None:
    if posted.flag("remove"):
        return None
    if upload := posted.file("image"):
        return make_portrait(upload.read())
    raise Invalid("required", "Choose a picture first.", field="image")
