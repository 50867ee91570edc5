"""The table of API routes. A function joins it by decorator, and its signature says the rest.

It is given what it names: `viewer` and the row of the `on` model (found by the address's `pk`, for
members only), `user`, `request`, other parts of the address, and `body` and `query`, which are
dataclasses. It returns a dataclass, a list or a `Page` of them, None, or a file as a response.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, TypeVar, cast, get_origin, get_type_hints

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from api.routing.authentication import only_reads
from api.routing.paging import Page, Paging
from api.routing.plain import plain
from api.routing.shapes import Exact, Shape, as_json
from campaigns.core import access
from campaigns.core.first_read import find_to_change
from campaigns.models.base import InCampaign
from heartbreaker.accounts.idempotency import Retention, once
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Invalid

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Endpoint:
    method: str
    address: str
    function: Callable[..., Any]
    on: type[InCampaign] | None = None
    status: int = 200
    keep: Retention = "answer"
    takes: str = ""
    """The media type of a body that is a file, which the function reads from `request.body`."""
    gives: str = ""
    """The media type of a reply that is a file."""

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.function)

    @property
    def lists(self) -> bool:
        return get_origin(self.types["return"]) is list

    def answer(self, request: Request, user: User, parts: dict[str, Any]) -> HttpResponse:
        """A retry is answered before its row is looked for, since the act may have removed it."""
        run = partial(self._run, request, user, parts)
        if self.method == "get":
            return run()
        shut_out = partial(access.is_shut_out, user, self.on, parts["pk"]) if self.on else None
        return once(plain(request), user, run, self.keep, shut_out)

    def _given(self, request: Request, user: User, parts: dict[str, Any]) -> dict[str, Any]:
        given = {"request": request, "user": user, **parts}
        if self.on:
            find = access.find if self.method == "get" else find_to_change
            given["viewer"], row = find(user, self.on, parts["pk"])
            rows = (name for name, kind in self.types.items() if kind is self.on)
            given |= {name: row for name in rows if name not in given}
        if "query" in self.types:
            given["query"] = _read(self.types["query"], request.query_params.dict())
        if "body" in self.types:
            given["body"] = _read_body(self.types["body"], request.data if request.stream else {})
        return given

    def _run(self, request: Request, user: User, parts: dict[str, Any]) -> HttpResponse:
        given = self._given(request, user, parts)
        reply = self.function(**{name: given[name] for name in self.types if name != "return"})
        if self.lists:
            reply = Page.cut(reply, _read(Paging, request.query_params.dict()))
        if isinstance(reply, HttpResponseBase):
            return cast(HttpResponse, reply)  # A file that streams answers only a GET.
        if reply is None:
            return HttpResponse(status=204)
        whole = reply.reply(request) if isinstance(reply, Page) else reply
        return as_json(whole, self.status, ways_in=not only_reads(request))


ENDPOINTS: list[Endpoint] = []


def _read(shape: type, data: object) -> Any:
    return _reader(shape).run_validation({} if data is None else data)


def _read_body(shape: type, data: Any) -> Any:
    """Where every field is optional, a misspelt one would otherwise act as an empty body does."""
    body, known = _read(shape, data), _reader(shape).fields
    if issubclass(shape, Exact) and (unknown := [key for key in data or () if key not in known]):
        detail = f"This route has no field “{unknown[0][:40]}”. It has: {', '.join(known)}."
        raise Invalid("malformed", detail, field="body")
    if data and not any(name in known for name in data):
        detail = f"The body has none of this route’s fields, which are: {', '.join(known)}."
        raise Invalid("malformed", detail, field="body")
    return body


@cache
def _reader(shape: type) -> Shape:
    """Kept, since building its fields takes longer than the rest of a small act."""
    return Shape(dataclass=shape)


def _route(method: str, address: str, **options: Any) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        ENDPOINTS.append(Endpoint(method, address, function, **options))
        return function

    return register


def get(address: str, **options: Any) -> Callable[[Function], Function]:
    return _route("get", address, **options)


def post(address: str, **options: Any) -> Callable[[Function], Function]:
    return _route("post", address, **options)


def put(address: str, **options: Any) -> Callable[[Function], Function]:
    return _route("put", address, **options)


def patch(address: str, **options: Any) -> Callable[[Function], Function]:
    return _route("patch", address, **options)


def delete(address: str, **options: Any) -> Callable[[Function], Function]:
    return _route("delete", address, **options)
