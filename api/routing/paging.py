"""Every list comes a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

Item = TypeVar("Item")
PAGE, LARGEST_PAGE = 100, 500


def between(least: int, most: int | None = None) -> dict[str, Any]:
    """Bounds for a number, as the metadata of its field."""
    return {"serializer_kwargs": {"min_value": least, "max_value": most}}


@dataclass(frozen=True)
class Paging:
    offset: int = field(default=0, metadata=between(0))
    limit: int = field(default=PAGE, metadata=between(1, LARGEST_PAGE))


@dataclass(frozen=True)
class Page(Generic[Item]):
    """For a list too long to build whole. `further` is the query of the next page, if any."""

    results: Sequence[Item]
    further: dict[str, int] | None

    @classmethod
    def cut(cls, whole: Sequence[Item], paging: Paging) -> "Page[Item]":
        return cls.fetch(lambda limit, offset: whole[offset : offset + limit], paging)

    @classmethod
    def fetch(cls, some: Callable[[int, int], Sequence[Item]], paging: Paging) -> "Page[Item]":
        """`some` takes a limit and an offset. One more is asked for, to learn if more follow."""
        found, end = some(paging.limit + 1, paging.offset), paging.offset + paging.limit
        return cls(found[: paging.limit], {"offset": end} if found[paging.limit :] else None)

    def reply(self, request: Request) -> dict[str, object]:
        url = request.build_absolute_uri()
        for name, value in (self.further or {}).items():
            url = replace_query_param(url, name, value)
        return {"results": list(self.results), "next": url if self.further else None}
