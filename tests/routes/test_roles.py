import pytest
from django.test import Client

from campaigns.models.campaign import Invitation
from tests.checks import then_undone
from tests.clients import Api, Pages
from tests.routes.access import ALLOWED, MEMBERS, SIGNED_IN
from tests.routes.walking import WAYS, path_to, request

TURNED_AWAY = {401, 403, 404}


def test_every_route_is_in_the_table_of_access():
    assert {way.name for way in WAYS} == set(ALLOWED)


def clients_of(world, role):
    if role == "signed_out":
        return Client(), Client()
    return Pages(getattr(world, role)), Api(getattr(world, role)).client


def attempt(client, way, world):
    """The status, and whether anything happened in the campaign."""
    cookies = client.cookies.copy()
    with then_undone():
        response = request(client, way, world, path_to(way, world))
        acted = world.campaign.events.filter(seq__gt=world.campaign.seq).exists()
    client.cookies.update(cookies)
    led_to = response.get("Location") or response.get("HX-Redirect", "")
    return 401 if led_to.startswith("/sign-in/?") else response.status_code, acted


def refusals_for(role, way):
    if role == "signed_out":
        return {401} if way.on else TURNED_AWAY
    return {404} if way.on and role not in MEMBERS else {403, 404}


@pytest.mark.parametrize("role", [*sorted(SIGNED_IN), "signed_out"])
def test_each_role_gets_in_where_it_may_and_nowhere_else(world, role):
    pages, api = clients_of(world, role)
    wrong = {}
    for way in WAYS:
        status, acted = attempt(api if way.is_api else pages, way, world)
        if role in ALLOWED.get(way.name, ()):
            right = status not in TURNED_AWAY and status < 500
        else:
            right = status in refusals_for(role, way) and not acted
        if not right:
            wrong[f"{way.name}: {way}"] = status
    assert not wrong, "\n".join(f"{way} gave {status}" for way, status in wrong.items())


def test_a_read_only_token_is_given_no_code_that_lets_anyone_in(world):
    game = Api(world.gm).post("heel/", role="hero", persona="Dawn")
    codes = Invitation.objects.values_list("code", flat=True)
    paths = [path_to(way, world) for way in WAYS if way.is_api and way.method == "GET"]

    def heard(client):
        said = b"".join(
            client.get(path).content for path in [*paths, f"/api/v1/heel/{game['id']}/"]
        )
        return {code for code in codes if code.encode() in said}

    assert heard(Api(world.gm).client) == set(codes.exclude(kind="demo"))
    assert heard(Api(world.gm, read_only=True).client) == set()


def test_a_read_only_token_reads_as_its_owner_and_changes_nothing(world):
    reader, full = Api(world.gm, read_only=True).client, Api(world.gm).client
    for way in (way for way in WAYS if way.is_api):
        expected = attempt(full, way, world) if way.method == "GET" else (403, False)
        assert attempt(reader, way, world) == expected, way
