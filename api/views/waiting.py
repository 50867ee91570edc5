from dataclasses import dataclass
from datetime import datetime

from django.http import HttpResponse
from rest_framework.request import Request

from api import routing
from api.routing.plain import plain
from campaigns.models.campaign import Campaign, Membership
from campaigns.waiting import commands
from campaigns.waiting.calendar import CONTENT_TYPE, evening_download
from campaigns.waiting.queries import Turn, Wait, next_evening, waiting_on
from heartbreaker.accounts.models import User

EVENING = "campaigns/<int:pk>/next-evening/"


@dataclass(frozen=True)
class Awaited:
    """`campaign` is null for a stand-alone game. `url` is the path of the page to act on."""

    campaign: int | None
    kind: Wait
    text: str
    url: str

    @classmethod
    def of(cls, turn: Turn) -> "Awaited":
        campaign = turn.member.campaign
        return cls(None if campaign.standalone else campaign.pk, turn.kind, turn.text, turn.url)


@routing.get("waiting/")
def list_waiting(user: User) -> list[Awaited]:
    """What waits on the caller, in every campaign and game, the most pressing first."""
    return [Awaited.of(turn) for turn in waiting_on(user)]


@dataclass(frozen=True)
class NextEvening:
    """`at` is null if none is set, or once it is over."""

    at: datetime | None


@routing.get(EVENING, on=Campaign)
def get_next_evening(campaign: Campaign) -> NextEvening:
    return NextEvening(next_evening(campaign))


@dataclass(frozen=True)
class EveningDate:
    at: datetime


@routing.put(EVENING, on=Campaign)
def set_next_evening(viewer: Membership, body: EveningDate) -> NextEvening:
    """A time with no zone is taken as UTC."""
    commands.set_next_evening(actor=viewer, at=body.at)
    return NextEvening(next_evening(viewer.campaign))


@routing.delete(EVENING, on=Campaign)
def clear_next_evening(viewer: Membership) -> None:
    commands.set_next_evening(actor=viewer, at=None)


@routing.get(f"{EVENING}calendar/", on=Campaign, gives=CONTENT_TYPE)
def download_evening(request: Request, campaign: Campaign) -> HttpResponse:
    return evening_download(plain(request), campaign)
