"""The product as one person meets it, without a server."""

import json
import secrets

from django.test import Client
from django.urls import reverse

from heartbreaker.accounts.models import ApiToken, digest


def token_for(user, **options):
    secret = secrets.token_urlsafe()
    ApiToken.objects.create(user=user, name="Test", digest=digest(secret), **options)
    return secret


class Api:
    """`get`, `post` and `patch` expect success and give the JSON; `send` gives the response."""

    def __init__(self, who, **options):
        self.token = token_for(getattr(who, "user", who), **options)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})

    def send(self, method, path, body=None, key=None):
        return self.client.generic(
            method,
            f"/api/v1/{path}",
            "" if body is None else json.dumps(body),
            content_type="application/json",
            headers={"Idempotency-Key": key} if key else {},
        )

    def get(self, path, /):
        return _data(self.send("GET", path))

    def post(self, path, /, **body):
        return _data(self.send("POST", path, body))

    def patch(self, path, /, **body):
        return _data(self.send("PATCH", path, body))

    def delete(self, path, /):
        return _data(self.send("DELETE", path))

    def refusal(self, path, /, **body):
        """The status and code of a POST that fails."""
        response = self.send("POST", path, body)
        return response.status_code, response.json().get("code")


class Pages(Client):
    """Signed in. Routes go by name."""

    def __init__(self, who):
        super().__init__()
        self.force_login(getattr(who, "user", who))

    def read(self, route, /, *args, **query):
        response = self.get(reverse(route, args=args), query)
        assert response.status_code == 200
        return response.text

    def act(self, route, /, *args, **fields):
        """Posts a form as the page's script does."""
        return self.post(reverse(route, args=args), fields, headers={"HX-Request": "true"})


def _data(response):
    assert response.status_code < 300, (response.status_code, response.content)
    return response.json() if response.content else None
