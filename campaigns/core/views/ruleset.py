"""The page of options, drawn from the table that describes them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.commands.campaigns import change_campaign
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.rules.budget import budgeted
from heartbreaker.rules.options import OPTIONS, Budget, OneOf, Option
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.validation import MAX_BOXES
from heartbreaker.web.posted import Posted

BY_KEY = {option.key: option for option in OPTIONS}


def campaign_options(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    rules = campaign.rules
    context = {
        "rows": [_row(option, rules) for option in OPTIONS],
        "budget": [(key, rules.category_name(key), rules.budget[key]) for key in budgeted(rules)],
        "most": MAX_BOXES,
    }
    return render(request, "core/options.html", context)


def set_options(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    """Each option has a form of its own, so two GMs never overwrite each other's."""
    option = BY_KEY[posted.choice("option", BY_KEY)]
    change_campaign(actor=viewer, ruleset={option.key: _read(posted, option, campaign.rules)})
    now = option.describe(viewer.campaign.rules)
    messages.success(posted.request, f"Saved. {option.label}: {now}.")


def _row(option: Option, rules: Ruleset) -> dict[str, object]:
    value = getattr(rules, option.key)
    default = getattr(Ruleset(), option.key)
    return {"option": option, "value": value, "default": default, "said": option.describe(rules)}


def _read(posted: Posted, option: Option, rules: Ruleset) -> object:
    if isinstance(option, OneOf):
        values = {str(choice.value): choice.value for choice in option.choices}
        return values[posted.choice(option.key, values)]
    if isinstance(option, Budget):
        return {key: posted.number(key) for key in budgeted(rules)}
    return posted.maybe_number(option.key)
