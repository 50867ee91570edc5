from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core import access, viewing
from campaigns.core.queries.events import latest_act
from campaigns.models.campaign import Campaign, Membership
from campaigns.table.queries.overview import tv_code
from campaigns.table.queries.screen import screen


def table(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    context = {**_shown_to(viewer), "latest_act": latest_act(viewer), "tv_code": tv_code(viewer)}
    return render(request, "table/table.html", context)


def tv(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.viewer_by_link(code)
    viewing.show_as(request, viewer)
    context = {
        **_shown_to(viewer),
        "live_url": f"{settings.PATH_PREFIX}/live/tv/{code}/",
        "on_tv": True,
    }
    return render(request, "table/tv.html", context)


def _shown_to(viewer: Membership) -> dict[str, object]:
    shown = screen(viewer)
    return {"screen": shown, "table": shown.table}
