"""The product as one person meets it, without a server."""

import secrets

from django.test import Client
from django.urls import reverse

from heartbreaker.accounts.models import ApiToken, digest
from tests.api_client import ApiClient


def token_for(user, **options):
    secret = secrets.token_urlsafe()
    ApiToken.objects.create(user=user, name="Test", digest=digest(secret), **options)
    return secret


class Api(ApiClient):
    def __init__(self, who, **options):
        super().__init__(token_for(getattr(who, "user", who), **options))
        self.client = Client(headers=self.headers)

    def carry(self, method, path, content, headers):
        kind = headers.pop("Content-Type")
        del headers["Authorization"]
        return self.client.generic(method, path, content, content_type=kind, headers=headers)

    def read(self, response):
        return response.status_code, response.content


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
