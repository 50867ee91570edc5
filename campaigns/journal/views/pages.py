"""The journal's pages. What their forms post to is in `acts`."""

from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.access import require_player
from campaigns.journal.forms import EntryForm, NewEntryForm, PassageForm
from campaigns.journal.queries import entries, subjects, visible
from campaigns.journal.queries.passages import read_passage
from campaigns.journal.queries.versions import versions_of
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry, EntryKind, Passage
from heartbreaker.web.paging import paged
from heartbreaker.web.posted import Posted

EACH_SHELF, ONE_SHELF = 36, 120
SHELVES = {
    EntryKind.PERSON: "People",
    EntryKind.PLACE: "Places",
    EntryKind.THING: "Things",
    EntryKind.NOTE: "Notes",
}


@dataclass(frozen=True)
class Shelf:
    kind: EntryKind
    title: str
    shown: list[entries.EntrySummary]
    left: int
    onward: int


def journal(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    """The start of every shelf, or with `kind` one shelf from `offset` on."""
    asked, order = Posted(request), entries.in_order(viewer)
    only = asked.choice("kind", EntryKind) if asked.has("kind") else None
    start, most = (max(asked.number("offset", 0), 0), ONE_SHELF) if only else (0, EACH_SHELF)
    ids = {
        kind: [pk for pk, its in order if its == kind][start:]
        for kind in ([only] if only else SHELVES)
    }
    shown = entries.summaries(viewer, [pk for shelf in ids.values() for pk in shelf[:most]])
    shelves = [
        Shelf(
            kind,
            SHELVES[kind],
            [e for e in shown if e.kind == kind],
            len(shelf[most:]),
            start + most,
        )
        for kind, shelf in ids.items()
        if shelf
    ]
    deleted = entries.index(viewer, deleted=True) if viewer.plays and not only else []
    return render(
        request, "journal/index.html", {"shelves": shelves, "only": only, "deleted": deleted}
    )


def new_entry(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_player(viewer, "write in the journal")
    context = {"form": NewEntryForm(), "secrecies": visible.secrecies(viewer)}
    return render(request, "journal/new.html", context)


def entry_page(request: HttpRequest, viewer: Membership, entry: Entry) -> HttpResponse:
    whole, linkable = entries.read_entry(viewer, entry), entries.linkable(viewer)
    linked = {tie.trait for tie in whole.connections if tie.linked}
    context = {
        "entry": whole,
        "entry_form": EntryForm(),
        "passage_form": PassageForm(),
        "secrecies": visible.secrecies(viewer),
        "own_traits": [each.trait for each in linkable],
        "linkable": [each for each in linkable if each.trait not in linked],
    }
    template = "journal/deleted.html" if entry.deleted_at else "journal/entry.html"
    return render(request, template, context)


def passage_versions(request: HttpRequest, viewer: Membership, passage: Passage) -> HttpResponse:
    context = {"entry": passage.entry, "passage": read_passage(viewer, passage)}
    earlier = paged(request, "versions", partial(versions_of, viewer, passage))
    return render(request, "journal/versions.html", context | earlier)


def suggestions(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    found = subjects.suggestions(viewer, request.GET.get("q", ""))
    return render(request, "journal/suggestions.html", {"subjects": found})
