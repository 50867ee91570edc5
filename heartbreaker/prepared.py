"""SQL that is written once: Django takes five times longer to write a small query than to run it.

It is for the few statements that every tap or page runs. Everything else uses the ORM as usual.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row", bound=Model)

LARGEST_ID = 2**63 - 1
# Stand for the arguments while the SQL is written. No query has them as constants.
_STAND_INS: dict[type, Callable[[int], object]] = {
    int: lambda place: 2_123_456_780 + place,
    str: lambda place: f"argument {place} of a prepared query",
}


class Prepared(Generic[Row]):
    """Decorates a function that makes a queryset from ids and keys; nothing else may vary."""

    def __init__(self, query: Callable[..., QuerySet[Row, Any]]) -> None:
        self._query = query

    def first(self, *arguments: int | str) -> Row | None:
        found = self.tuples(*arguments)
        return self._written.instance(found[0]) if found else None

    def tuples(self, *arguments: int | str) -> list[Sequence[Any]]:
        if not all(map(_could_be_stored, arguments)):
            return []
        return self._written.run(arguments)

    @cached_property
    def _written(self) -> "_Select[Row]":
        kinds = [each.annotation for each in inspect.signature(self._query).parameters.values()]
        stand_ins = [_STAND_INS[kind](place) for place, kind in enumerate(kinds)]
        return _Select(self._query(*stand_ins), stand_ins)


class _Select(Generic[Row]):
    """What Django's compiler knows of a query, kept from one run to the next."""

    def __init__(self, rows: QuerySet[Row, Any], stand_ins: list[object]) -> None:
        self.model = rows.model
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.values = self.compiler.as_sql()
        self.places = [stand_ins.index(v) if v in stand_ins else None for v in self.values]
        self.converters = self.compiler.get_converters([each[0] for each in self.compiler.select])

    def run(self, arguments: Sequence[int | str]) -> list[Sequence[Any]]:
        connection = connections[DEFAULT_DB_ALIAS]
        places = zip(self.values, self.places, strict=True)
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [v if at is None else arguments[at] for v, at in places])
            found = cursor.fetchall()
        if not self.converters:
            return list(found)
        return [self._converted(list(row), connection) for row in found]

    def _converted(self, row: list[Any], connection: object) -> list[Any]:
        for at, (steps, column) in self.converters.items():
            for step in steps:
                row[at] = step(row[at], column, connection)
        return row

    def instance(self, row: Sequence[Any]) -> Row:
        names, own, related = self._layout
        instance = self.model.from_db(DEFAULT_DB_ALIAS, names, [row[at] for at in own])
        for relation in related:
            relation.populate(row, instance)
        for name, at in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[at])
        return instance

    @cached_property
    def _layout(self) -> tuple[list[str], list[int], list[Any]]:
        about, columns = self.compiler.klass_info, self.compiler.select
        own = about["select_fields"]
        related = get_related_populators(about, columns, DEFAULT_DB_ALIAS)
        return [columns[at][0].target.attname for at in own], own, related


def _could_be_stored(value: int | str) -> bool:
    return value.isprintable() if isinstance(value, str) else abs(value) <= LARGEST_ID


def insert(row: Model, *, unless_there: bool = False) -> bool:
    """Saves a new row, with no signals. False if `unless_there` and a unique key is taken."""
    sql, fields = _insert(type(row), unless_there)
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, _values(row, fields, connection))
        made = cursor.fetchone()
    if made:
        row.pk, row._state.adding, row._state.db = made[0], False, DEFAULT_DB_ALIAS
    return bool(made)


def update(row: Model, *names: str) -> None:
    """Saves these fields of a row, with no signals."""
    sql, fields = _update(type(row), names)
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection), row.pk])


def _values(row: Model, fields: list[Any], connection: object) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _insert(model: type[Model], unless_there: bool) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    clash = "ON CONFLICT DO NOTHING" if unless_there else ""
    table = model._meta.db_table
    return f'INSERT INTO "{table}" ({columns}) VALUES ({values}) {clash} RETURNING "id"', fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "id" = %s', fields
