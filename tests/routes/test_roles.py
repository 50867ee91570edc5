import re
from dataclasses import replace

import pytest
from django.conf import settings
from django.test import Client
from django.utils.html import strip_tags

from campaigns.models.campaign import Invitation
from tests.checks import then_undone
from tests.clients import Api, Pages
from tests.routes.access import ALLOWED, MEMBERS, SIGNED_IN
from tests.routes.needs import NEED_OF, NEEDS, UNPROVEN
from tests.routes.states import as_built
from tests.routes.walking import WAYS, path_to, request

TURNED_AWAY = {401, 403, 404}


def test_every_route_is_in_the_table_of_access():
    assert {way.name for way in WAYS} == set(ALLOWED)
    assert {*NEED_OF, *UNPROVEN} <= set(ALLOWED)


def clients_of(world, role):
    member = getattr(world, role, None)
    pages, api = (Pages(member), Api(member).client) if member else (Client(), Client())
    pages.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32  # As a browser has after its first page.
    return pages, api


def attempt(client, way, world, given=None):
    """The status, whether anything happened in the campaign, and the response."""
    cookies = client.cookies.copy()
    with then_undone():
        response = request(client, way, world, path_to(way, world), given=given)
        acted = world.campaign.events.filter(seq__gt=world.campaign.seq).exists()
    client.cookies.clear()
    client.cookies.update(cookies)
    led_to = response.get("Location") or response.get("HX-Redirect", "")
    return 401 if led_to.startswith("/sign-in/?") else response.status_code, acted, response


def refusals_for(role, way):
    if role == "signed_out":
        return {401} if way.on else TURNED_AWAY
    return {404} if way.on and role not in MEMBERS else {403, 404}


@pytest.mark.parametrize("role", [*sorted(SIGNED_IN), "signed_out"])
def test_each_role_is_turned_away_where_it_is_not_allowed(world, role):
    pages, api = clients_of(world, role)
    wrong = []
    for way in (way for way in WAYS if role not in ALLOWED.get(way.name, ())):
        status, acted, _ = attempt(api if way.is_api else pages, way, world)
        if acted or status not in refusals_for(role, way):
            wrong.append(f"{way.name}: {way} gave {status}")
    assert not wrong, "\n".join(wrong)


def trials_in(state):
    """Each way that needs this state, with its values. One that nobody is allowed is the GM's."""
    posts = [replace(way, method="POST") for way in WAYS if way.also_posts]
    for way in WAYS + posts:
        needed, values = NEED_OF.get(way.name, (as_built, {}))
        if needed is state and way.name not in UNPROVEN:
            yield way, ALLOWED.get(way.name) or {"gm"}, values


def reason_in(response):
    text = response.getvalue().decode(errors="replace")
    refusal = re.search(r'class="refusal".*?>(.*)', text, re.DOTALL)
    return " ".join(strip_tags(refusal[1] if refusal else text).split())[:200]


@pytest.mark.parametrize("state", NEEDS, ids=lambda state: state.__name__)
def test_each_role_succeeds_where_it_is_allowed(world, state, dice, monkeypatch):
    world.dice, world.patch, world.rows_of = dice, monkeypatch.setattr, {}
    state(world)
    trials, wrong = list(trials_in(state)), []
    for role in sorted({role for _, roles, _ in trials for role in roles}):
        world.me, (pages, api) = getattr(world, role, None), clients_of(world, role)
        vars(world).update(world.rows_of.get(role, {}))
        for way, _, values in (trial for trial in trials if role in trial[1]):
            given = {name: each(world) if callable(each) else each for name, each in values.items()}
            status, _, response = attempt(api if way.is_api else pages, way, world, given)
            takes_no_form = way.also_posts and status == 405
            if status >= 400 and not takes_no_form:
                wrong.append(f"{way.name}: {way} gave {role} {status}: {reason_in(response)}")
    assert not wrong, "\n".join(["Say in needs.py what these need:", *wrong])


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
        expected = attempt(full, way, world)[:2] if way.method == "GET" else (403, False)
        assert attempt(reader, way, world)[:2] == expected, way
