"""The OpenAPI schema is exact: no request, sound or mangled, gets a reply that departs from it."""

import json
import os

import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.checks import then_undone
from tests.clients import token_for
from tests.routes.walking import WAYS, path_to

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
API = [way for way in WAYS if way.is_api and way.name != way.address]


def test_the_schema_is_valid_and_free_of_warnings(tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", file=file)
    written = json.loads(file.read_text())
    assert sum(map(len, written["paths"].values())) == len(API)
    shapes = written["components"]["schemas"]
    assert shapes["Error"]["required"] == ["code", "detail", "fields", "rule"]
    assert shapes["NewCampaignRequest"]["required"] == ["name"]
    options = shapes["NewCampaignRequest"]["properties"]["ruleset"]["properties"]
    assert set(options) == set(shapes["Ruleset"]["required"])
    assert options["foe_target"]["enum"] == [4, 3, 2]


@pytest.fixture
def schema(world):
    """Django's own test client does the same, to keep the test's transaction open."""
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in ends:
        signal.connect(close_old_connections)


def try_generated(operation, way, world, token, mode):
    """The address names a real row, or nearly every request would stop at a 404."""
    parts = zip(operation.path.split("/"), path_to(way, world).split("/"), strict=True)
    real = {name.strip("{}"): value for name, value in parts if name.startswith("{")}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode))
    def attempt(case):
        case.path_parameters = real
        with then_undone():
            case.call_and_validate(headers={"Authorization": f"Bearer {token}"}, checks=CHECKS)

    attempt()


def test_generated_requests_get_replies_that_follow_it(world, schema):
    tokens = {role: token_for(getattr(world, role).user) for role in ("gm", "owner")}
    for way in API:
        operation = schema.find_operation_by_id(way.name)
        token = tokens["owner" if "heel/" in way.address else "gm"]
        try_generated(operation, way, world, token, schemathesis.GenerationMode.POSITIVE)
        if way.body:
            try_generated(operation, way, world, token, schemathesis.GenerationMode.NEGATIVE)
