"""Matching that ignores case and accents. It works on substrings, as 龍 has no spaces around it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from natsort import natsort_keygen

EXCERPT = 180
_LEAD_IN = 50

# Letters that Unicode does not take apart, and marks that a phone types in place of plain ones.
_ALIKE = {"ø": "o", "æ": "ae", "œ": "oe", "ð": "d", "đ": "d", "þ": "th", "ł": "l", "ħ": "h"}
_ALIKE |= {"ı": "i", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-"}


class _Folds(dict[int, str]):
    """A table for `str.translate` that fills itself as letters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        self[code] = "".join(_ALIKE.get(c, c) for c in parts if not unicodedata.combining(c))
        return self[code]


_FOLDS = _Folds()
_TERM = re.compile(r'"([^"]*)"|([^\s,;"]+)')
_NATURALLY = natsort_keygen()


@dataclass(frozen=True)
class Piece:
    text: str
    matched: bool = False


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLDS)


def words_of(query: str) -> list[str]:
    """What must all be found. A quoted phrase is one, with single spaces between its words."""
    folded = fold(query)
    terms = (_bare(quoted or word) for quoted, word in _TERM.findall(folded))
    return list(dict.fromkeys(filter(None, terms))) or folded.split()


def in_natural_order(name: str) -> tuple[object, ...]:
    """A key for sorting, by which "Session 2" comes before "Session 10"."""
    return _NATURALLY(fold(name))


def has_all(text: str, words: Sequence[str]) -> bool:
    folded = fold(text)
    return all(_pattern(word).search(folded) for word in words)


def excerpt(text: str, words: Sequence[str], length: int = EXCERPT) -> list[Piece]:
    """The stretch around the first match, cut into pieces that match and pieces that do not."""
    text = " ".join(text.split())
    matched = set(_matched_places(text, words))
    start = max(0, min(min(matched, default=0) - _LEAD_IN, len(text) - length))
    runs = groupby(range(start, min(start + length, len(text))), matched.__contains__)
    pieces = [Piece("".join(text[at] for at in run), is_match) for is_match, run in runs]
    return [Piece("…")] * (start > 0) + pieces + [Piece("…")] * (start + length < len(text))


def _matched_places(text: str, words: Sequence[str]) -> Iterator[int]:
    # Folding changes lengths (ß is ss), so each folded letter remembers where it came from.
    origins = [at for at, letter in enumerate(text) for _ in _FOLDS[ord(letter)]]
    folded = fold(text)
    for word in words:
        for found in _pattern(word).finditer(folded):
            yield from origins[found.start() : found.end()]


def _bare(term: str) -> str:
    spaced = (" " if unicodedata.category(letter)[0] == "P" else letter for letter in term)
    return " ".join("".join(spaced).split())


@lru_cache(maxsize=256)
def _pattern(term: str) -> re.Pattern[str]:
    """Between the words of a phrase may stand any spaces and punctuation."""
    return re.compile(r"[\W_]+".join(map(re.escape, term.split(" "))))
