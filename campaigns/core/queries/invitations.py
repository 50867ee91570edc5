"""The links that let people in."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.access import present_members
from campaigns.models.campaign import Campaign, Invitation, Membership
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Missing

Kind = Invitation.Kind
WAY_IN = {"way_in": True}
"""The metadata of a reply's field that holds a link's code. A read-only token is not given it."""
REENTRY_LASTS = timedelta(days=7)
GONE = "This invitation has been used, replaced or withdrawn. Ask whoever sent it for a new one."


def invitation_by(code: str) -> Invitation:
    """Holding the code is the only proof that is asked for."""
    links = unexpired().exclude(kind=Kind.TABLE).filter(campaign__deleted_at=None)
    links = links.select_related("campaign", "member__user", "session")
    link = links.filter(code=code).first() if code.isprintable() else None
    if not link or not _still_good(link):
        raise Missing(GONE)
    return link


def invitations(viewer: Membership) -> list[Invitation]:
    """The campaign's own, for players, spectators and re-entry."""
    if not viewer.is_gm:
        return []
    links = unexpired().filter(kind__in=[Kind.JOIN, Kind.WATCH, Kind.REENTRY], session=None)
    links = links.filter(campaign=viewer.campaign_id).select_related("member__user")
    return [link for link in links.order_by("pk") if _still_good(link)]


def campaigns_own(viewer: Membership, link: Invitation) -> Invitation:
    """Not the demo's, the table view's or a game's, which have their own pages."""
    if link not in invitations(viewer):
        raise Missing
    return link


def invite_codes(viewers: Iterable[Membership]) -> dict[int, str]:
    """By campaign, for those that these viewers run."""
    run = [viewer.campaign_id for viewer in viewers if viewer.is_gm]
    links = Invitation.objects.filter(campaign__in=run, kind=Kind.JOIN)
    return dict(links.values_list("campaign", "code"))


def account_for(user: User | None, link: Invitation) -> User | None:
    """A visitor to the demo follows any other link as a stranger would."""
    return None if user and user.is_demo and not is_demo(link.campaign) else user


def member_invited(user: User | None, link: Invitation) -> Membership | None:
    """Who this person already is in the campaign that the link leads to."""
    return present_members().filter(user=user, campaign=link.campaign_id).first() if user else None


def may_reenter(member: Membership) -> bool:
    """Whoever has a password needs no link, and a GM must not be able to take their place."""
    if not (user := member.user):
        return not member.removed
    return not member.removed and user.is_guest and not user.is_demo


def is_demo(campaign: Campaign) -> bool:
    return campaign.invitations.filter(kind=Kind.DEMO).exists()


def unexpired() -> QuerySet[Invitation]:
    too_old = timezone.now() - REENTRY_LASTS
    return Invitation.objects.exclude(kind=Kind.REENTRY, created_at__lt=too_old)


def _still_good(link: Invitation) -> bool:
    if not (member := link.member):
        return True
    if link.kind == Kind.DEMO:
        return not member.removed and member.user is not None and member.user.is_demo
    return link.kind != Kind.REENTRY or may_reenter(member)
