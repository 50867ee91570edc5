"""One change to a campaign's categories at a time, and a whole ruleset from another campaign."""

from dataclasses import asdict, replace

from campaigns.core.access import require_gm
from campaigns.core.act import command
from campaigns.core.commands.campaigns import change_campaign, set_rules
from campaigns.core.queries.campaigns import other_campaigns
from campaigns.core.queries.categories import in_use
from campaigns.models.campaign import Membership
from heartbreaker.rules import categories, options
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import NamedCategory


@command
def add_category(*, actor: Membership, name: str, boxes: int = 0) -> None:
    """`boxes` is its starting budget."""
    require_gm(actor, "add a category")
    listed = [*map(asdict, actor.campaign.rules.categories), {"name": name}]
    rules = options.change_options(actor.campaign.rules, {"categories": listed})
    set_rules(actor, options.change_options(rules, {"budget": {rules.categories[-1].key: boxes}}))


@command
def rename_category(
    *, actor: Membership, key: str, name: str, seen: Seen = None, settle: str = ""
) -> None:
    listed, place = _listed(actor, key, "rename a category")
    with Editing(seen, settle) as edit:
        listed[place] = replace(listed[place], name=edit.value("name", name, listed[place].name))
    _offer(actor, listed)


@command
def move_category(*, actor: Membership, key: str, by: int) -> None:
    """`by` is below 0 for a move towards the top of the sheet."""
    listed, place = _listed(actor, key, "reorder the categories")
    moved = listed.pop(place)
    listed.insert(max(place + by, 0), moved)
    _offer(actor, listed)


@command
def remove_category(*, actor: Membership, key: str) -> None:
    listed, place = _listed(actor, key, "remove a category")
    del listed[place]
    _offer(actor, listed)


@command
def copy_ruleset(*, actor: Membership, source: int) -> None:
    """From another campaign that the GM is in. A category that a living sheet here uses stays."""
    require_gm(actor, "copy a ruleset")
    if not (there := other_campaigns(actor).filter(campaign=source).first()):
        raise Invalid("unknown_campaign", "Choose another of your campaigns.", field="source")
    needed = in_use(actor.campaign).keys()
    set_rules(actor, categories.copied(there.campaign.rules, actor.campaign.rules, needed))


def _listed(actor: Membership, key: str, to: str) -> tuple[list[NamedCategory], int]:
    require_gm(actor, to)
    listed = list(actor.campaign.rules.categories)
    keys = [each.key for each in listed]
    if key not in keys:
        raise Invalid("unknown_category", "That category has been removed.", rule="options")
    return listed, keys.index(key)


def _offer(actor: Membership, listed: list[NamedCategory]) -> None:
    change_campaign(actor=actor, ruleset={"categories": [asdict(each) for each in listed]})
