"""Who is at the table."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.core.control import characters_in
from campaigns.core.queries.invitations import invitations, may_reenter
from campaigns.models.campaign import Campaign, Invitation, Membership, Role


@dataclass(frozen=True)
class RosterLine:
    member: Membership
    characters: list[str]
    may_reenter: bool
    reentry: Invitation | None


def members(viewer: Membership) -> QuerySet[Membership]:
    return viewer.campaign.members.filter(removed=False).select_related("user")


def roster(viewer: Membership) -> list[RosterLine]:
    links = {link.member_id: link for link in invitations(viewer)}
    played = defaultdict(list)
    for owner, name in characters_in(viewer).values_list("owner", "name"):
        played[owner].append(name)
    return [
        RosterLine(member, played[member.pk], may_reenter(member), links.get(member.pk))
        for member in members(viewer)
    ]


def namesake(campaign: Campaign, name: str) -> Membership | None:
    """Compared here, since SQLite knows the case of ASCII letters only."""
    present = campaign.members.filter(removed=False)
    return next((each for each in present if each.name.casefold() == name.casefold()), None)


def others(member: Membership) -> QuerySet[Membership]:
    """Those who could carry on without this one: after an import, some have no account yet."""
    return members(member).exclude(pk=member.pk).exclude(user=None)


def is_last_gm(member: Membership) -> bool:
    return member.is_gm and not others(member).filter(role=Role.GM).exists()


def heir_of(gm: Membership) -> Membership | None:
    """The player of longest standing, or failing that the spectator."""
    return others(gm).filter(role=Role.PLAYER).first() or others(gm).first()
