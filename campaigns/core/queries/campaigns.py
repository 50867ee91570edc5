"""Somebody's own campaigns, each as their membership of it."""

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.access import present_members
from campaigns.core.queries.members import heir_of, is_last_gm
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Membership, Role
from heartbreaker.accounts.models import User


def my_campaigns(user: User) -> QuerySet[Membership]:
    return present_members().filter(user=user, campaign__standalone=False)


def other_campaigns(viewer: Membership) -> QuerySet[Membership]:
    """The viewer's places in the other campaigns that they are in."""
    return (
        my_campaigns(viewer.user).exclude(pk=viewer.pk)
        if viewer.user
        else Membership.objects.none()
    )


def deleted_campaigns(user: User) -> QuerySet[Membership]:
    """Those that this person could still restore."""
    run = user.memberships.select_related("campaign").filter(role=Role.GM, removed=False)
    return run.filter(campaign__deleted_at__gt=timezone.now() - KEPT_FOR)


def bequests(user: User) -> list[tuple[Campaign, Membership | None]]:
    """Who would get each campaign that only this person runs, if their account were deleted."""
    return [(gm.campaign, heir_of(gm)) for gm in my_campaigns(user) if is_last_gm(gm)]
