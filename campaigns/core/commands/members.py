"""Roles, names, and the ways out of a campaign."""

from campaigns.core import hiding
from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.core.commands.invitations import void_links_known_to, void_reentries_known_to
from campaigns.core.news import gm_stood_down, role_changed
from campaigns.core.queries.members import is_last_gm, namesake
from campaigns.models.campaign import Invitation, Membership, Role
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Refusal

AS = {Role.GM: "a GM", Role.PLAYER: "a player", Role.SPECTATOR: "a spectator"}


@command
def change_member(
    *,
    actor: Membership,
    member: Membership,
    name: str | None = None,
    role: Role | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """Anyone may change their own name."""
    if member != actor:
        require_gm(actor, "change another member")
    with Editing(seen, settle) as edit:
        name = edit.line("name", name, member.name)
        role = edit.value("role", role, Role(member.role))
    _rename(actor, member, name)
    if role != member.role:
        require_gm(actor, "change a role")
        _require_free_to_go(member)
        set_role(member, role)
        _say("role", f"{actor.name} made {member.name} {AS[role]}.", member)


@command
def hand_on_campaign(*, actor: Membership, member: Membership) -> None:
    """The GM stays, as a player."""
    require_gm(actor, "hand on the campaign")
    if member == actor or member.user_id is None:
        raise Refusal("no_heir", "Hand the campaign to somebody else who has joined it.")
    _require_not_the_demos(member)
    set_role(member, Role.GM)
    _require_free_to_go(actor)
    set_role(actor, Role.PLAYER)
    _say("role", f"{actor.name} handed the campaign on to {member.name}.", member)


@command
def remove_member(*, actor: Membership, member: Membership) -> None:
    """Their characters stay. To remove oneself is to leave."""
    if member != actor:
        require_gm(actor, "remove a member")
    _require_free_to_go(member)
    take_out(member)
    if member == actor:
        _say("left", f"{member.name} left the campaign.", member)
    else:
        _say("removed", f"{actor.name} removed {member.name} from the campaign.", member)
        _shut_out(actor, member)


def set_role(member: Membership, role: Role) -> None:
    if role != Role.GM:
        void_reentries_known_to(member)
    stood_down, member.role = member.is_gm and role != Role.GM, role
    member.save(update_fields=["role"])
    hiding.follow_role(member)
    role_changed.send(None, member=member, stood_down=stood_down)


def take_out(member: Membership) -> None:
    member.removed = True
    member.save(update_fields=["removed"])
    Invitation.objects.filter(member=member).delete()
    void_reentries_known_to(member)


def _shut_out(actor: Membership, member: Membership) -> None:
    void_links_known_to(member)
    # One who was a GM before may have left a webhook behind.
    if member.is_gm or actor.campaign.events.filter(kind="webhook.added", actor=member).exists():
        gm_stood_down.send(None, actor=actor)


def _rename(actor: Membership, member: Membership, name: str) -> None:
    if name == member.name:
        return
    if namesake(actor.campaign, name) not in (None, member):
        raise Refusal("name_taken", f"Someone here is already called {name}.", field="name")
    who = f"{member.name} is now" if member == actor else f"{actor.name} renamed {member.name} as"
    _say("renamed", f"{who} {name}.", member)
    member.name = name
    member.save(update_fields=["name"])


def _require_free_to_go(member: Membership) -> None:
    _require_not_the_demos(member)
    if is_last_gm(member):
        raise Refusal("last_gm", "A campaign needs a GM. Hand it on first, or delete it.")


def _require_not_the_demos(member: Membership) -> None:
    if Invitation.objects.filter(kind=Invitation.Kind.DEMO, member=member).exists():
        raise Refusal("demo_only", f"A demo link leads to {member.name}, who stays as they are.")


def _say(what: str, text: str, member: Membership) -> None:
    record(f"member.{what}", text, data={"member": member.pk})
