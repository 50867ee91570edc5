"""Starting a campaign, setting its options, deleting it and bringing it back."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from campaigns.core.access import present_members, require_gm
from campaigns.core.act import acting_in, command, record
from campaigns.core.news import sheets_changed
from campaigns.core.queries.campaigns import deleted_campaigns
from campaigns.models.campaign import Campaign, Membership, Role
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import require_not_demo
from heartbreaker.rules import options
from heartbreaker.rules.errors import Missing, TooLarge
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.text import one_line

MAX_CAMPAIGNS = 1000


@transaction.atomic
def create_campaign(
    *, user: User, name: str, ruleset: Mapping[str, object] | None = None
) -> Membership:
    rules = options.change_options(Ruleset(), ruleset or {})
    gm = found_campaign(user, name, rules=rules)
    with acting_in(gm.campaign) as act:
        act.actor = gm
        record("campaign.created", f"{gm.name} started the campaign {gm.campaign.name}.")
    return gm


def found_campaign(
    user: User,
    name: str,
    *,
    standalone: bool = False,
    role: Role = Role.GM,
    member_name: str = "",
    rules: Ruleset | None = None,
) -> Membership:
    """A campaign with one member and an empty log. Call it inside a transaction."""
    require_not_demo(user, "start a game of its own")
    running = present_members().filter(user=user, role=Role.GM, campaign__standalone=False)
    if not standalone and running.count() >= MAX_CAMPAIGNS:
        raise TooLarge("too_many", f"One person can run {MAX_CAMPAIGNS:,} campaigns at most.")
    campaign = Campaign.objects.create(
        name=one_line(name, "name"), standalone=standalone, ruleset=(rules or Ruleset()).dump()
    )
    if not standalone:
        campaign.invitations.create()
    return campaign.members.create(user=user, name=member_name or user.name, role=role)


@command
def change_campaign(
    *, actor: Membership, name: str | None = None, ruleset: Mapping[str, object] | None = None
) -> None:
    """`ruleset` names only the options to change."""
    require_gm(actor, "change the campaign")
    if name is not None:
        _rename(actor, one_line(name, "name"))
    if ruleset is not None:
        _set_rules(actor, options.change_options(actor.campaign.rules, ruleset))


@command
def delete_campaign(*, actor: Membership) -> None:
    require_gm(actor, "delete the campaign")
    put_away(actor)


def put_away(actor: Membership) -> None:
    actor.campaign.deleted_at = timezone.now()
    actor.campaign.save(update_fields=["deleted_at"])
    record("campaign.deleted", f"{actor.name} deleted the campaign.")


def restore_campaign(*, user: User, campaign: int) -> Membership:
    if not (gm := deleted_campaigns(user).filter(campaign=campaign).first()):
        raise Missing
    with acting_in(gm.campaign) as act:
        if gm.campaign.deleted_at:
            act.actor, gm.campaign.deleted_at = gm, None
            gm.campaign.save(update_fields=["deleted_at"])
            record("campaign.restored", f"{gm.name} restored the campaign.")
    return gm


def _rename(actor: Membership, name: str) -> None:
    if name != actor.campaign.name:
        actor.campaign.name = name
        actor.campaign.save(update_fields=["name"])
        record("campaign.renamed", f"{actor.name} renamed the campaign {name}.")


def _set_rules(actor: Membership, rules: Ruleset) -> None:
    if changed := options.differences(actor.campaign.rules, rules):
        actor.campaign.ruleset = rules.dump()
        actor.campaign.save(update_fields=["ruleset"])
        sheets_changed.send(None, campaign=actor.campaign)
        record("campaign.options", f"{actor.name} changed the rules. {'. '.join(changed)}.")
