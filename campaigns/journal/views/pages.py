"""The journal's pages. What their forms post to is in `journal_acts`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.access import require_player
from campaigns.journal.forms import EntryForm, NewEntryForm, PassageForm
from campaigns.journal.queries import entries, subjects, visible
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry, EntryKind

SHELVES = {
    EntryKind.PERSON: "People",
    EntryKind.PLACE: "Places",
    EntryKind.THING: "Things",
    EntryKind.NOTE: "Notes",
}


def journal(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    listed = entries.index(viewer)
    shelves = {title: [e for e in listed if e.kind == kind] for kind, title in SHELVES.items()}
    context = {
        "shelves": [(title, shelf) for title, shelf in shelves.items() if shelf],
        "deleted": entries.index(viewer, deleted=True) if viewer.plays else [],
    }
    return render(request, "journal/index.html", context)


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


def suggestions(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    found = subjects.suggestions(viewer, request.GET.get("q", ""))
    return render(request, "journal/suggestions.html", {"subjects": found})
