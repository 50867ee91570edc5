"""Guests who have lost their browser, and ask for their place back."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.core.access import present_members
from campaigns.core.queries.invitations import may_reenter
from campaigns.models.campaign import Invitation, Membership, ReturnRequest, Role
from heartbreaker.accounts.models import User
from heartbreaker.accounts.ownership import require_owner

REQUEST_LASTS = timedelta(minutes=15)


def may_return(link: Invitation) -> list[Membership]:
    """Whose places can be asked for. The spectators' link names only spectators."""
    if link.session_id or link.kind not in (Invitation.Kind.JOIN, Invitation.Kind.WATCH):
        return []
    members = link.campaign.members.select_related("user")
    if link.kind == Invitation.Kind.WATCH:
        members = members.filter(role=Role.SPECTATOR)
    return [member for member in members if may_reenter(member)]


def recent_requests() -> QuerySet[ReturnRequest]:
    rows = ReturnRequest.objects.filter(created_at__gt=timezone.now() - REQUEST_LASTS)
    return rows.select_related("member__user").order_by("pk")


def waiting_requests(viewer: Membership) -> list[ReturnRequest]:
    if not viewer.is_gm:
        return []
    rows = recent_requests().filter(campaign=viewer.campaign_id)
    waiting = rows.filter(status=ReturnRequest.Status.WAITING)
    return [each for each in waiting if may_reenter(each.member)]


def gms_without_password() -> QuerySet[Membership]:
    """Of the campaigns in which no GM has one, so that a lost browser may leave them with no GM."""
    gms = present_members().filter(role=Role.GM, campaign__standalone=False)
    safe = gms.filter(campaign=OuterRef("campaign"), user__is_guest=False)
    return gms.exclude(Exists(safe)).exclude(user__is_demo=True).order_by("campaign", "pk")


def gms_for_owner(user: User) -> list[Membership]:
    require_owner(user)
    return list(gms_without_password())
