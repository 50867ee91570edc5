"""The page of options, drawn from the table that describes them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.access import require_gm
from campaigns.core.commands import ruleset as commands
from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.forms import CategoryForm, NewCategoryForm
from campaigns.core.queries.campaigns import other_campaigns
from campaigns.core.queries.categories import in_use
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.rules.budget import allowance, budgeted
from heartbreaker.rules.option_kinds import Budget, Kept, Offered, OneOf, Option
from heartbreaker.rules.options import OPTIONS
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.validation import MAX_BOXES
from heartbreaker.web.posted import Posted

BY_KEY = {option.key: option for option in OPTIONS if not isinstance(option, Offered)}
MOVES = {"up": -1, "down": 1}


def campaign_options(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    rules, users = campaign.rules, in_use(campaign)
    budget = [(key, rules.category_name(key), allowance(key, rules)) for key in budgeted(rules)]
    context = {
        "rows": [_row(option, rules) for option in OPTIONS if not isinstance(option, Kept)],
        "kept": next(_row(option, rules) for option in OPTIONS if isinstance(option, Kept)),
        "budget": budget,
        "total": sum(boxes for _, _, boxes in budget),
        "most": MAX_BOXES,
        "categories": [(each, users.get(each.key, [])) for each in rules.categories],
        "category_form": CategoryForm(),
        "new_category": NewCategoryForm(),
        "sources": list(other_campaigns(viewer)) if viewer.is_gm else [],
    }
    return render(request, "core/options.html", context)


def set_options(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    """Each option has a form of its own, so two GMs never overwrite each other's."""
    option = BY_KEY[posted.choice("option", BY_KEY)]
    value = _boxes(posted, campaign.rules) if isinstance(option, Budget) else _read(posted, option)
    seen, settle = posted.seen(), posted.text("settle")
    change_campaign(actor=viewer, ruleset={option.key: value}, seen=seen, settle=settle)
    now = option.describe(viewer.campaign.rules)
    messages.success(posted.request, f"Saved. {option.label}: {now}.")


def add_category(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "add a category")
    typed = posted.valid(NewCategoryForm)
    commands.add_category(actor=viewer, name=typed["name"], boxes=typed["boxes"] or 0)


def rename_category(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "rename a category")
    name = posted.valid(CategoryForm)["name"]
    key, seen, settle = posted.text("category"), posted.seen(), posted.text("settle")
    commands.rename_category(actor=viewer, key=key, name=name, seen=seen, settle=settle)


def move_category(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "reorder the categories")
    by = MOVES[posted.choice("move", MOVES)]
    key, keys = posted.text("category"), [each.key for each in campaign.rules.categories]
    if key in keys:
        posted.require_shown(key, keys.index(key))
    commands.move_category(actor=viewer, key=key, by=by)


def remove_category(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    commands.remove_category(actor=viewer, key=posted.text("category"))


def copy_ruleset(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "copy a ruleset")
    commands.copy_ruleset(actor=viewer, source=posted.number("source"))
    messages.success(posted.request, "Copied. The log lists what changed.")


def _row(option: Option, rules: Ruleset) -> dict[str, object]:
    value = getattr(rules, option.key)
    default = getattr(Ruleset(), option.key)
    return {"option": option, "value": value, "default": default, "said": option.describe(rules)}


def _read(posted: Posted, option: Option) -> object:
    if isinstance(option, OneOf):
        values = {str(choice.value): choice.value for choice in option.choices}
        return values[posted.choice(option.key, values)]
    return posted.maybe_number(option.key)


def _boxes(posted: Posted, rules: Ruleset) -> dict[str, int]:
    """A category that was added since the page opened has no field."""
    # A page of 1.0.0 names a field by the bare key, which a campaign's own could clash with.
    names = [(key, key) for key in Category] + [(k, f"boxes-{k}") for k in budgeted(rules)]
    return {
        k: posted.number(name) for k, name in names if k in budgeted(rules) and posted.has(name)
    }
