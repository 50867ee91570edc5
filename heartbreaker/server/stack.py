"""Puts the HTTP side together: static files, then whole bodies, then Django on its threads."""

import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.urls import reverse

from heartbreaker.server import failures
from heartbreaker.server.bodies import BodyRefused, WholeBodies
from heartbreaker.server.messages import Application, Scope, Send, respond
from heartbreaker.server.pool import Pool, environ
from heartbreaker.server.static import StaticFiles


def http() -> Application:
    # Imports every view now, so that the first visitor does not wait for it.
    reverse("home")
    return StaticFiles(WholeBodies(Pool(WSGIHandler()), _limit_for, _refuse), _static_files())


def _limit_for(path: str) -> int:
    return next(limit for word, limit in settings.BODY_LIMITS.items() if re.search(word, path))


async def _refuse(scope: Scope, send: Send, refusal: BodyRefused) -> None:
    request = WSGIRequest(environ(scope, b""))
    response = failures.answer(request, refusal.status, refusal.code, refusal.detail)
    await respond(send, refusal.status, dict(response.items()), response.content)


def _static_files() -> dict[str, Path]:
    listed = (each for finder in get_finders() for each in finder.list([]))
    return {Path(name).as_posix(): Path(storage.path(name)) for name, storage in listed}
