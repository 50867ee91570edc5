from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.chronicle import commands
from campaigns.chronicle.queries import book
from campaigns.chronicle.queries.reading import PAGE, Bookmark, read_chronicle
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.chronicle import Recollection
from heartbreaker.web.posted import Posted

VOLUME = 5000


def chronicle(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """`volume` asks for as much as can be printed at once."""
    asked = Posted(request)
    place = Bookmark(*map(asked.maybe_number, ("story", "session", "after", "before")))
    stretch = read_chronicle(viewer, place, VOLUME if asked.flag("volume") else PAGE)
    context = {
        "stretch": stretch,
        "chapters": book.chapters(stretch),
        "story": stretch.contents.stories.get(place.story or 0),
        "session": stretch.contents.sessions.get(place.session or 0),
    }
    return render(request, "chronicle/chronicle.html", context)


def add_recollection(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    place = {name: posted.maybe_number(name) for name in ("after", "conflict")}
    commands.add_recollection(actor=viewer, text=posted.text("text"), **place)


def edit_recollection(posted: Posted, viewer: Membership, recollection: Recollection) -> None:
    text, base = posted.text("text"), posted.text("base") or None
    commands.edit_recollection(actor=viewer, recollection=recollection, text=text, base=base)


def remove_recollection(posted: Posted, viewer: Membership, recollection: Recollection) -> None:
    commands.remove_recollection(actor=viewer, recollection=recollection)
