"""`GET /healthz`: 200 while the server can play, and otherwise 503 with the cause."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.log import log_response

from heartbreaker import data
from heartbreaker.server.locks import on_postgres
from heartbreaker.server.logs import View

LEAST_FREE_BYTES = 2**20


def answer_health_checks(respond: View) -> View:
    """Ahead of the checks of host and TLS, since a monitor asks by IP address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.removeprefix(settings.PATH_PREFIX) not in ("/healthz", "/healthz/"):
            return respond(request)
        cause = trouble()
        response = JsonResponse({"status": cause or "ok"}, headers={"Cache-Control": "no-store"})
        if cause:
            response.status_code = 503
            log_response("The health check failed: %s.", cause, response=response, request=request)
        return response

    return middleware


def trouble() -> str | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        return None if on_postgres() else _disk_trouble()
    except (Error, OSError):
        return "the database cannot be reached"


def _disk_trouble() -> str | None:
    # An open connection goes on reading a file that has been deleted.
    if not Path(connection.settings_dict["NAME"]).exists():
        return "the database file is gone"
    return (
        "the disk is full" if shutil.disk_usage(data.location()).free < LEAST_FREE_BYTES else None
    )
