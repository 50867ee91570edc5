"""Dataclasses as DRF serializers on the way in, and as JSON on the way out."""

import json
import math
from dataclasses import fields, is_dataclass
from datetime import date
from functools import partial
from typing import IO, Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework_dataclasses.serializers import DataclassSerializer

from campaigns.core.queries.invitations import WAY_IN

LARGEST = 2**31 - 1


class Text(serializers.CharField):
    """As it was typed: the commands tidy it, and say if it may not be empty."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"allow_blank": True, "trim_whitespace": False, **options})


class Number(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        number = super().to_internal_value(data)
        if abs(number) > LARGEST:
            self.fail("max_value", max_value=LARGEST)
        return number


class Real(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        if not math.isfinite(number):
            self.fail("invalid")
        return number


class Exact:
    """A body that refuses unknown fields, since leaving one out could tell a secret."""


class Shape(DataclassSerializer[Any]):
    serializer_field_mapping = {
        **DataclassSerializer.serializer_field_mapping,
        str: Text,
        int: Number,
        float: Real,
    }

    @property
    def serializer_dataclass_field(self) -> type["Shape"]:
        return Shape

    def get_fields(self) -> dict[str, Any]:
        found: dict[str, Any] = super().get_fields()
        for each in found.values():
            if isinstance(each, serializers.ChoiceField):
                choices = ", ".join(map(str, each.choices))
                each.error_messages["invalid_choice"] = f"Choose one of: {choices}."
        return found

    def to_internal_value(self, data: Any) -> Any:
        """A null is the same as leaving the field out."""
        if isinstance(data, dict):
            nullable = {name for name, each in self.fields.items() if each.allow_null}
            data = {
                name: sent for name, sent in data.items() if sent is not None or name in nullable
            }
        return super().to_internal_value(data)


class Parser(JSONParser):
    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(stream, *args, **kwargs)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None


def as_json(value: object, status: int = 200, *, ways_in: bool = True) -> HttpResponse:
    """Without `ways_in`, every field that is marked `WAY_IN` is null."""
    body = json.dumps(value, default=partial(_plain, ways_in), separators=(",", ":"))
    return HttpResponse(body, status=status, content_type="application/json")


def _plain(ways_in: bool, value: object) -> object:
    if is_dataclass(value):
        return {
            field.name: getattr(value, field.name) if ways_in or field.metadata != WAY_IN else None
            for field in fields(value)
        }
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"A reply cannot hold a {type(value).__name__}.")
