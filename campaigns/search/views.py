from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from campaigns.search.queries.results import hit, search
from heartbreaker.web.posted import Posted

PAGE = 30


def search_page(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    asked = Posted(request)
    found = search(viewer, asked.text("q"), asked.maybe_number("before"))
    start = max(asked.number("offset", 0), 0)
    context = {
        "q": asked.text("q"),
        "found": found,
        "hits": [hit(viewer, each, found.words) for each in found.matches[start : start + PAGE]],
        "logged": [hit(viewer, each, found.words) for each in found.logged],
        "further": start + PAGE if start + PAGE < len(found.matches) else None,
    }
    return render(request, "search/results.html", context)
