"""Plain SQL, for what every tap runs, every table screen reads, and rows of play save.

The ORM takes several times longer to write a small statement than the database takes to run it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Model

Row = TypeVar("Row", bound=Model)

LARGEST_ID = 2**63 - 1


def first(model: type[Row], where: str, *values: int | str) -> Row | None:
    """`where` is SQL of ours, with `%s` for each value. `raw()` would take twice as long."""
    return next(iter(every(model, f"{where} LIMIT 1", *values)), None)


def every(model: type[Row], where: str, *values: int | str) -> list[Row]:
    if any(isinstance(value, int) and abs(value) > LARGEST_ID for value in values):
        return []
    select, names, readers = _reading(model)
    connection = connections[DEFAULT_DB_ALIAS]
    found = [list(row) for row in rows(f"{select} WHERE {where}", *values)]
    for row in found:
        for at, read in readers.items():
            row[at] = None if row[at] is None else read(row[at], None, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]


def by_id(model: type[Row], ids: Iterable[int | None]) -> dict[int | None, Row]:
    wanted = {pk for pk in ids if pk is not None}
    found = every(model, f"id IN {slots(wanted)}", *wanted) if wanted else []
    return {row.pk: row for row in found}


def children(model: type[Row], key: str, parents: Iterable[Model]) -> dict[int, list[Row]]:
    """The rows whose column `key` names one of these, by that id, oldest first."""
    found = defaultdict(list)
    if ids := [parent.pk for parent in parents]:
        for row in every(model, f"{key} IN {slots(ids)} ORDER BY id", *ids):
            found[getattr(row, key)].append(row)
    return found


def slots(values: Collection[object]) -> str:
    """What follows IN. With no values it matches nothing."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"


def follow_all(found: Collection[Model], *keys: str) -> None:
    """As `follow`, in one query for each key. Rows that name the same row share it."""
    for key in keys if found else ():
        field: Any = next(iter(found))._meta.get_field(key)
        named = by_id(field.related_model, (getattr(row, field.attname) for row in found))
        for row in found:
            if other := named.get(getattr(row, field.attname)):
                setattr(row, key, other)


def follow(row: Model, *keys: str) -> None:
    """Reads the rows that these foreign keys name, as `select_related` would have."""
    for key in keys:
        field: Any = row._meta.get_field(key)
        setattr(row, key, first(field.related_model, "id = %s", getattr(row, field.attname)))


def rows(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def value(query: str, *values: Any) -> Any:
    """The first column of the first row, or None."""
    return next((row[0] for row in rows(query, *values)), None)


def insert(row: Model, *, unless_there: bool = False) -> bool:
    """Sends no signals. False if `unless_there` and a unique key is taken."""
    fields = _fields(type(row))
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    clash = "ON CONFLICT DO NOTHING" if unless_there else ""
    query = f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({places}) {clash} RETURNING id'
    if (pk := value(query, *_stored(row, fields))) is not None:
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS
    return pk is not None


def update(row: Model, *names: str) -> None:
    """Saves these fields alone, and sends no signals."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    query = f'UPDATE "{row._meta.db_table}" SET {changes} WHERE id = %s'
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, [*_stored(row, fields), row.pk])


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], dict[int, Callable[..., Any]]]:
    """A SELECT of every column, their attributes, and how to read those that need it."""
    fields: list[Any] = list(model._meta.concrete_fields)
    readers = {
        at: _in_utc if isinstance(field, DateTimeField) else field.from_db_value
        for at, field in enumerate(fields)
        if isinstance(field, DateTimeField) or hasattr(field, "from_db_value")
    }
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f'SELECT {columns} FROM "{model._meta.db_table}"', [f.attname for f in fields], readers


def _in_utc(moment: datetime, *unused: object) -> datetime:
    """SQLite stores no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@cache
def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def _stored(row: Model, fields: list[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
