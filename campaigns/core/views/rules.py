from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.seed_data.rulebook import rulebook, settings_of


def rules(request: HttpRequest) -> HttpResponse:
    return _reference(request, Ruleset())


def campaign_rules(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return _reference(request, campaign.rules)


def _reference(request: HttpRequest, ruleset: Ruleset) -> HttpResponse:
    context = {"sections": rulebook(ruleset), "settings": settings_of(ruleset).values()}
    return render(request, "core/rules.html", context)
