"""The table of routes that `urls.py` files replaced. A view that joins it is served as before."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import unwrap
from typing import Any, Literal, TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, URLResolver, clear_url_caches, get_resolver, path

from campaigns.core.decorators import members_only
from campaigns.models.base import InCampaign
from heartbreaker.accounts.idempotency import Retention
from heartbreaker.urls import urlpatterns
from heartbreaker.web import decorators

View = TypeVar("View", bound=Callable[..., Any])
Kind = Literal["page", "action", "public"]
METHODS = {"page": ["GET", "HEAD"], "action": ["POST"], "public": ["GET", "HEAD", "POST"]}


@dataclass(frozen=True)
class Route:
    kind: Kind
    address: str
    name: str
    view: Callable[..., Any]
    on: type[InCampaign] | None = None
    keep: Retention = "answer"

    def answer(self, request: HttpRequest, **parts: Any) -> HttpResponseBase:
        function = members_only(self.view, self.on) if self.on else self.view
        if self.kind == "action":
            return decorators.action(function, self.keep)(request, **parts)
        decorate = decorators.page if self.kind == "page" else decorators.public
        return decorate(function)(request, **parts)


def _configured(resolver: URLResolver, prefix: str = "") -> Iterator[Route]:
    kinds: dict[tuple[str, ...], Any] = {tuple(v): kind for kind, v in METHODS.items()}
    for pattern in resolver.url_patterns:
        address = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _configured(pattern, address)
        elif methods := (marks := vars(pattern.callback)).get("methods"):
            view, keep = unwrap(pattern.callback), marks.get("keep", "answer")
            name = pattern.name or ""
            yield Route(kinds[tuple(methods)], address, name, view, marks.get("on"), keep)


ROUTES: list[Route] = list(_configured(get_resolver("heartbreaker.urls")))


def page(
    address: str, *, on: type[InCampaign] | None = None, name: str = ""
) -> Callable[[View], View]:
    return _register("page", address, name, on=on)


def action(
    address: str, *, on: type[InCampaign] | None = None, name: str = "", keep: Retention = "answer"
) -> Callable[[View], View]:
    return _register("action", address, name, on=on, keep=keep)


def public(address: str, *, name: str = "") -> Callable[[View], View]:
    return _register("public", address, name)


def patterns() -> list[URLPattern]:
    return [path(route.address, route.answer, name=route.name) for route in ROUTES]


def _register(kind: Kind, address: str, name: str, **options: Any) -> Callable[[View], View]:
    def register(view: View) -> View:
        ROUTES.append(route := Route(kind, address, name or view.__name__, view, **options))
        urlpatterns.append(path(address, route.answer, name=route.name))
        clear_url_caches()
        return view

    return register
