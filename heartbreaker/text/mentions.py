"""Finding `@Name` in a text.

A text is stored as it was typed. What each name meant at the time is stored beside it, so a
mention outlives a rename, and to a reader who may not see its target it is only text.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

Target = TypeVar("Target")
_LONGEST_ADDRESS = 300
_SITE = re.compile(r"://|\w\.[a-z]{2,}/")
# What makes a handle of a name: `@Mira@example.org`, `@Mira.example.org`.
_SERVER = re.compile(r"[@.][a-z0-9-]+\.[a-z]{2}")
# A phone curls what a laptop leaves straight.
_STRAIGHT = str.maketrans("‘’ʼ“”", "'''\"\"")


def key_of(name: str) -> str:
    """Two names with one key are the same name."""
    return name.lower().translate(_STRAIGHT)


@dataclass(frozen=True)
class Found(Generic[Target]):
    start: int
    end: int
    label: str
    target: Target


class Names(Generic[Target]):
    """What can be mentioned. The longest name that fits is the one meant."""

    def __init__(self, targets: Mapping[str, Target]) -> None:
        self._targets = {key_of(name): target for name, target in targets.items()}
        self._lengths = sorted({len(name) for name in targets}, reverse=True)
        self._initials = {key_of(name[:1]) for name in targets}

    def at(self, text: str, start: int) -> Found[Target] | None:
        if text[start] != "@" or _inside_a_word(text[start - 1 : start]):
            return None
        if _inside_an_address(text, start):
            return None
        could_be = key_of(text[start + 1 : start + 2]) in self._initials
        for length in self._lengths if could_be else ():
            end = start + 1 + length
            label = text[start + 1 : end]
            if end <= len(text) and key_of(label) in self._targets and _ends_at(text, end):
                return Found(start, end, label, self._targets[key_of(label)])
        return None

    def find(self, text: str) -> Iterator[Found[Target]]:
        start = text.find("@")
        while start >= 0:
            if found := self.at(text, start):
                yield found
            start = text.find("@", found.end if found else start + 1)

    def replace(self, text: str, wording: Callable[[Target], str]) -> str:
        parts, done = [], 0
        for found in self.find(text):
            parts += [text[done : found.start], wording(found.target)]
            done = found.end
        return "".join(parts) + text[done:]


def _ends_at(text: str, end: int) -> bool:
    if _SERVER.match(text, end, end + _LONGEST_ADDRESS):
        return False
    return not (_inside_a_word(text[end - 1]) and _inside_a_word(text[end : end + 1]))


def _inside_an_address(text: str, start: int) -> bool:
    """A rename would rewrite `https://example.org/@Mira`, and break the link."""
    before = text[max(0, start - _LONGEST_ADDRESS) : start]
    return before.endswith(("/", "=")) and bool(_SITE.search(before.rsplit(maxsplit=1)[-1]))


def _inside_a_word(letter: str) -> bool:
    """Wide scripts put no spaces between words, so there a name may end anywhere."""
    return letter.isalnum() and unicodedata.east_asian_width(letter) != "W"
