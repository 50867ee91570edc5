"""A long list, a page at a time. `web/pager.html` links the pages."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest

from heartbreaker.web.posted import Posted

PAGE = 20


def paged(
    request: HttpRequest, name: str, fetch: Callable[[int, int], Sequence[object]], size: int = 0
) -> dict[str, Any]:
    """The rows of `?page=N`, under `name`. `fetch` takes a limit and an offset."""
    size = size or PAGE
    page = max(Posted(request).number("page", 1), 1)
    found = fetch(size + 1, (page - 1) * size)
    return {name: found[:size], "newer": page - 1, "older": found[size:] and page + 1}
