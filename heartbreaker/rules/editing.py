"""Joins the fields of a form or a request to whatever has been saved since its editor began."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

from heartbreaker.rules.merging import Merger
from heartbreaker.rules.text import MAX_NAME, MAX_PROSE, one_line, prose

Key = TypeVar("Key")
Value = TypeVar("Value")

Seen = Mapping[str, Any] | None
"""What each field held when its editor began, as it was read or as a form sends it back."""


class Editing:
    """Use it in a `with`, which ends in a `Clash` unless there is none or `settle` answers it.

    Each method takes a field's name, what the editor sent (None for nothing) and what is saved
    now, and gives what to save. A field that was not `seen` is simply replaced.
    """

    def __init__(self, seen: Seen = None, settle: str = "") -> None:
        self._seen = {name: was for name, was in (seen or {}).items() if was is not None}
        self._merger = Merger(settle=settle)
        self._first_clash: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if error is None:
            self._merger.require_settled(self._first_clash)

    def line(
        self, name: str, mine: str | None, now: str, *, most: int = MAX_NAME, required: bool = True
    ) -> str:
        """A name or a title, checked as `one_line` does."""
        if mine is None:
            return now
        return self.value(name, one_line(mine, name, most=most, required=required), now)

    def text(
        self,
        name: str,
        mine: str | None,
        now: str,
        *,
        most: int = MAX_PROSE,
        required: bool = False,
    ) -> str:
        """Merged sentence by sentence, and checked as `prose` does."""
        if mine is None:
            return now
        mine = prose(mine, name, most=most, required=required)
        if name not in self._seen:
            return mine
        base = prose(str(self._seen[name]), name, most=max(most, len(now), MAX_PROSE))
        merged = self._merger.text(_label(name), base, mine, now)
        self._note(name)
        return prose(merged, name, most=most, required=required)

    def value(
        self, name: str, mine: Value | None, now: Value, *, clear: bool = False, label: str = ""
    ) -> Value:
        """A number or a choice. With `clear`, None is what the editor wants saved."""
        if mine is None and not clear:
            return now
        return self._one(name, label or _label(name), self._seen.get(name, now), mine, now)

    def members(self, name: str, mine: Iterable[int] | None, now: Iterable[int]) -> list[int]:
        """A set of ids, in which both sides' additions and removals stand."""
        now = list(now)
        if mine is None:
            return now
        if name not in self._seen:
            return list(mine)
        was, mine = self._seen[name], list(mine)
        base = set(was.replace(",", " ").split() if isinstance(was, str) else map(str, was))
        kept = [pk for pk in now if pk in mine or str(pk) not in base]
        return kept + [pk for pk in mine if pk not in now and str(pk) not in base]

    def grid(
        self,
        name: str,
        mine: Mapping[Key, Value | None],
        now: Mapping[Key, Value | None],
        label: Callable[[Key], str],
    ) -> dict[Key, Value | None]:
        """The cells that were sent. One was seen as `NAME-KEY`, or in a mapping under `NAME`."""
        cells = self._seen.get(name)
        within = cells.items() if isinstance(cells, Mapping) else ()
        seen = self._seen | {f"{name}-{key}": was for key, was in within}
        merged = {}
        for key, wanted in mine.items():
            cell, saved = f"{name}-{key}", now.get(key)
            merged[key] = self._one(cell, label(key), seen.get(cell, saved), wanted, saved)
        return merged

    def _one(self, name: str, label: str, base: object, mine: Any, now: Value) -> Value:
        """A form sends back text, so values are compared as it would show them."""
        if _shown(base) == _shown(mine):
            return now
        base = now if _shown(base) == _shown(now) else object()
        merged: Value = self._merger.value(label, base, mine, now)
        self._note(name)
        return merged

    def _note(self, name: str) -> None:
        if self._merger.clashes and not self._first_clash:
            self._first_clash = name


def _label(name: str) -> str:
    return f"The {name.replace('_', ' ')}"


def _shown(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())
