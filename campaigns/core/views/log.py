from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.queries.log import read_log
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.web.posted import Posted


def log(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    page = read_log(viewer, Posted(request).maybe_number("before"))
    return render(request, "core/log.html", {"log": page})
