"""Who is at the table."""

from django.db.models import QuerySet

from campaigns.models.campaign import Membership, Role


def members(viewer: Membership) -> QuerySet[Membership]:
    return viewer.campaign.members.filter(removed=False).select_related("user")


def others(member: Membership) -> QuerySet[Membership]:
    """Those who could carry on without this one: after an import, some have no account yet."""
    return members(member).exclude(pk=member.pk).exclude(user=None)


def is_last_gm(member: Membership) -> bool:
    return member.is_gm and not others(member).filter(role=Role.GM).exists()


def heir_of(gm: Membership) -> Membership | None:
    """The player of longest standing, or failing that the spectator."""
    return others(gm).filter(role=Role.PLAYER).first() or others(gm).first()
