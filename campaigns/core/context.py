"""What every page inside a campaign knows."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaigns.core.viewing import anywhere_as_player, viewer_of
from campaigns.models.campaign import Role

# A key, its label and its route.
SECTIONS = [
    ("campaign", "Party", "campaign"),
    ("table", "Table", "table"),
    ("stories", "Stories", "stories"),
    ("chronicle", "Chronicle", "chronicle"),
    ("journal", "Journal", "journal"),
    ("search", "Search", "search"),
    ("rules", "Rules", "campaign_rules"),
    ("settings", "Settings", "campaign_settings"),
]
# Pages that are not under their section's own address.
BELONGS = {
    "characters": "campaign",
    "passages": "journal",
    "sessions": "table",
    "scenes": "stories",
    "encounters": "stories",
}


class NavLink(NamedTuple):
    label: str
    url: str
    key: str
    current: bool


def campaign(request: HttpRequest) -> dict[str, Any]:
    viewer = viewer_of(request)
    if not viewer:
        return {"maybe_shared": partial(_may_be_shared, request)}
    return {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "viewing_as": viewer.is_stand_in and viewer.role == Role.PLAYER,
        "live_url": f"{settings.PATH_PREFIX}/live/{viewer.campaign_id}/",
        "nav": [] if viewer.campaign.standalone else _nav(viewer.campaign_id, _section(request)),
    }


def _may_be_shared(request: HttpRequest) -> bool:
    """The room still watches a TV whose link has been revoked."""
    route = request.resolver_match and request.resolver_match.url_name
    return route == "tv" or anywhere_as_player(request)


def _section(request: HttpRequest) -> str:
    """From the address: `/campaigns/1/journal/` and `/journal/7/` are both in the journal."""
    first, *rest = request.path.removeprefix(settings.PATH_PREFIX).strip("/").split("/")
    word = (rest[1:] or ["campaign"])[0] if first == "campaigns" else first
    return BELONGS.get(word, word)


@lru_cache(maxsize=4096)
def _nav(campaign: int, section: str) -> list[NavLink]:
    return [
        NavLink(label, reverse(route, args=[campaign]), key, key == section)
        for key, label, route in SECTIONS
    ]
