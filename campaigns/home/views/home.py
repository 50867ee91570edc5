from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.commands import campaigns
from campaigns.core.forms import CampaignForm
from campaigns.core.queries.campaigns import deleted_campaigns, my_campaigns
from campaigns.core.queries.departures import recent_losses
from campaigns.heel.queries.games import my_games
from campaigns.home.queries import outlooks
from campaigns.waiting.queries import waiting_on
from heartbreaker.accounts.models import Server, User
from heartbreaker.accounts.signing_in import signed_in
from heartbreaker.web.posted import Posted


def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return HttpResponseNotAllowed(["GET", "HEAD"])
    if not (user := signed_in(request)):
        return render(request, "home/welcome.html", {"server": Server.current()})
    context = {
        "outlooks": outlooks(list(my_campaigns(user))[::-1]),
        "my_turns": waiting_on(user),
        "games": my_games(user),
        "losses": recent_losses(user),
        "deleted": deleted_campaigns(user),
        "form": CampaignForm(),
    }
    return render(request, "home/home.html", context)


def create_campaign(posted: Posted, user: User) -> str:
    gm = campaigns.create_campaign(user=user, **posted.valid(CampaignForm))
    return reverse("campaign", args=[gm.campaign_id])


def take_a_sheet(posted: Posted, user: User) -> str:
    return reverse("new_character", args=[campaigns.place_for_sheets(user=user).campaign_id])


def restore_campaign(posted: Posted, user: User, pk: int) -> str:
    campaigns.restore_campaign(user=user, campaign=pk)
    messages.success(posted.request, "The campaign is back, just as it was.")
    return reverse("campaign", args=[pk])
