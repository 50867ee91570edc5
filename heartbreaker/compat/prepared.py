"""`heartbreaker.prepared`, on the ORM."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet

from heartbreaker import sql

Row = TypeVar("Row", bound=Model)

LARGEST_ID, insert, update = sql.LARGEST_ID, sql.insert, sql.update


class Prepared(Generic[Row]):
    def __init__(self, query: Callable[..., QuerySet[Row, Any]]) -> None:
        self._query = query

    def first(self, *arguments: int | str) -> Row | None:
        return next(iter(self._rows(arguments)), None)

    def tuples(self, *arguments: int | str) -> list[Sequence[Any]]:
        rows = self._rows(arguments)
        return list(rows.values_list() if rows and isinstance(rows[0], Model) else rows)

    def _rows(self, arguments: Sequence[int | str]) -> Any:
        storable = (
            a.isprintable() if isinstance(a, str) else abs(a) <= LARGEST_ID for a in arguments
        )
        return self._query(*arguments) if all(storable) else []
