"""Ruleset options in a request. The rules judge them, and their table gives the schema."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from heartbreaker.rules.categories import MAX_KEY, MAX_NAME
from heartbreaker.rules.option_kinds import Limit, Offered, OneOf, Option
from heartbreaker.rules.options import OPTIONS
from heartbreaker.rules.ruleset import SUGGESTED_BUDGET
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.validation import MAX_BOXES

BOXES = {"type": "integer", "minimum": 0, "maximum": MAX_BOXES}
TYPES = {bool: "boolean", int: "integer", str: "string"}


def _values(option: Option) -> dict[str, Any]:
    if isinstance(option, OneOf):
        values = [choice.value for choice in option.choices]
        return {"type": TYPES[type(values[0])], "enum": values}
    if isinstance(option, Limit):
        return {**BOXES, "nullable": True}
    if isinstance(option, Offered):
        named = {
            "key": {"type": "string", "maxLength": MAX_KEY},
            "name": {"type": "string", "maxLength": MAX_NAME},
        }
        return {"type": "array", "items": {**_some_of(named), "required": ["name"]}}
    usual = {key: {**BOXES, "minimum": int(key == Category.LIFE)} for key in SUGGESTED_BUDGET}
    return {**_some_of(usual), "additionalProperties": BOXES}


def _some_of(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


@extend_schema_field(
    _some_of({each.key: {**_values(each), "description": each.explanation} for each in OPTIONS})
)
class Options(serializers.DictField):
    pass


SOME_OPTIONS = {"serializer_field": Options(required=False, allow_null=True)}
