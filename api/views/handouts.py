from dataclasses import dataclass

from django.http import HttpResponse
from rest_framework.request import Request

from api import routing
from campaigns.handouts import commands, queries
from campaigns.handouts.queries import HandoutCard, OpenHandout, read_handout
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.handout import Handout
from campaigns.portraits.pictures import CONTENT_TYPE


@routing.get("campaigns/<int:pk>/handouts/", on=Campaign)
def list_handouts(viewer: Membership) -> list[HandoutCard]:
    """What the table has been shown, latest first."""
    return queries.handouts(viewer)


@dataclass(frozen=True)
class WhichEntry:
    entry: int
    reveal: bool = False


@routing.post("campaigns/<int:pk>/handouts/", on=Campaign, status=201)
def show_entry(viewer: Membership, body: WhichEntry) -> OpenHandout:
    """Puts an entry's public passages on every screen. `reveal` makes a secret entry public."""
    return read_handout(viewer, commands.show_entry(actor=viewer, **vars(body)))


@dataclass(frozen=True)
class PictureTitle:
    title: str = ""


@routing.post(
    "campaigns/<int:pk>/handouts/picture/", on=Campaign, status=201, takes="image/*", keep="apart"
)
def show_picture(viewer: Membership, request: Request, query: PictureTitle) -> OpenHandout:
    """The body is a picture, of any kind that a portrait can be. It goes on every screen."""
    image = commands.prepare_picture(viewer, request.body)
    return read_handout(viewer, commands.show_picture(actor=viewer, image=image, title=query.title))


@routing.get("handouts/<int:pk>/", on=Handout)
def get_handout(viewer: Membership, handout: Handout) -> OpenHandout:
    return read_handout(viewer, handout)


@routing.get("handouts/<int:pk>/picture/", on=Handout, gives=CONTENT_TYPE)
def get_handout_picture(viewer: Membership, handout: Handout) -> HttpResponse:
    return HttpResponse(queries.picture_of(viewer, handout), content_type=CONTENT_TYPE)


@dataclass(frozen=True)
class HandoutChanges:
    showing: bool


@routing.patch("handouts/<int:pk>/", on=Handout)
def switch_handout(viewer: Membership, handout: Handout, body: HandoutChanges) -> OpenHandout:
    """Shows it again, or puts it away."""
    commands.switch_handout(actor=viewer, handout=handout, showing=body.showing)
    return read_handout(viewer, handout)


@routing.delete("handouts/<int:pk>/", on=Handout)
def remove_handout(viewer: Membership, handout: Handout) -> None:
    commands.remove_handout(actor=viewer, handout=handout)
