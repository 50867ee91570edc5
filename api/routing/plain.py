"""Django's own request, for the code that pages and the API share."""

from django.http import HttpRequest
from rest_framework.request import Request


def remember(request: Request, wrapped: HttpRequest) -> Request:
    vars(request)["plain"] = wrapped
    return request


def plain(request: Request) -> HttpRequest:
    wrapped: HttpRequest = vars(request).get("plain", request)
    return wrapped
