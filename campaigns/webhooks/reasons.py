"""Why a receiver refused, in its own words."""

import json
from contextlib import suppress
from typing import Any

from django.utils.html import strip_tags
from django.utils.text import Truncator

LONGEST = 200
# Discord's, and those of the usual web frameworks.
KEYS = ("message", "error", "detail")


def read(body: bytes, path: str) -> tuple[str, int | None]:
    """The reason, and its code if the body is JSON and gives one."""
    text = body.decode(errors="replace")
    fields: Any = None
    with suppress(ValueError, RecursionError):
        fields = json.loads(text)
    fields = fields if isinstance(fields, dict) else {}
    said = next((fields[key] for key in KEYS if isinstance(fields.get(key), str)), None)
    code = fields.get("code")
    return _fit_to_show(said or strip_tags(text), path), code if isinstance(code, int) else None


def _fit_to_show(reason: str, path: str) -> str:
    """Many servers repeat the address that they were asked for, and it is often a password."""
    for part in filter(lambda part: len(part) > 1, path.split("?")):
        reason = reason.replace(part, "…")
    printable = "".join(letter for letter in " ".join(reason.split()) if letter.isprintable())
    return Truncator(printable).chars(LONGEST)
