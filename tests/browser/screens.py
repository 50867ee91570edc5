"""Every page of the product, as the address of something in the world."""

from django.test import Client

from tests.clients import Pages
from tests.routes.access import ALLOWED
from tests.routes.walking import WAYS, path_to

# A player is shown these differently from the GM.
FOR_PLAYERS_TOO = {"campaign", "table", "story", "story_scenes", "sheet", "heel_game"}
QUERIES = {"search": "?q=abbot"}


def screens(world):
    """A name, who looks at it, and its path. A new page joins by having a route."""
    for way in (way for way in WAYS if way.method == "GET" and not way.is_api):
        roles, path = ALLOWED[way.name], path_to(way, world) + QUERIES.get(way.name, "")
        if "signed_out" in roles and _is_page(None, path):
            yield f"{way.name}-signed-out", None, path
        if "gm" in roles and _is_page(world.gm, path):
            yield way.name, world.gm, path
        if way.name in FOR_PLAYERS_TOO:
            yield f"{way.name}-player", world.owner, path


def _is_page(member, path):
    client = Pages(member) if member else Client()
    return client.get(path).getvalue().lower().startswith(b"<!doctype")
