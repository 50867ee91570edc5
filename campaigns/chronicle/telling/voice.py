"""Choosing a sentence and filling it in, the same way at every reading."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import gcd
from string import Formatter
from typing import Literal

from campaigns.chronicle.telling.facts import Person
from heartbreaker.rules.text import name_and_role
from heartbreaker.rules.wording import listed, short_names
from heartbreaker.seed_data.chronicle import sentences

# Slots that hold a noun such as "the fire", which takes a capital at the head of a sentence.
NOUNS = ("foe", "villain")


@dataclass(frozen=True)
class Span:
    """A run of plain text. A `trait` is set in italics, and a `quote` is a player's own words."""

    text: str
    kind: Literal["", "trait", "quote"] = ""


Words = tuple[Span, ...]


def plain(words: Words) -> str:
    return "".join(span.text for span in words)


def run_on(parts: Iterable[Words]) -> Words:
    """Sentences as one paragraph."""
    return tuple(span for part in parts if part for span in (Span(" "), *part))[1:]


def quoted(*remarks: str) -> Words:
    """One person's remarks, as one quotation."""
    bare = (re.sub('^[“"]([^“”"]+)[”"]$', r"\1", text) for text in dict.fromkeys(remarks) if text)
    said = " ".join(f"{text}." if text[-1].isalnum() else text for text in bare)
    return (Span(f"“{said}”", "quote"),) if said else ()


def traits(names: Iterable[str]) -> Words:
    """A trait's name is a label. It is never bent to fit the sentence."""
    labels = list(dict.fromkeys(name_and_role(name)[0] for name in names))
    frame = listed("{}" for _ in labels).split("{}")
    pairs = zip(frame, labels, strict=False)
    return tuple(span for gap, label in pairs for span in (Span(gap), Span(label, "trait")))[1:]


class Names:
    """Gives a character's whole name the first time, and the short one after."""

    def __init__(self, everyone: Iterable[str], *, introduced: bool = False) -> None:
        self._short, self._introduced = short_names(everyone), introduced
        self._met: set[Person] = set()

    def __call__(self, *people: Person) -> str:
        known = people if self._introduced else self._met
        called = [self._short.get(p.name, p.name) if p in known else p.name for p in people]
        self._met.update(people)
        return listed(called)


class Voice:
    """Tells one passage. The next number starts further along each list of wordings."""

    def __init__(self, number: int, names: Names) -> None:
        self.number, self.names = number, names
        self._said: Counter[str] = Counter()

    def say(self, key: str, **slots: str | Words) -> Words:
        """Of the wordings that the slots given can fill, one of those that use the most."""
        ways = _fullest(key, frozenset(name for name, value in slots.items() if value))
        way = ways[(self.number * _stride(len(ways)) + self._said[key]) % len(ways)]
        self._said[key] += 1
        return _filled(way, slots)

    def has_said(self, key: str) -> bool:
        return bool(self._said[key])

    def knows(self, key: str) -> bool:
        return key in sentences()


def slots_of(way: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(way) if name)


@cache
def _fullest(key: str, given: frozenset[str]) -> list[str]:
    fitting = [way for way in sentences()[key] if slots_of(way) <= given]
    most = max(len(slots_of(way)) for way in fitting)
    return [way for way in fitting if len(slots_of(way)) == most]


@cache
def _stride(ways: int) -> int:
    """Room for one passage's uses, such that every wording is reached before any comes again."""
    return next(step for step in count(3 if ways > 10 else 2) if gcd(step, ways) == 1)


def _filled(way: str, slots: dict[str, str | Words]) -> Words:
    spans: list[Span] = []
    for literal, name, _, _ in Formatter().parse(way):
        spans += [Span(literal)] if literal else []
        value = slots[name] if name else ()
        if isinstance(value, str):
            opens = name in NOUNS and not spans
            value = (Span(value[:1].upper() + value[1:] if opens else value),)
        spans += value
    return tuple(spans)
