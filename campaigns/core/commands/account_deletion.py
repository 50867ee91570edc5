"""Deleting an account. Its place at each table stays, so the others keep their history."""

from django.db import transaction

from campaigns.core.act import acting_in, record
from campaigns.core.commands.campaigns import put_away
from campaigns.core.commands.members import set_role, take_out
from campaigns.core.queries.members import heir_of, is_last_gm, others
from campaigns.models.campaign import Membership, Role
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import require_not_demo


@transaction.atomic
def delete_account(*, user: User) -> None:
    require_not_demo(user, "delete its account")
    # In one order for everybody, so that two who go at once cannot deadlock.
    for member in user.memberships.filter(removed=False).order_by("campaign"):
        with acting_in(member.campaign) as act:
            member.refresh_from_db(fields=["role", "user"])
            if member.user_id == user.pk:
                act.actor = member
                _depart(member)
    user.delete()


def _depart(member: Membership) -> None:
    # Removed too, so that no re-entry link can ever open their private notes.
    take_out(member)
    record("member.left", f"{member.name} deleted their account.", data={"member": member.pk})
    if member.campaign.deleted_at:
        return
    if not others(member).exists():
        put_away(member)
    elif is_last_gm(member) and not member.campaign.standalone and (heir := heir_of(member)):
        set_role(heir, Role.GM)
        record("member.role", f"The campaign passed to {heir.name}.", data={"member": heir.pk})
