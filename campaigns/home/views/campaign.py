"""The campaign's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.queries.invitations import invite_codes
from campaigns.core.queries.log import lately
from campaigns.core.queries.members import members
from campaigns.heel.queries.games import interludes
from campaigns.home.queries import outlooks
from campaigns.models.campaign import Campaign, Membership
from campaigns.stories.queries.plans import stories
from campaigns.waiting.forms import EveningForm
from campaigns.waiting.queries import next_evening
from campaigns.webhooks.queries import failing
from characters.queries.party import restorable_by
from characters.queries.roll_call import roll_call


def campaign_page(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    everyone = roll_call(viewer)
    context = {
        "step": outlooks([viewer])[0].step,
        "party": [each for each in everyone if not each.character.departed],
        "departed": [each.character for each in everyone if each.character.departed],
        "restorable": restorable_by(viewer),
        "members": members(viewer),
        "invite_code": invite_codes([viewer]).get(campaign.pk),
        "gathering": viewer.is_gm and not stories(viewer).exists(),
        "games": interludes(viewer, 3),
        "evening": next_evening(campaign),
        "evening_form": EveningForm(),
        "failing": failing(viewer),
        "lately": lately(viewer, 5),
    }
    return render(request, "home/campaign.html", context)
