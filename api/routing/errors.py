"""The one shape of error."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpResponse
from rest_framework import exceptions

from api.routing.shapes import as_json
from heartbreaker.rules.errors import Problem, TooFast
from heartbreaker.rules.merging import Clash


@dataclass(frozen=True)
class Error:
    """`code` is stable. `rule` names the section of the rules that refused."""

    code: str
    detail: str
    fields: dict[str, list[str]] = field(default_factory=dict)
    rule: str | None = None


@dataclass(frozen=True)
class ClashError(Error):
    """Send the edit again with one of the `choices` as its `settle`."""

    clashes: list[str] = field(default_factory=list)
    choices: dict[str, str] = field(default_factory=dict)


def explain(error: Exception) -> HttpResponse:
    """Raises again what is no fault of the caller's."""
    if isinstance(error, Problem):
        fields = {error.field: [error.detail]} if error.field else {}
        body = Error(error.code, error.detail, fields, error.rule)
        if isinstance(error, Clash):
            body = ClashError(**vars(body), clashes=[*error.clashes], choices=error.choices)
        response = as_json(body, error.status)
        if isinstance(error, TooFast):
            response["Retry-After"] = "60"
        return response
    if isinstance(error, RequestDataTooBig):
        return as_json(Error("too_large", "The request’s body is too large."), 413)
    if isinstance(error, exceptions.ValidationError):
        fields = dict(_flatten(error.detail, ()))
        detail = " ".join(f"{name}: {' '.join(faults)}" for name, faults in [*fields.items()][:5])
        return as_json(Error("malformed", detail, fields), 400)
    if isinstance(error, exceptions.UnsupportedMediaType):
        return as_json(Error("not_json", "Send the body as application/json."), 400)
    if not isinstance(error, exceptions.APIException):
        raise error
    response = as_json(Error(str(error.get_codes()), str(error.detail)), error.status_code)
    if error.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _flatten(faults: Any, path: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    """Names a nested field by its path, such as `against.0.stones`."""
    if isinstance(faults, dict):
        for name, inner in faults.items():
            yield from _flatten(inner, path if name == "non_field_errors" else (*path, str(name)))
    elif faults and all(isinstance(fault, str) for fault in faults):
        yield ".".join(path) or "body", [str(fault) for fault in faults]
    else:
        yield from _flatten(dict(enumerate(faults)), path)
