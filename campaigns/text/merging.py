"""Two people edit one passage: changes to different sentences are both kept."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

_BETWEEN_SENTENCES = re.compile(r"(\n+|(?<=[.!?]) +|(?<=[。！？]))")


class _Change(NamedTuple):
    start: int
    end: int
    text: str


def merge_text(base: str, mine: str, theirs: str) -> str | None:
    """Both edits of `base` together, or None where they touch the same sentence."""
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
    sentences = _sentences(edited)
    return {
        _Change(start, end, "".join(sentences[first:last]))
        for what, start, end, first, last in SequenceMatcher(None, base, sentences).get_opcodes()
        if what != "equal"
    }
