from django.http import HttpRequest, HttpResponse

from campaigns.core.access import require_gm
from campaigns.models.campaign import Campaign, Membership
from campaigns.waiting import commands
from campaigns.waiting.calendar import evening_download
from campaigns.waiting.forms import EveningForm
from heartbreaker.web.posted import Posted


def set_next_evening(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "set the next evening")
    commands.set_next_evening(actor=viewer, **posted.valid(EveningForm))


def clear_next_evening(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    if at := viewer.campaign.next_evening:
        posted.require_shown(at.timestamp())
    commands.set_next_evening(actor=viewer, at=None)


def download_evening(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return evening_download(request, campaign)
