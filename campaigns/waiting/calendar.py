"""The next evening as an iCalendar file."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from campaigns.models.campaign import Campaign
from campaigns.waiting.queries import EVENING, next_evening
from heartbreaker.accounts.models import digest
from heartbreaker.rules.errors import Missing
from heartbreaker.web.downloads import download

CONTENT_TYPE = "text/calendar"


def evening_download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not (at := next_evening(campaign)):
        raise Missing("No next evening has been set.")
    event, calendar = Event(), Calendar()
    table = request.build_absolute_uri(reverse("table", args=[campaign.pk]))
    for name, value in {
        "uid": digest(f"{campaign.created_at} {at}"),
        "dtstamp": timezone.now(),
        "dtstart": at,
        "dtend": at + EVENING,
        "summary": campaign.name,
        "description": f"An evening of Fantasy Heartbreaker. The table is at {table}",
        "url": table,
    }.items():
        event.add(name, value)
    calendar.add("prodid", "-//Heartbreaker//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return download(calendar.to_ical(), f"{CONTENT_TYPE}; charset=utf-8", campaign.name, ".ics")
