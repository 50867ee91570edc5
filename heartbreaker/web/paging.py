"""A long list, a page at a time. `web/pager.html` links the pages."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest

from heartbreaker.web.posted import Posted

PAGE = 20


def paged(
    request: HttpRequest, name: str, fetch: Callable[[int, int], Sequence[object]]
) -> dict[str, Any]:
    """The rows of `?page=N`, under `name`. `fetch` takes a limit and an offset."""
    page = max(Posted(request).number("page", 1), 1)
    found = fetch(PAGE + 1, (page - 1) * PAGE)
    return {name: found[:PAGE], "newer": page - 1, "older": found[PAGE:] and page + 1}
