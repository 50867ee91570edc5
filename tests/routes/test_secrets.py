"""A marker word is in every kind of secret. No route, present or future, may give it away."""

import re
import zipfile
from io import BytesIO

import pytest
from django.test import Client

from tests.checks import then_undone
from tests.clients import Api, Pages
from tests.routes.mishaps import MISHAPS
from tests.routes.walking import WAYS, path_to, request
from tests.world import GMS_SECRET, PLAYERS_SECRET

WORDS = {GMS_SECRET, PLAYERS_SECRET}
MOST_ROWS = 12


def everything_in(response):
    content = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        archive = zipfile.ZipFile(BytesIO(content))
        content = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    content = re.sub(b"</?mark>", b"", content)  # A search marks the half that it was asked for.
    return f"{content.decode(errors='ignore')} {response.headers}".lower()


def rows_for(way, world):
    """Of a long table, the latest rows and the one that holds the GM's prep."""
    if not way.on:
        return [None]
    rows = way.on.objects.filter(**{way.on.CAMPAIGN: world.campaign.pk}).order_by("-pk")
    named = [row for row in vars(world).values() if isinstance(row, way.on)]
    return {*named, *rows[: MOST_ROWS if way.on.__name__ in ("Entry", "Passage") else 2]}


def words_heard(world, pages, api):
    """Where each was heard. A search asks for half of a word, so that its echo is not the word."""
    heard = {}
    # Whoever has an invitation's code can let others in, so it is a secret of the GM's too.
    codes = world.campaign.invitations.values_list("code", flat=True)
    markers = {word: word for word in WORDS} | {code.lower(): GMS_SECRET for code in codes}
    for way in WAYS:
        searches = "search" in way.name or "suggest" in way.name
        queries = [{"q": word[:4]} for word in WORDS] if searches else [{"limit": 500}]
        for row in rows_for(way, world):
            for query in queries:
                client, path = api if way.is_api else pages, path_to(way, world, row)
                cookies = client.cookies.copy()
                with then_undone():
                    response = request(client, way, world, path, query)
                client.cookies.update(cookies)
                assert response.status_code < 500, path
                said = everything_in(response)
                for marker in (m for m in markers if m in said and m not in path.lower()):
                    heard.setdefault(markers[marker], []).append(f"{way.method} {path}")
    return heard


@pytest.mark.parametrize(
    ("role", "own"),
    [("owner", set()), ("spectator", set()), ("other", {PLAYERS_SECRET}), ("gm", {GMS_SECRET})],
)
def test_each_hears_their_own_secrets_and_no_others(world, role, own):
    member = getattr(world, role)
    heard = words_heard(world, Pages(member), Api(member).client)
    assert set(heard) == own, {word: heard[word] for word in set(heard) - own}


def test_a_gm_who_views_as_a_player_hears_none(world):
    pages = Pages(world.gm)
    pages.act("view_as", world.campaign.pk, on="1")
    assert words_heard(world, pages, Client()) == {}


def test_no_route_gives_a_player_what_was_taken_back(world):
    models = {way.on for way in WAYS if way.on}
    newest = {model: getattr(model.objects.order_by("pk").last(), "pk", 0) for model in models}
    words = {f"xyzzy{number}q": each for number, each in enumerate(MISHAPS)}
    for word, each in words.items():
        each(world, word)

    heard, clients = {}, (Pages(world.owner), Api(world.owner).client)
    for way in (way for way in WAYS if way.method == "GET" and (way.on or "tv/" in way.address)):
        new = way.on.objects.filter(pk__gt=newest[way.on]) if way.on else ()
        query = {"q": "xyzz"} if "search" in way.name or "suggest" in way.name else {"limit": 500}
        for row in (None, *new):
            client = clients[way.is_api] if way.on else Client()
            said = everything_in(client.get(path_to(way, world, row), query))
            for word in (word for word in words if word in said):
                heard.setdefault(words[word].__name__, set()).add(way.name)
    assert not heard, "\n".join(f"{name}: {sorted(ways)}" for name, ways in heard.items())
