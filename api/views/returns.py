from dataclasses import dataclass

from rest_framework.request import Request

from api import routing
from api.views.invitations import InvitationReply
from campaigns.core.queries.returns import gms_for_owner, waiting_requests
from campaigns.joining.commands import returning
from campaigns.models.campaign import Campaign, Membership, ReturnRequest
from heartbreaker.accounts.models import User


@dataclass(frozen=True)
class Returning:
    """Someone asks for `member`'s place, and their screen shows `code`."""

    id: int
    member: int
    name: str
    code: str


@routing.get("campaigns/<int:pk>/returns/", on=Campaign)
def list_returns(viewer: Membership) -> list[Returning]:
    """The guests who wait for a GM to let them back in. Empty for anyone else."""
    asking = waiting_requests(viewer)
    return [Returning(each.pk, each.member_id, each.member.name, each.code) for each in asking]


@dataclass(frozen=True)
class ReturnAnswer:
    approve: bool


@routing.post("returns/<int:pk>/answer/", on=ReturnRequest)
def answer_return(viewer: Membership, asked: ReturnRequest, body: ReturnAnswer) -> None:
    returning.answer_return(actor=viewer, asked=asked, approve=body.approve)


@dataclass(frozen=True)
class GuestGm:
    member: int
    name: str
    campaign_name: str


@routing.get("server/guest-gms/")
def list_guest_gms(user: User) -> list[GuestGm]:
    """For the server's owner: the GMs of campaigns in which no GM has a password."""
    return [GuestGm(gm.pk, gm.name, gm.campaign.name) for gm in gms_for_owner(user)]


@dataclass(frozen=True)
class WhichGm:
    member: int


@routing.post("server/guest-gms/reentry/", status=201, keep="apart")
def rescue_gm(request: Request, user: User, body: WhichGm) -> InvitationReply:
    """A re-entry link for one of them. The campaign's log shows that it was made."""
    return InvitationReply.of(request, returning.rescue_gm(user=user, member=body.member))
