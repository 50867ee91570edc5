"""A browser's session."""

import time
from collections.abc import Callable

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse

from heartbreaker.accounts.models import User

RENEWED, RENEW_AFTER = "renewed", 7 * 24 * 60 * 60
View = Callable[[HttpRequest], HttpResponse]


def sign_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "heartbreaker.accounts.sessions.Accounts")
    request.session[RENEWED] = time.time()


def sign_out_of(request: HttpRequest, saying: str) -> None:
    """The message's tag tells the next page to forget all unsent text."""
    auth.logout(request)
    messages.info(request, saying, extra_tags="signed-out")


def stay_signed_in(respond: View) -> View:
    """Middleware: the year runs from the latest visit, or a guest would lose a long campaign."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        now = time.time()
        if request.session.accessed and now - request.session.get(RENEWED, now) > RENEW_AFTER:
            request.session[RENEWED] = now
        return response

    return middleware


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def own_account(request: HttpRequest) -> User | None:
    """Someone who is only visiting the demo has none."""
    user = signed_in(request)
    return user if user and not user.is_demo else None
