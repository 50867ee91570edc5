"""One DRF view for each address in the table of endpoints."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from rest_framework.exceptions import NotAuthenticated
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from api.routing import errors
from api.routing.authentication import Bearer
from api.routing.endpoint import ENDPOINTS, Endpoint
from api.routing.plain import plain, remember
from api.routing.schema import described
from api.routing.shapes import Parser
from heartbreaker.accounts import rates
from heartbreaker.accounts.models import User


class Plainly(DefaultContentNegotiation):
    """Each route has one kind of reply, whatever the caller would accept."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Resource(APIView):
    authentication_classes = [Bearer]
    permission_classes = [IsAuthenticated]
    parser_classes = [Parser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = Plainly
    metadata_class = None

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        return remember(super().initialize_request(request, *args, **kwargs), request)

    def check_throttles(self, request: Request) -> None:
        rates.count(plain(request), request.user)

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(exc, NotAuthenticated):
            exc = NotAuthenticated("Send a token, as `Authorization: Bearer TOKEN`.")
        return errors.explain(exc)


def patterns() -> list[URLPattern]:
    handlers: dict[str, dict[str, Any]] = defaultdict(dict)
    for endpoint in ENDPOINTS:
        assert endpoint.method not in handlers[endpoint.address], f"{endpoint} is routed twice."
        handlers[endpoint.address][endpoint.method] = _handler(endpoint)
    return [path(address, _view(methods)) for address, methods in handlers.items()]


def _view(methods: dict[str, Any]) -> Any:
    view: type[Resource] = type("Resource", (Resource,), methods)
    return view.as_view()


def _handler(endpoint: Endpoint) -> Any:
    def handle(self: Resource, request: Request, **parts: Any) -> HttpResponse:
        assert isinstance(request.user, User)
        return endpoint.answer(request, request.user, parts)

    return described(endpoint)(handle)
