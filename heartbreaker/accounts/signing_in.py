"""A browser's session."""

from django.contrib import auth
from django.http import HttpRequest

from heartbreaker.accounts.models import User


def sign_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def own_account(request: HttpRequest) -> User | None:
    """Someone who is only visiting the demo has none."""
    user = signed_in(request)
    return user if user and not user.is_demo else None
