from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from campaigns.queries.log import read_log
from campaigns.web import routes
from campaigns.web.posted import Posted


@routes.page("campaigns/<int:pk>/chronicle/log/", on=Campaign)
def log(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    page = read_log(viewer, Posted(request).maybe_number("before"))
    return render(request, "chronicle/log.html", {"log": page})
