"""Following an invitation."""

from django.db import transaction

from campaigns.core.act import Act, acting_in, record
from campaigns.core.commands.members import set_role
from campaigns.core.queries.invitations import GONE, invitation_by, is_demo, member_invited
from campaigns.core.queries.members import namesake
from campaigns.heel.commands.seating import take_seat
from campaigns.models.campaign import Campaign, Invitation, Membership, Role
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import new_guest, require_not_demo
from heartbreaker.rules.errors import Missing, Refusal, TooLarge
from heartbreaker.rules.text import one_line

Kind = Invitation.Kind
MAX_MEMBERS = 1000


@transaction.atomic
def accept_as_guest(*, code: str, name: str = "", persona: str = "", ticket: str = "") -> User:
    """Makes an account too. One made by way of the demo opens nothing else."""
    link = invitation_by(code)
    if link.kind == Kind.SEAT:
        name = name or one_line(persona, "persona")
    called = link.member.name if link.member else name
    guest = new_guest(called, demo=is_demo(link.campaign), ticket=ticket)
    accept_invitation(user=guest, code=code, name=name, persona=persona)
    return guest


def accept_invitation(*, user: User, code: str, name: str = "", persona: str = "") -> Membership:
    """Accepting twice is harmless."""
    with acting_in(invitation_by(code).campaign) as act:
        link = invitation_by(code)  # Again under the lock: it may just have been used.
        link.campaign = act.campaign
        if link.kind == Kind.DEMO:
            raise Missing(GONE)
        if not is_demo(link.campaign):
            require_not_demo(user, "join another game")
        if link.kind == Kind.REENTRY:
            return _reenter(act, user, link)
        act.actor = _admit(act, user, link, one_line(name, "name", required=False))
        if link.kind == Kind.SEAT and link.session:
            take_seat(actor=act.actor, game=link.session.heel, persona=persona)
        return act.actor


def _admit(act: Act, user: User, link: Invitation, name: str) -> Membership:
    role = Role.SPECTATOR if link.kind == Kind.WATCH else Role.PLAYER
    if not (member := member_invited(user, link)):
        return _join(act, user, link, name, role)
    if link.kind == Kind.SEAT:
        member.role = role
        member.save(update_fields=["role"])
    return member


def _join(act: Act, user: User, link: Invitation, name: str, role: Role) -> Membership:
    """Someone who left and comes back finds their characters. Leaving promotes no spectator."""
    campaign = link.campaign
    if link.kind == Kind.JOIN and campaign.members.filter(user=user, role=Role.SPECTATOR).exists():
        role = Role.SPECTATOR
    _require_room(campaign, name)
    fields = {"name": name or user.name, "removed": False}
    member, _ = campaign.members.update_or_create(
        user=user, defaults=fields, create_defaults={**fields, "role": role}
    )
    act.actor = member
    set_role(member, role)
    text = f"{member.name} joined as a {role.label.lower()}."
    record("member.joined", text, data={"member": member.pk})
    return member


def _require_room(campaign: Campaign, name: str) -> None:
    if campaign.members.filter(removed=False).count() >= MAX_MEMBERS:
        raise TooLarge("too_many", f"A campaign holds {MAX_MEMBERS:,} people at most.")
    if name and not campaign.standalone and namesake(campaign, name):
        detail = (
            f"Someone here is already called {name}. If that is you, sign in or tap your name "
            "on the invitation, to keep your characters. If not, add an initial."
        )
        raise Refusal("name_taken", detail, field="name")


def _reenter(act: Act, user: User, link: Invitation) -> Membership:
    member = link.member
    assert member
    if (present := member_invited(user, link)) and present != member:
        detail = f"You are already here as {present.name}. This link is for {member.name}."
        raise Refusal("already_a_member", detail)
    move_place(act, user, member, f"{member.name} came back by a re-entry link.")
    return member


def move_place(act: Act, user: User, member: Membership, text: str) -> None:
    """To this account. So a way back opens nothing else, and shuts out the old phone."""
    act.campaign.members.filter(user=user, removed=True).update(user=None)
    act.actor, member.user = member, user
    member.save(update_fields=["user"])
    act.campaign.invitations.filter(kind=Kind.REENTRY, member=member).delete()
    act.campaign.return_requests.filter(member=member).delete()
    record("member.reentered", text, data={"member": member.pk})
