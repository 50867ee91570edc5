"""Regions: the parts of a screen that an act redraws, and that are pushed to it.

A region is a template with one root element, which has an id. A screen fetches itself whole after
any event that is not declared `narrow`, so an act that nobody thought of never leaves it stale.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar, cast

from django.template.loader import render_to_string

from campaigns.models.campaign import Membership
from campaigns.models.event import Event

Result = TypeVar("Result")
# A template's own indentation, and the blank lines that its tags leave.
INDENT = re.compile(r"\n\s+")
KEEPS_SPACE = re.compile(r"<pre\b|<textarea\b|\btyped\b")


class Screen(StrEnum):
    TABLE = "table"
    TV = "tv"
    OTHER = "other"


@dataclass(frozen=True)
class Update:
    """What one listener is to be shown: `events` are those that their `viewer` may see."""

    viewer: Membership
    screen: Screen
    events: Sequence[Event]
    shared: dict[Hashable, Any]

    def once(self, key: Hashable, read: Callable[[], Result]) -> Result:
        """For the whole room, so the key must hold everything that the result depends on."""
        if key not in self.shared:
            self.shared[key] = read()
        return cast(Result, self.shared[key])

    def draw(self, template: str, key: Hashable, /, **context: object) -> str:
        """Listeners who give the same key are one audience, and get the same drawing."""
        return self.once((template, key), lambda: _trimmed(render_to_string(template, context)))


def _trimmed(html: str) -> str:
    return (html if KEEPS_SPACE.search(html) else INDENT.sub("\n", html)).strip()


class NotEnough(Exception):
    """From a region, when for once this listener must fetch the whole page after a narrow event."""


Region = Callable[[Update], Iterable[str]]
_regions: list[tuple[Region, tuple[str, ...], Collection[Screen]]] = []
_narrow: set[str] = set()


def narrow(*kinds: str) -> None:
    """Declares that regions show all that events of these kinds change on the table and the TV."""
    _narrow.update(kinds)


def region(
    *prefixes: str, screens: Collection[Screen] = (Screen.TABLE, Screen.TV)
) -> Callable[[Region], Region]:
    """The function is given those events whose kind starts with one of the prefixes."""

    def register(function: Region) -> Region:
        _regions.append((function, prefixes, screens))
        return function

    return register


def redrawn(update: Update) -> list[str] | None:
    """None when regions would not be enough."""
    if update.screen is not Screen.OTHER and any(e.kind not in _narrow for e in update.events):
        return None
    drawn: list[str] = []
    for function, prefixes, screens in _regions:
        events = [event for event in update.events if event.kind.startswith(prefixes)]
        if events and update.screen in screens:
            try:
                drawn += function(replace(update, events=events))
            except NotEnough:
                return None
    return drawn
