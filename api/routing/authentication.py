from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from heartbreaker.accounts.bearer import token_in
from heartbreaker.accounts.models import ApiToken, User
from heartbreaker.rules.errors import Forbidden


class Bearer(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        if not (header := request.META.get("HTTP_AUTHORIZATION")):
            return None
        if not (token := token_in(header)):
            raise AuthenticationFailed("That token is not known, or has been revoked.")
        if token.read_only and request.method not in SAFE_METHODS:
            raise Forbidden("read_only", "That token is read-only.")
        return token.user, token


def only_reads(request: Request) -> bool:
    return isinstance(request.auth, ApiToken) and request.auth.read_only


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = Bearer
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
