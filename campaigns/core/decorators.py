"""Views of something in a campaign. A hidden row and a missing one give the same 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest

from campaigns.core import access, viewing
from campaigns.core.first_read import find_to_change
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Membership
from heartbreaker.accounts.idempotency import Retention
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Missing
from heartbreaker.web import replies
from heartbreaker.web.decorators import View, action, page
from heartbreaker.web.posted import Posted


def member_page(function: View, on: type[InCampaign]) -> View:
    """A GET. The function takes the request, the viewer, and the row that `pk` names."""
    return page(members_only(function, on))


def member_action(
    function: Callable[..., Any], on: type[InCampaign], keep: Retention = "answer"
) -> View:
    """A POST. A retry is answered before its row is looked for: the act may have removed it."""
    return action(members_only(_numbered(function), on), keep)


def members_only(function: Callable[..., Any], on: type[InCampaign]) -> Callable[..., Any]:
    """Gives the function the viewer and the row, in place of the user and `pk`."""

    @wraps(function)
    def look_up(first: HttpRequest | Posted, user: User, pk: int, **parts: Any) -> Any:
        request = first.request if isinstance(first, Posted) else first
        find = find_to_change if isinstance(first, Posted) else access.find
        member, row = find(user, on, pk)
        viewer = viewing.as_chosen(request, member)
        viewing.show_as(request, viewer)
        try:
            return function(first, viewer, access.seen_by(viewer, row), **parts)
        except Missing:
            viewing.forget(request)
            raise

    vars(look_up)["on"] = on
    return look_up


def _numbered(function: Callable[..., Any]) -> Callable[..., Any]:
    """The reply says how far the act took the log, so that a page can wait to be pushed it."""

    @wraps(function)
    def act(posted: Posted, viewer: Membership, row: InCampaign, **parts: Any) -> Any:
        before = viewer.campaign.seq
        outcome = function(posted, viewer, row, **parts)
        if outcome is None and viewer.campaign.seq > before:
            outcome = replies.acted(posted.request)
            outcome["Heartbreaker-Seq"] = viewer.campaign.seq
        return outcome

    return act
