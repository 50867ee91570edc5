"""A returning guest picks their name on the invitation, and the GM lets them in.

A `ticket` is a secret of the asking browser's, so an approval opens nothing for any other.
"""

import secrets

from django.db import transaction

from campaigns.core.access import require_gm
from campaigns.core.act import acting_in, command, record
from campaigns.core.queries.invitations import invitation_by, is_demo, may_reenter
from campaigns.core.queries.returns import (
    REQUEST_LASTS,
    gms_without_password,
    may_return,
    recent_requests,
    waiting_requests,
)
from campaigns.joining.commands.accepting import move_place
from campaigns.models.campaign import Invitation, Membership, ReturnRequest
from campaigns.models.event import Audience
from heartbreaker.accounts.models import User, digest
from heartbreaker.accounts.ownership import require_owner
from heartbreaker.accounts.people import new_guest
from heartbreaker.rules.errors import Invalid, Missing, Refusal, TooFast

Status = ReturnRequest.Status
MAX_REQUESTS = 100
"""For one campaign, within `REQUEST_LASTS`."""


def ask_to_return(*, code: str, member: int, ticket: str) -> ReturnRequest:
    """Asking twice is harmless, and asking for another place withdraws the first request."""
    if not ticket:
        raise Invalid("no_cookies", "This browser must keep cookies to hold a place.")
    with acting_in(invitation_by(code).campaign) as act:
        link = invitation_by(code)
        if not (place := next((each for each in may_return(link) if each.pk == member), None)):
            raise Refusal("not_a_guest", "That place is not a guest’s. If it is yours, sign in.")
        asked = recent_requests().filter(campaign=act.campaign)
        own = asked.filter(browser=digest(ticket)).exclude(status=Status.REFUSED)
        if same := own.filter(member=place).first():
            return same
        if asked.count() >= MAX_REQUESTS:
            minutes = REQUEST_LASTS.seconds // 60
            raise TooFast("too_fast", f"Too many have asked. Try again in {minutes} minutes.")
        own.update(status=Status.REFUSED)
        text = f"Someone asked to come back as {place.name}."
        record("link.asked", text, data={"member": place.pk}, audience=Audience.GM)
        return ReturnRequest.objects.create(
            campaign=act.campaign,
            invitation=link,
            member=place,
            browser=digest(ticket),
            code=_unused_code({each.code for each in asked}),
        )


@command
def answer_return(*, actor: Membership, asked: ReturnRequest, approve: bool) -> None:
    """An approval is logged for the whole table, as a re-entry link is."""
    require_gm(actor, "let a guest back in")
    if asked not in waiting_requests(actor):
        raise Refusal("not_waiting", "That request has been answered, or has run out.")
    asked.status = Status.APPROVED if approve else Status.REFUSED
    asked.save(update_fields=["status"])
    name, data = asked.member.name, {"member": asked.member_id}
    if approve:
        record("link.approved", f"{actor.name} let {name} back in on a new device.", data=data)
    else:
        text = f"{actor.name} turned away someone who asked to come back as {name}."
        record("link.refused", text, data=data, audience=Audience.GM)


def request_of(link: Invitation, ticket: str) -> ReturnRequest | None:
    return recent_requests().filter(campaign=link.campaign_id, browser=digest(ticket)).last()


@transaction.atomic
def come_back(*, user: User | None, code: str, ticket: str) -> Membership:
    """The place moves to this account, or to a new guest's."""
    with acting_in(invitation_by(code).campaign) as act:
        asked = request_of(invitation_by(code), ticket)
        if not asked or asked.status != Status.APPROVED or not may_reenter(asked.member):
            raise Refusal("not_approved", "The GM has not let you in yet.")
        member = asked.member
        user = user or new_guest(member.name, demo=is_demo(act.campaign), ticket=ticket)
        move_place(act, user, member, f"{member.name} came back on a new device.")
        return member


def rescue_gm(*, member: int, user: User | None = None) -> Invitation:
    """A re-entry link from the server's owner: `user`, or else whoever has its command line."""
    if user:
        require_owner(user)
    if not (gm := gms_without_password().filter(pk=member).first()):
        raise Missing("That is not the GM of a campaign in which no GM has a password.")
    with acting_in(gm.campaign):
        gm.campaign.invitations.filter(kind=Invitation.Kind.REENTRY, member=gm).delete()
        text = f"The server’s owner issued a re-entry link for {gm.name}."
        record("link.reentry", text, data={"member": gm.pk})
        return gm.campaign.invitations.create(kind=Invitation.Kind.REENTRY, member=gm)


def _unused_code(used: set[str]) -> str:
    return secrets.choice([code for code in map(str, range(1000, 10_000)) if code not in used])
