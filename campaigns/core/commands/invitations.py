"""Making and withdrawing the links that let people in."""

from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.core.queries.invitations import campaigns_own, may_reenter
from campaigns.models.campaign import Invitation, Membership, ReturnRequest, Role
from campaigns.models.event import Audience
from heartbreaker.accounts.models import new_code
from heartbreaker.rules.errors import Refusal

Kind = Invitation.Kind
KIND_FOR = {Role.PLAYER: Kind.JOIN, Role.SPECTATOR: Kind.WATCH}


@command
def invite(*, actor: Membership, role: Role = Role.PLAYER) -> Invitation:
    """A new link, in place of any that there was for this role."""
    require_gm(actor, "invite people")
    actor.campaign.invitations.filter(kind=KIND_FOR[role], session=None).delete()
    text = f"{actor.name} made a new invitation for {role}s."
    record("link.made", text, data={"role": str(role)}, audience=Audience.GM)
    return actor.campaign.invitations.create(kind=KIND_FOR[role])


@command
def issue_reentry(*, actor: Membership, member: Membership) -> Invitation:
    """Logged for the whole table, since whoever holds the link can take that person's place."""
    require_gm(actor, "issue a re-entry link")
    if not may_reenter(member):
        raise Refusal("not_a_guest", f"{member.name} has another way in, and needs no link.")
    actor.campaign.invitations.filter(kind=Kind.REENTRY, member=member).delete()
    text = f"{actor.name} issued a re-entry link for {member.name}."
    record("link.reentry", text, data={"member": member.pk})
    return actor.campaign.invitations.create(kind=Kind.REENTRY, member=member)


@command
def withdraw_invitation(*, actor: Membership, invitation: Invitation) -> None:
    campaigns_own(actor, invitation).delete()
    record("link.withdrawn", f"{actor.name} withdrew an invitation.", audience=Audience.GM)


def void_links_known_to(member: Membership) -> None:
    """Someone who was removed must not walk back in, or go on watching."""
    links = Invitation.objects.filter(campaign=member.campaign_id, session=None)
    links.filter(kind=Kind.TABLE).delete()
    for link in links.filter(kind__in=KIND_FOR.values()):
        link.code = new_code()
        link.save(update_fields=["code"])


def void_reentries_known_to(member: Membership) -> None:
    """Someone who is no longer a GM must not take another's place, private notes and all."""
    if member.is_gm:
        Invitation.objects.filter(campaign=member.campaign_id, kind=Kind.REENTRY).delete()
        ReturnRequest.objects.filter(campaign=member.campaign_id).delete()
