"""Queries whose SQL is written once: Django takes longer to write a small one than to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

# Stands for the id while the SQL is written. No query has it as a constant.
_ID = 2_123_456_789


class Prepared(Generic[Row]):
    """Decorates a function that makes a queryset from one id, and from nothing else that varies."""

    def __init__(self, query: Callable[[int], QuerySet[Row, Any]]) -> None:
        self._query = query

    def first(self, pk: int) -> Row | None:
        """For a queryset of one model, with no `select_related`."""
        return next(iter(self._rows.model._base_manager.raw(*self._for(pk))), None)

    def tuples(self, pk: int) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and text, which need no converting."""
        with connection.cursor() as cursor:
            cursor.execute(*self._for(pk))
            return list(cursor.fetchall())

    def _for(self, pk: int) -> tuple[str, list[Any]]:
        sql, values = self._written
        return sql, [pk if value == _ID else value for value in values]

    @cached_property
    def _rows(self) -> QuerySet[Row, Any]:
        return self._query(_ID)

    @cached_property
    def _written(self) -> tuple[str, tuple[Any, ...]]:
        return self._rows.query.sql_with_params()
