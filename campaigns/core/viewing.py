"""Through whose eyes a request sees its campaign."""

from django.http import HttpRequest

from campaigns.core import news
from campaigns.models.campaign import Membership, Role

AS_PLAYER = "as_player"


def as_chosen(request: HttpRequest, member: Membership) -> Membership:
    if member.is_gm and member.campaign_id in _seen_as_player(request):
        return Membership.stand_in(member.campaign, Role.PLAYER)
    return member


def choose(request: HttpRequest, campaign: int, *, as_player: bool) -> None:
    others = [pk for pk in _seen_as_player(request) if pk != campaign]
    request.session[AS_PLAYER] = [*others, campaign] if as_player else others
    request.session.save()  # The sockets of the browser's other tabs are about to read it.
    news.doubt(request.user.pk or 0)


def anywhere_as_player(request: HttpRequest) -> bool:
    """For a page that must not say which campaign it is in. See `forget`."""
    return hasattr(request, "session") and bool(_seen_as_player(request))


def show_as(request: HttpRequest, viewer: Membership) -> None:
    """Puts the page inside the viewer's campaign, with its navigation and live updates."""
    request.__dict__["viewer"] = viewer


def viewer_of(request: HttpRequest) -> Membership | None:
    return request.__dict__.get("viewer")


def forget(request: HttpRequest) -> None:
    """So that the page for a hidden thing is the very page for one that does not exist."""
    request.__dict__.pop("viewer", None)


def _seen_as_player(request: HttpRequest) -> list[int]:
    """A session of 1.0.0 holds one campaign's id, and no list."""
    chosen = request.session.get(AS_PLAYER) or []
    return chosen if isinstance(chosen, list) else [chosen]
