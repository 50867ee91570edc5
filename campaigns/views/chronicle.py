from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.commands import chronicle as commands
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.chronicle import Recollection
from campaigns.queries.chronicle import book
from campaigns.queries.chronicle.reading import PAGE, Place, read_chronicle
from campaigns.web import routes
from campaigns.web.posted import Posted

VOLUME = 5000


@routes.page("campaigns/<int:pk>/chronicle/", on=Campaign)
def chronicle(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """`volume` asks for as much as can be printed at once."""
    asked = Posted(request)
    place = Place(*map(asked.maybe_number, ("story", "session", "after", "before")))
    stretch = read_chronicle(viewer, place, VOLUME if asked.flag("volume") else PAGE)
    context = {
        "stretch": stretch,
        "chapters": book.chapters(stretch),
        "story": stretch.contents.stories.get(place.story or 0),
        "session": stretch.contents.sessions.get(place.session or 0),
    }
    return render(request, "chronicle/chronicle.html", context)


@routes.action("campaigns/<int:pk>/chronicle/add/", on=Campaign)
def add_recollection(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    after = posted.maybe_number("after")
    commands.add_recollection(actor=viewer, text=posted.text("text"), after=after)


@routes.action("recollections/<int:pk>/edit/", on=Recollection)
def edit_recollection(posted: Posted, viewer: Membership, recollection: Recollection) -> None:
    text, base = posted.text("text"), posted.text("base") or None
    commands.edit_recollection(actor=viewer, recollection=recollection, text=text, base=base)


@routes.action("recollections/<int:pk>/remove/", on=Recollection)
def remove_recollection(posted: Posted, viewer: Membership, recollection: Recollection) -> None:
    commands.remove_recollection(actor=viewer, recollection=recollection)
