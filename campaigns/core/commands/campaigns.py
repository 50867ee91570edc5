"""Starting a campaign, setting its options, deleting it and bringing it back."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from campaigns.core.access import present_members, require_gm
from campaigns.core.act import acting_in, command, record
from campaigns.core.news import sheets_changed
from campaigns.core.queries.campaigns import deleted_campaigns, my_campaigns
from campaigns.core.queries.categories import in_use
from campaigns.models.campaign import Campaign, Membership, Role
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import require_not_demo
from heartbreaker.rules import categories, options
from heartbreaker.rules.budget import allowance, budgeted
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Missing, Refusal, TooLarge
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
        record(
            "campaign.created",
            f"{gm.name} started the campaign {gm.campaign.name}.",
            data={"name": gm.campaign.name},
        )
    return gm


def place_for_sheets(*, user: User) -> Membership:
    """For someone who wants only a sheet: a campaign under `honour`, made once and then reused."""
    name = f"{user.name}’s sheets"
    for gm in my_campaigns(user).filter(role=Role.GM, campaign__name=name):
        if gm.campaign.rules.honour:
            return gm
    return create_campaign(user=user, name=name, ruleset={"honour": True, "dice": "typed"})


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
    *,
    actor: Membership,
    name: str | None = None,
    ruleset: Mapping[str, object] | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """`ruleset` names only the options to change.

    The budget is `seen` as a grid of `boxes`, `categories` as their names by key, in order, and
    any other option under its own key.
    """
    require_gm(actor, "change the campaign")
    with Editing(seen, settle) as edit:
        name = edit.line("name", name, actor.campaign.name)
        if seen and ruleset and isinstance(boxes := ruleset.get("budget"), Mapping):
            ruleset = {**ruleset, "budget": _budget(edit, boxes, actor.campaign.rules)}
        if seen and ruleset and "categories" in ruleset and (was := seen.get("categories")):
            listed = _categories(edit, was, ruleset["categories"], actor.campaign.rules)
            ruleset = {**ruleset, "categories": listed}
        if seen and ruleset:
            ruleset = {**ruleset, **_single_values(edit, ruleset, actor.campaign.rules)}
    _rename(actor, name)
    if ruleset is not None:
        set_rules(actor, options.change_options(actor.campaign.rules, ruleset))


@command
def delete_campaign(*, actor: Membership) -> None:
    require_gm(actor, "delete the campaign")
    put_away(actor)


def _single_values(edit: Editing, sent: Mapping[str, object], rules: Ruleset) -> dict[str, object]:
    now = rules.dump()
    return {
        each.key: edit.value(each.key, sent[each.key], now[each.key], clear=True, label=each.label)
        for each in options.SINGLE_VALUED
        if each.key in sent
    }


def _budget(edit: Editing, boxes: Mapping[str, object], rules: Ruleset) -> Mapping[str, object]:
    """A key that is no category's is left for the options to refuse."""
    now = {key: allowance(key, rules) for key in budgeted(rules)}
    known = {key: count for key, count in boxes.items() if key in now}
    return {**boxes, **edit.grid("boxes", known, now, rules.category_name)}


def _categories(
    edit: Editing, was: Mapping[str, str], sent: object, rules: Ruleset
) -> list[dict[str, str]]:
    """In the saved order, unless the editor did more than add at the end."""
    mine = {each.key: each.name for each in categories.listed(sent, rules)}
    now = {each.key: each.name for each in rules.categories}
    names = now | edit.grid("categories", dict.fromkeys(was) | mine, now, rules.category_name)
    moved = list(mine) != [key for key in {**was, **mine} if key in mine]
    order = {**mine, **names} if moved else names
    return [{"key": key, "name": name} for key in order if (name := names[key])]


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


def _require_unused(campaign: Campaign, rules: Ruleset) -> None:
    """Of the categories that these rules would remove."""
    offered = {each.key for each in rules.categories}
    gone = [each for each in campaign.rules.categories if each.key not in offered]
    users = in_use(campaign) if gone else {}
    for each in gone:
        if each.key in users:
            who = users[each.key][0]
            detail = f"{each.name} cannot be removed while a living sheet uses it, as {who}’s does."
            raise Refusal("category_in_use", detail, rule="characters", field="categories")


def _rename(actor: Membership, name: str) -> None:
    if name != actor.campaign.name:
        actor.campaign.name = name
        actor.campaign.save(update_fields=["name"])
        record(
            "campaign.renamed", f"{actor.name} renamed the campaign {name}.", data={"name": name}
        )


def set_rules(actor: Membership, rules: Ruleset) -> None:
    _require_unused(actor.campaign, rules)
    if changed := options.differences(actor.campaign.rules, rules):
        before, actor.campaign.ruleset = actor.campaign.rules.dump(), rules.dump()
        actor.campaign.save(update_fields=["ruleset"])
        sheets_changed.send(None, campaign=actor.campaign)
        record(
            "campaign.options",
            f"{actor.name} changed the rules. {'. '.join(changed)}.",
            data={"before": before, "after": rules.dump()},
        )
