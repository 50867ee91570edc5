"""The table of pages and actions. A view joins it by decorator, under its own name.

With `on=Model`, the `pk` in the address is looked up for members only, and the view is given the
viewer and that row. Otherwise it is given the signed-in user; a `public` one is given neither.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path

from campaigns.models.base import InCampaign
from campaigns.queries import access
from campaigns.web import replies, viewing
from campaigns.web.posted import Posted
from heartbreaker.accounts import rates
from heartbreaker.accounts.models import User
from heartbreaker.accounts.receipts import Keeping, once
from heartbreaker.rules.errors import Problem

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
    keep: Keeping = "answer"

    def answer(self, request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if request.method not in METHODS[self.kind]:
            return HttpResponseNotAllowed(METHODS[self.kind])
        try:
            response = self._run(request, parts)
        except Problem as problem:
            response = replies.refused(request, problem)
        # Back must never show a sheet as it was, or a secret after signing out.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _run(self, request: HttpRequest, parts: dict[str, Any]) -> HttpResponseBase:
        response: HttpResponseBase
        request.user = get_user(request)  # In place of a proxy, which is slow to look through.
        rates.count(request, request.user)
        if self.kind == "public":
            response = self.view(request, **parts)
            return response
        if not isinstance(user := request.user, User):
            return replies.sign_in_first(request)

        def call(first: object) -> Any:
            given = self._look_up(request, user, parts.pop("pk")) if self.on else (user,)
            return self.view(first, *given, **parts)

        if self.kind == "page":
            response = call(request)
            return response

        def act() -> HttpResponse:
            """A retry is answered before its row is looked for: the act may have removed it."""
            return replies.acted(request, call(Posted(request)))

        return once(request, user, act, self.keep)

    def _look_up(self, request: HttpRequest, user: User, pk: int) -> tuple[Any, ...]:
        assert self.on
        member, row = access.find(user, self.on, pk)
        viewer = viewing.as_chosen(request, member)
        viewing.show_as(request, viewer)
        return viewer, access.seen_by(viewer, row)


ROUTES: list[Route] = []


def page(
    address: str, *, on: type[InCampaign] | None = None, name: str = ""
) -> Callable[[View], View]:
    """A GET. The view takes the request first."""
    return _register("page", address, name, on=on)


def action(
    address: str, *, on: type[InCampaign] | None = None, name: str = "", keep: Keeping = "answer"
) -> Callable[[View], View]:
    """A POST. The view takes a `Posted` first, and returns None, an address, or a response."""
    return _register("action", address, name, on=on, keep=keep)


def public(address: str, *, name: str = "") -> Callable[[View], View]:
    """An ordinary Django view, open to anyone."""
    return _register("public", address, name)


def patterns() -> list[URLPattern]:
    return [path(route.address, route.answer, name=route.name) for route in ROUTES]


def _register(kind: Kind, address: str, name: str, **options: Any) -> Callable[[View], View]:
    def register(view: View) -> View:
        route = Route(kind, address, name or view.__name__, view, **options)
        taken = any(route.name == other.name or address == other.address for other in ROUTES)
        assert not taken, f"Two routes share the name {route.name} or the address {address}."
        ROUTES.append(route)
        return view

    return register
