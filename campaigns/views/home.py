from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import reverse

from campaigns.commands import campaigns
from campaigns.queries.campaigns import deleted_campaigns, my_campaigns
from campaigns.queries.heel.games import my_games
from campaigns.queries.next_steps import outlooks
from campaigns.web import routes
from campaigns.web.posted import Posted
from heartbreaker.accounts.models import Server, User
from heartbreaker.accounts.signing_in import signed_in


@routes.public("")
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return HttpResponseNotAllowed(["GET", "HEAD"])
    if not (user := signed_in(request)):
        return render(request, "welcome.html", {"server": Server.current()})
    context = {
        "outlooks": outlooks(list(my_campaigns(user))[::-1]),
        "games": my_games(user),
        "deleted": deleted_campaigns(user),
    }
    return render(request, "home.html", context)


@routes.action("campaigns/new/")
def create_campaign(posted: Posted, user: User) -> str:
    gm = campaigns.create_campaign(user=user, name=posted.text("name"))
    return reverse("campaign", args=[gm.campaign_id])


@routes.action("campaigns/<int:pk>/restore/")
def restore_campaign(posted: Posted, user: User, pk: int) -> str:
    campaigns.restore_campaign(user=user, campaign=pk)
    messages.success(posted.request, "The campaign is back, just as it was.")
    return reverse("campaign", args=[pk])
