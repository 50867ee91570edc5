"""Answers for when the application cannot give its own. None of them touches the database."""

import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from heartbreaker.server.outages import is_outage

UNAVAILABLE = (
    "The server cannot reach its database, or its disk is full. "
    "Everything it has confirmed is safe. Try again in a moment."
)
BROKEN = "Something went wrong on the server. Its log has the details."


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler400, for a bad `Host`, a broken form or thousands of fields."""
    detail = "The server could not read the request’s host, query or form."
    return answer(request, 400, "malformed", detail, page="400.html")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which it calls while handling the exception."""
    if not is_outage(sys.exception()):
        return answer(request, 500, "server_error", BROKEN, page="500.html")
    response = answer(request, 503, "unavailable", UNAVAILABLE, page="503.html")
    response["Retry-After"] = "5"
    return response


def answer(
    request: HttpRequest, status: int, code: str, detail: str, *, page: str = "web/refused.html"
) -> HttpResponse:
    problem: dict[str, object] = {"code": code, "detail": detail, "fields": {}, "rule": None}
    if request.path.startswith(f"{settings.PATH_PREFIX}/api/"):
        return JsonResponse(problem, status=status)
    template = "web/refusal.html" if request.headers.get("HX-Request") else page
    return HttpResponse(render_to_string(template, {"problem": problem}), status=status)
