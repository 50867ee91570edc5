"""Through whose eyes a request sees its campaign."""

from django.http import HttpRequest

from campaigns.models.campaign import Membership, Role

AS_PLAYER = "as_player"


def as_chosen(request: HttpRequest, member: Membership) -> Membership:
    if member.is_gm and request.session.get(AS_PLAYER) == member.campaign_id:
        return Membership.stand_in(member.campaign, Role.PLAYER)
    return member


def show_as(request: HttpRequest, viewer: Membership) -> None:
    """Puts the page inside the viewer's campaign, with its navigation and live updates."""
    request.__dict__["viewer"] = viewer


def viewer_of(request: HttpRequest) -> Membership | None:
    return request.__dict__.get("viewer")


def forget(request: HttpRequest) -> None:
    """So that the page for a hidden thing is the very page for one that does not exist."""
    request.__dict__.pop("viewer", None)
