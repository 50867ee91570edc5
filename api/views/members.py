from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from api import routing
from api.views.campaigns import CampaignReply
from campaigns.core import access
from campaigns.core.commands import members
from campaigns.core.queries import members as roster
from campaigns.models.campaign import Campaign, Membership, Role


@dataclass(frozen=True)
class MemberReply:
    """`account` is `none` for someone who has not come back since an import."""

    id: int
    name: str
    role: Role
    account: Literal["full", "guest", "none"]
    joined_at: datetime

    @classmethod
    def of(cls, member: Membership) -> "MemberReply":
        return cls(member.pk, member.name, Role(member.role), member.account, member.joined_at)


@dataclass(frozen=True)
class MemberFields:
    name: str | None = None
    role: Role | None = None


@dataclass(frozen=True)
class MemberChanges(MemberFields):
    base: MemberFields | None = None
    settle: str = ""


@dataclass(frozen=True)
class Heir:
    member: int


@routing.get("campaigns/<int:pk>/members/", on=Campaign)
def list_members(viewer: Membership) -> list[MemberReply]:
    return [MemberReply.of(member) for member in roster.members(viewer)]


@routing.get("members/<int:pk>/", on=Membership)
def get_member(member: Membership) -> MemberReply:
    return MemberReply.of(member)


@routing.patch("members/<int:pk>/", on=Membership)
def change_member(viewer: Membership, member: Membership, body: MemberChanges) -> MemberReply:
    """Anyone may change their own name. The rest is the GM's."""
    seen = vars(body.base) if body.base else None
    members.change_member(
        actor=viewer, member=member, name=body.name, role=body.role, seen=seen, settle=body.settle
    )
    return MemberReply.of(member)


@routing.delete("members/<int:pk>/", on=Membership)
def remove_member(viewer: Membership, member: Membership) -> None:
    """To remove oneself is to leave.

    Removing another replaces the invitations and revokes the TV link; if they were a GM, it also
    pauses the webhooks.
    """
    members.remove_member(actor=viewer, member=member)


@routing.post("campaigns/<int:pk>/hand-on/", on=Campaign)
def hand_on_campaign(viewer: Membership, body: Heir) -> CampaignReply:
    """That member becomes a GM, and the caller a player."""
    members.hand_on_campaign(actor=viewer, member=access.get(viewer, Membership, body.member))
    return CampaignReply.of(viewer)
