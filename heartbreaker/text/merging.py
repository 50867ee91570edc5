"""Two people edit one passage: changes to different sentences are both kept."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

# Comparing takes cubic time at worst, so an edit that spans more is taken as one change.
MOST_COMPARED = 500
_BETWEEN_SENTENCES = re.compile(r"(\n+|(?<=[.!?]) +|(?<=[。！？]))")


class _Change(NamedTuple):
    start: int
    end: int
    text: str


def merge_text(base: str, mine: str, theirs: str) -> str | None:
    """Both edits of `base` together, or None where they touch the same sentence."""
    if theirs == base:
        return mine
    sentences = _sentences(base)
    merged, done = [], 0
    for change in sorted(_changes(sentences, mine) | _changes(sentences, theirs)):
        if change.start < done:
            return None
        merged += [*sentences[done : change.start], change.text]
        done = change.end
    return "".join(merged + sentences[done:])


def _sentences(text: str) -> list[str]:
    return [part for part in _BETWEEN_SENTENCES.split(text) if part]


def _changes(base: list[str], edited: str) -> set[_Change]:
    new = _sentences(edited)
    head = _in_common(base, new)
    tail = _in_common(base[head:][::-1], new[head:][::-1])
    old, new = base[head : len(base) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > MOST_COMPARED:
        return {_Change(head, head + len(old), "".join(new))}
    return {
        _Change(head + start, head + end, "".join(new[first:last]))
        for what, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if what != "equal"
    }


def _in_common(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
