from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from campaigns.core.viewing import viewer_of
from campaigns.waiting.queries import turns_of


def turns(request: HttpRequest) -> dict[str, Any]:
    """What waits on the reader in the campaign that a page is in. A fragment never asks."""
    viewer = viewer_of(request)
    return {"my_turns": SimpleLazyObject(lambda: turns_of([viewer]))} if viewer else {}
