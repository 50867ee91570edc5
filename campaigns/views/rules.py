from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from campaigns.web import routes
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.stock.rulebook import rulebook, settings_of


@routes.public("rules/")
def rules(request: HttpRequest) -> HttpResponse:
    return _reference(request, Ruleset())


@routes.page("campaigns/<int:pk>/rules/", on=Campaign)
def campaign_rules(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return _reference(request, campaign.rules)


def _reference(request: HttpRequest, ruleset: Ruleset) -> HttpResponse:
    context = {"sections": rulebook(ruleset), "settings": settings_of(ruleset).values()}
    return render(request, "rules/reference.html", context)
