from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from api import routing
from api.routing.options import SOME_OPTIONS
from campaigns.core.commands import campaigns
from campaigns.core.queries.campaigns import deleted_campaigns, my_campaigns
from campaigns.core.queries.invitations import WAY_IN, invite_codes
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Membership, Role
from heartbreaker.accounts.models import User
from heartbreaker.rules import categories
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import NamedCategory


@dataclass(frozen=True)
class CampaignReply:
    """`member` and `role` are the caller's own. Only a GM is given `invite_code`."""

    id: int
    name: str
    ruleset: Ruleset
    invite_code: str | None = field(metadata=WAY_IN)
    member: int
    role: Role
    paused: bool

    @classmethod
    def of(cls, viewer: Membership) -> "CampaignReply":
        return cls.of_each([viewer])[0]

    @classmethod
    def of_each(cls, viewers: Sequence[Membership]) -> list["CampaignReply"]:
        codes = invite_codes(viewers)
        return [
            cls(c.pk, c.name, c.rules, codes.get(c.pk), me.pk, Role(me.role), c.paused)
            for me, c in ((viewer, viewer.campaign) for viewer in viewers)
        ]


@dataclass(frozen=True)
class NewCampaign:
    name: str
    ruleset: dict[str, Any] | None = field(default=None, metadata=SOME_OPTIONS)


@dataclass(frozen=True)
class CampaignWords:
    """`ruleset` is the whole as it was read. Its parts may be given apart instead: of `options`,
    those that have a single value count.
    """

    name: str | None = None
    budget: dict[str, int] | None = None
    categories: list[NamedCategory] | None = None
    options: dict[str, Any] | None = field(default=None, metadata=SOME_OPTIONS)
    ruleset: dict[str, Any] | None = field(default=None, metadata=SOME_OPTIONS)


@dataclass(frozen=True)
class CampaignChanges:
    """`ruleset` names only the options to change. `base` holds its parts as they were read."""

    name: str | None = None
    ruleset: dict[str, Any] | None = field(default=None, metadata=SOME_OPTIONS)
    base: CampaignWords | None = None
    settle: str = ""


@dataclass(frozen=True)
class DeletedCampaign:
    id: int
    name: str
    kept_until: datetime


@routing.get("campaigns/")
def list_campaigns(user: User) -> list[CampaignReply]:
    return CampaignReply.of_each(list(my_campaigns(user)))


@routing.post("campaigns/", status=201)
def create_campaign(user: User, body: NewCampaign) -> CampaignReply:
    """The caller becomes its GM."""
    gm = campaigns.create_campaign(user=user, name=body.name, ruleset=body.ruleset)
    return CampaignReply.of(gm)


@routing.get("campaigns/<int:pk>/", on=Campaign)
def get_campaign(viewer: Membership) -> CampaignReply:
    return CampaignReply.of(viewer)


@routing.patch("campaigns/<int:pk>/", on=Campaign)
def change_campaign(viewer: Membership, body: CampaignChanges) -> CampaignReply:
    """A running story and an open session keep the options that they began with."""
    base = body.base or CampaignWords()
    whole = base.ruleset or {}
    named = base.categories or categories.listed(
        whole.get("categories") or [], viewer.campaign.rules
    )
    listed = {each.key: each.name for each in named}
    # No limit is read as null, which would count as not read at all.
    read = {key: "" if was is None else was for key, was in (base.options or whole).items()}
    parts = {"name": base.name, "boxes": base.budget or whole.get("budget"), "categories": listed}
    seen = read | parts if body.base else None
    campaigns.change_campaign(
        actor=viewer, name=body.name, ruleset=body.ruleset, seen=seen, settle=body.settle
    )
    return CampaignReply.of(viewer)


@routing.post("campaigns/for-sheets/")
def take_a_sheet(user: User) -> CampaignReply:
    """The caller's campaign for playing with only a sheet, which is made if need be."""
    return CampaignReply.of(campaigns.place_for_sheets(user=user))


@routing.delete("campaigns/<int:pk>/", on=Campaign)
def delete_campaign(viewer: Membership) -> None:
    """A GM can restore it for 30 days."""
    campaigns.delete_campaign(actor=viewer)


@routing.get("campaigns/deleted/")
def list_deleted_campaigns(user: User) -> list[DeletedCampaign]:
    deleted = (gm.campaign for gm in deleted_campaigns(user))
    return [DeletedCampaign(c.pk, c.name, c.deleted_at + KEPT_FOR) for c in deleted if c.deleted_at]


@routing.post("campaigns/<int:pk>/restore/")
def restore_campaign(user: User, pk: int) -> CampaignReply:
    return CampaignReply.of(campaigns.restore_campaign(user=user, campaign=pk))
