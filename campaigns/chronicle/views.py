from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.chronicle import commands
from campaigns.chronicle.forms import RecollectionForm
from campaigns.chronicle.queries.book import LINES, read_book
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.chronicle import Recollection
from campaigns.models.conflict import Conflict
from campaigns.table.queries import conflicts
from heartbreaker.web.posted import Posted

VOLUME = 5000


def chronicle(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """`volume` asks for as much as can be printed at once."""
    asked = Posted(request)
    place = Bookmark(*map(asked.maybe_number, ("story", "session", "after", "before")))
    book = read_book(viewer, place, VOLUME if asked.flag("volume") else LINES)
    context = {
        "book": book,
        "story": book.outline.stories.get(place.story or 0),
        "session": book.outline.sessions.get(place.session or 0),
        "here": {chapter.story.pk for chapter in book.chapters if chapter.story and chapter.cast},
        "storyless": not book.outline.stories,
        "company": [row for row in book.cast.values() if row.first_sheet and not row.deleted_at],
        "form": RecollectionForm(),
    }
    return render(request, "chronicle/chronicle.html", context)


def conflict_dice(request: HttpRequest, viewer: Membership, conflict: Conflict) -> HttpResponse:
    """With `write`, only the place to say what happened."""
    context = {"conflict": conflicts.conflict(viewer, conflict), "form": RecollectionForm()}
    writing = Posted(request).flag("write")
    return render(request, f"chronicle/{'what_happened' if writing else 'dice'}.html", context)


def show_recollection(
    request: HttpRequest, viewer: Membership, recollection: Recollection
) -> HttpResponse:
    context = {"recollection": recollection, "form": RecollectionForm()}
    return render(request, "chronicle/recollection.html", context)


def add_recollection(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    place = {name: posted.maybe_number(name) for name in ("after", "conflict", "session")}
    commands.add_recollection(actor=viewer, text=posted.valid(RecollectionForm)["text"], **place)


def edit_recollection(posted: Posted, viewer: Membership, recollection: Recollection) -> None:
    commands.edit_recollection(
        actor=viewer,
        recollection=recollection,
        text=posted.text("text"),
        base=posted.text("was_text") or posted.text("base") or None,
        settle=posted.text("settle"),
    )


def remove_recollection(posted: Posted, viewer: Membership, recollection: Recollection) -> str:
    posted.require_shown(recollection.text)
    commands.remove_recollection(actor=viewer, recollection=recollection)
    place = f"?story={recollection.story_id}" if recollection.story_id else ""
    return reverse("chronicle", args=[viewer.campaign_id]) + place
