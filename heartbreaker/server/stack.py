"""Puts the HTTP side together: static files, then whole bodies, then Django on its threads."""

import re

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest
from django.urls import reverse

from heartbreaker.server import failures, static, wsgi
from heartbreaker.server.bodies import BodyRefused, WholeBodies
from heartbreaker.server.messages import Application, Receive, Scope, Send, header, respond


def http() -> Application:
    """It is given paths without the site's prefix."""
    # Imports every view now, so that the first visitor does not wait for it.
    reverse("home")
    threads = wsgi.adapted(get_wsgi_application())

    async def django(scope: Scope, receive: Receive, send: Send) -> None:
        await threads({**scope, "path": settings.PATH_PREFIX + scope["path"]}, receive, send)

    return static.in_front_of(WholeBodies(django, _limit_for, _refuse))


def without_prefix(scope: Scope) -> Scope:
    """Some proxies pass on the path that the site is hosted under, and others take it off."""
    if f"{scope['path']}/".startswith(f"{settings.PATH_PREFIX}/"):
        return {**scope, "path": scope["path"].removeprefix(settings.PATH_PREFIX)}
    return scope


def _limit_for(path: str) -> int:
    return next(limit for word, limit in settings.BODY_LIMITS.items() if re.search(word, path))


async def _refuse(scope: Scope, send: Send, refusal: BodyRefused) -> None:
    request = HttpRequest()
    request.path = settings.PATH_PREFIX + scope["path"]
    request.META["HTTP_HX_REQUEST"] = header(scope, b"hx-request")
    response = failures.answer(request, refusal.status, refusal.code, refusal.detail)
    await respond(send, refusal.status, dict(response.items()), response.content)
