"""No address breaks a route: neither a number nor a character that a database cannot hold."""

import re

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.urls import get_resolver
from heartbreaker.server.pool import environ

from api.routing.endpoint import ENDPOINTS
from heartbreaker.compat.routes import ROUTES
from tests.clients import Api, Pages


def filled(address, number):
    return re.sub(r"<[^>]+>", "a%00b", re.sub(r"<int:\w+>", str(number), address))


@pytest.fixture(autouse=True)
def _every_route():
    assert get_resolver().url_patterns


@pytest.mark.parametrize("number", [2**31, 10**30])
def test_the_api_finds_nothing_there(gm, number):
    api = Api(gm)
    for endpoint in [each for each in ENDPOINTS if "<int:pk>" in each.address]:
        reply = api.send(endpoint.method.upper(), filled(endpoint.address, number), {})
        assert reply.status_code in (403, 404), endpoint.address


def test_no_code_or_name_breaks_the_api(gm):
    api = Api(gm)
    for endpoint in [each for each in ENDPOINTS if re.search("<(?!int:)", each.address)]:
        reply = api.send(endpoint.method.upper(), filled(endpoint.address, gm.campaign_id), {})
        assert reply.status_code in (400, 403, 404), endpoint.address


def test_the_pages_find_nothing_there(gm):
    pages = Pages(gm)
    for route in [each for each in ROUTES if "<" in each.address]:
        ask = pages.post if route.kind == "action" else pages.get
        assert ask(f"/{filled(route.address, 10**30)}").status_code in (403, 404), route.address


def test_json_nested_past_all_reason_is_malformed(gm):
    deep = "[" * 200_000 + "]" * 200_000
    reply = Api(gm).client.post("/api/v1/campaigns/", deep, content_type="application/json")
    assert reply.status_code == 400


def test_what_django_itself_refuses_has_the_apis_shape_of_error(gm):
    reply = Api(gm).client.get("/api/v1/campaigns/", headers={"Host": "no such host"})
    assert (reply.status_code, reply.json()["code"]) == (400, "malformed")


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        (b"text/plain; charset=rot13", "text/plain"),
        (b"text/plain; a*=nope'en'%41", "text/plain"),
        (b'multipart/form-data; charset=utf-7; boundary="a"', 'multipart/form-data; boundary="a"'),
    ],
)
def test_a_request_cannot_choose_the_codec_that_reads_it(sent, read):
    scope = {"method": "POST", "scheme": "http", "path": "/", "query_string": b"q=%41"}
    scope |= {"server": ("here", 80), "client": None, "headers": [(b"content-type", sent)]}
    request = WSGIRequest(environ(scope, b""))
    assert (request.META["CONTENT_TYPE"], request.GET["q"]) == (read, "A")
