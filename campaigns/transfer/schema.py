"""The published JSON Schema of a format."""

from typing import Any

from campaigns.transfer.columns import ID, MOMENT, Column
from campaigns.transfer.formats import CAMPAIGN, CREDITS, VERSION, Format
from campaigns.transfer.values import CATEGORIES


def schema_of(format: Format) -> dict[str, Any]:
    head = {"format": {"const": format.name}, "version": {"const": VERSION}}
    extra = {"exported_by": ID.schema} if format is CAMPAIGN else {"categories": CATEGORIES.schema}
    root = {format.root.key: _object(_columns(format, format.root.key))}
    tables = {
        table.key: {
            "type": "array",
            "items": _object({"id": ID.schema, **_columns(format, table.key)}),
        }
        for table in format.tables
    }
    whole = _object({**head, "exported_at": MOMENT.schema, **extra, **root, **tables})
    if format is CAMPAIGN:
        credit = _object({column.name: _column(format, column) for column in CREDITS})
        whole["properties"]["credits"] = {"type": "array", "items": credit}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format.name,
        **whole,
    }


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _columns(format: Format, key: str) -> dict[str, Any]:
    return {column.name: _column(format, column) for column in format.columns[key]}


def _column(format: Format, column: Column) -> dict[str, Any]:
    schema = dict(column.kind.schema)
    if column.nullable:
        schema["type"] = [schema["type"], "null"]
    for table in format.tables:
        if table.model is column.target:
            schema["description"] = f"An id in `{table.key}`."
    return schema
