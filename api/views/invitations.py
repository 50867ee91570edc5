from dataclasses import dataclass, field
from typing import Literal

from django.http import HttpRequest
from django.urls import reverse
from rest_framework.request import Request

from api import routing
from api.views.campaigns import CampaignReply
from campaigns.core.commands import invitations
from campaigns.core.queries import invitations as links
from campaigns.heel.commands.seating import issue_way_back
from campaigns.heel.queries.details import game_for
from campaigns.heel.queries.shapes import HeelGame
from campaigns.joining.commands import accepting as joining
from campaigns.models.campaign import Campaign, Invitation, Membership, Role
from campaigns.models.heel import Heel
from heartbreaker.accounts.models import User
from heartbreaker.web.sharing import shareable


@dataclass(frozen=True)
class InvitationReply:
    """`join` admits players, `watch` spectators, and `reentry` takes the place of `member`."""

    id: int
    kind: Invitation.Kind
    code: str | None = field(metadata=links.WAY_IN)
    url: str | None = field(metadata=links.WAY_IN)
    member: int | None

    @classmethod
    def of(cls, request: HttpRequest, link: Invitation) -> "InvitationReply":
        url = shareable(request, reverse("join", args=[link.code]))
        return cls(link.pk, Invitation.Kind(link.kind), link.code, url, link.member_id)


@dataclass(frozen=True)
class NewInvitation:
    role: Literal["player", "spectator"] = "player"


@dataclass(frozen=True)
class Acceptance:
    """`name` defaults to the account's. `persona` is for a seat in Achilles' Heel."""

    name: str = ""
    persona: str = ""


@routing.post("invites/<str:code>/accept/")
def accept_invitation(user: User, code: str, body: Acceptance) -> CampaignReply | HeelGame:
    """Answers with the campaign or the game that was joined."""
    session = links.invitation_by(code).session
    member = joining.accept_invitation(user=user, code=code, name=body.name, persona=body.persona)
    return game_for(member, session.heel) if session else CampaignReply.of(member)


@routing.get("campaigns/<int:pk>/invitations/", on=Campaign)
def list_invitations(request: Request, viewer: Membership) -> list[InvitationReply]:
    """Empty for anyone but a GM."""
    return [InvitationReply.of(request, link) for link in links.invitations(viewer)]


@routing.post("campaigns/<int:pk>/invitations/", on=Campaign, status=201)
def replace_invitation(
    request: Request, viewer: Membership, body: NewInvitation
) -> InvitationReply:
    """The old link for that role stops working."""
    return InvitationReply.of(request, invitations.invite(actor=viewer, role=Role(body.role)))


@routing.post("members/<int:pk>/reentry/", on=Membership, status=201)
def issue_reentry(request: Request, viewer: Membership, member: Membership) -> InvitationReply:
    """For a guest, or for someone with no account after an import. It works once, for 7 days."""
    return InvitationReply.of(request, invitations.issue_reentry(actor=viewer, member=member))


@routing.post("heel/<int:pk>/reentry/", on=Heel, status=201)
def heel_reentry(request: Request, viewer: Membership, game: Heel) -> InvitationReply:
    """For the other player of a stand-alone game, if a guest. It works once, for 7 days."""
    return InvitationReply.of(request, issue_way_back(actor=viewer, game=game))


@routing.get("invitations/<int:pk>/", on=Invitation)
def get_invitation(request: Request, viewer: Membership, link: Invitation) -> InvitationReply:
    return InvitationReply.of(request, links.campaigns_own(viewer, link))


@routing.delete("invitations/<int:pk>/", on=Invitation)
def withdraw_invitation(viewer: Membership, link: Invitation) -> None:
    invitations.withdraw_invitation(actor=viewer, invitation=link)
