"""Describes an endpoint to drf-spectacular, from the types that it really reads and returns."""

import inspect
from collections.abc import Callable
from dataclasses import make_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    PolymorphicProxySerializer,
    extend_schema,
)

from api.routing.endpoint import Endpoint
from api.routing.errors import Error
from api.routing.paging import Page, Paging
from api.routing.shapes import Shape

ERRORS = {
    400: "Malformed",
    401: "Not signed in",
    403: "Not your role",
    404: "Not yours to see",
    409: "The rules refuse",
    413: "Too large",
    429: "Too fast",
}
KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Repeated with the same key, the request acts once and answers the same.",
)


def described(endpoint: Endpoint) -> Callable[[Any], Any]:
    name = endpoint.function.__name__
    errors = {code: OpenApiResponse(Shape(dataclass=Error), why) for code, why in ERRORS.items()}
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        description=inspect.getdoc(endpoint.function),
        tags=[endpoint.function.__module__.split(".")[2].replace("_", " ")],
        parameters=_parameters(endpoint),
        request=_request(endpoint),
        responses={**_success(endpoint), **errors},
    )


def require_reply_fields(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A last step for drf-spectacular: a reply holds every field, even one that has a default."""
    for name, schema in result["components"]["schemas"].items():
        if "properties" in schema and not name.endswith("Request"):
            schema["required"] = sorted(schema["properties"])
    return result


class GeneratedOnce(SchemaGenerator):
    """Anyone may ask for the schema, which takes most of a second to work out and never changes."""

    def get_schema(self, request: object = None, public: bool = False) -> Any:
        return _whole_schema()


@cache
def _whole_schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


def _parameters(endpoint: Endpoint) -> list[Any]:
    shapes = [endpoint.types.get("query"), Paging if endpoint.lists else None]
    queries: list[Any] = [Shape(dataclass=shape) for shape in shapes if shape]
    keyed = endpoint.method != "get" and endpoint.keep != "nothing"
    return [*queries, KEY] if keyed else queries


def _request(endpoint: Endpoint) -> Any:
    if endpoint.takes:
        return {endpoint.takes: _file(endpoint.takes)}
    return Shape(dataclass=endpoint.types["body"]) if "body" in endpoint.types else None


def _success(endpoint: Endpoint) -> dict[Any, Any]:
    reply = endpoint.types["return"]
    if endpoint.gives:
        return {(endpoint.status, endpoint.gives): _file(endpoint.gives)}
    if reply is type(None):
        return {204: None}
    if isinstance(reply, UnionType):
        shapes: list[Any] = [Shape(dataclass=shape) for shape in get_args(reply)]
        name = "Or".join(shape.__name__ for shape in get_args(reply))
        return {endpoint.status: PolymorphicProxySerializer(name, shapes, None)}
    if get_origin(reply) in (list, Page):
        reply = _page_of(get_args(reply)[0])
    return {endpoint.status: Shape(dataclass=reply)}


def _file(media: str) -> OpenApiTypes:
    return OpenApiTypes.OBJECT if media == "application/json" else OpenApiTypes.BINARY


@cache
def _page_of(item: Any) -> type:
    return make_dataclass(f"{item.__name__}Page", [("results", list[item]), ("next", str | None)])
