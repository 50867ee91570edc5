"""Where an edited text differs from the one that it began as."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, product, takewhile
from operator import eq
from typing import NamedTuple

# Comparing takes cubic time at worst, so past this many sentences a stretch is one change.
MOST_COMPARED = 250

Pieces = list[str]
"""Sentences alone: the white space between two belongs to neither, and is merged afterwards."""
Span = tuple[int, int, int, int]
"""Where a stretch starts and ends in the old pieces, and then in the new."""


class Edit(NamedTuple):
    spans: list[Span]
    changed: set[int]
    gone: set[int]
    """The old sentences of whose words at most half are left in their place."""


def differences(old: Pieces, new: Pieces, headings: set[str]) -> Edit:
    edit = Edit(list(_spans(old, new, headings)), set(), set())
    for start, end, first, last in _touching(edit.spans):
        now = _words(" ".join(new[first:last]))
        was = {at: _words(old[at]) for at in range(start, end)}
        edit.changed.update(was)
        edit.gone.update(at for at, its in was.items() if len(its & now) <= len(its - now))
    return edit


def _touching(spans: list[Span]) -> list[Span]:
    """Those that touch as one, since a sentence may have been split between them."""
    runs: list[Span] = []
    for start, end, first, last in spans:
        run = runs.pop() if runs and runs[-1][1] == start else (start, end, first, last)
        runs.append((run[0], end, run[2], last))
    return runs


def _words(sentence: str) -> set[str]:
    return set(re.findall(r"\w+", sentence.casefold()))


def _spans(old: Pieces, new: Pieces, headings: set[str]) -> Iterator[Span]:
    spans, left = list(_between_landmarks(old, new, headings)), MOST_COMPARED
    if len(spans) > MOST_COMPARED:
        spans = [(spans[0][0], spans[-1][1], spans[0][2], spans[-1][3])]
    for start, end, first, last in spans:
        if (size := max(end - start, last - first)) > left:
            yield start, end, first, last
            continue
        left -= size
        steps = SequenceMatcher(None, old[start:end], new[first:last]).get_opcodes()
        for what, a, b, c, d in steps:
            if what != "equal":
                yield from _rewordings(old, new, (start + a, start + b, first + c, first + d))


def _between_landmarks(old: Pieces, new: Pieces, headings: set[str]) -> Iterator[Span]:
    start = first = 0
    for end, last in [*_landmarks(old, new, headings), (len(old), len(new))]:
        if (was := old[start:end]) != (now := new[first:last]):
            head, tail = common_ends(was, now)
            yield start + head, end - tail, first + head, last - tail
        start, first = end + 1, last + 1


def _landmarks(old: Pieces, new: Pieces, headings: set[str]) -> list[tuple[int, int]]:
    """The old and new places of the sentences that each text has once, and that no move passes.

    One that is repeated, such as "Alive." under each name, is then matched beside its own.
    One that is now under another heading has moved, and the heading has not.
    """
    single = said_once(old) & said_once(new)
    before, after = (_sections(pieces, single & headings) for pieces in (old, new))
    single = {piece for piece in single if before[piece] == after[piece]}
    was, now = ({p: at for at, p in enumerate(pieces) if p in single} for pieces in (old, new))
    ranks = zip(was, now, accumulate(map(now.__getitem__, was), max), strict=True)
    return [(was[p], now[p]) for p, same, furthest in ranks if p == same and now[p] == furthest]


def _sections(pieces: Pieces, headings: set[str]) -> dict[str, str]:
    above = accumulate(pieces, lambda last, piece: piece if piece in headings else last, initial="")
    return dict(zip(["", *pieces], above, strict=True))


def said_once(pieces: Pieces) -> set[str]:
    return {piece for piece, times in Counter(pieces).items() if times == 1}


def _rewordings(old: Pieces, new: Pieces, span: Span) -> Iterator[Span]:
    """Each reworded sentence apart from what was added or removed beside it, so as not to clash."""
    start, end, first, last = span
    was = [(at, _words(old[at])) for at in range(start, end)]
    now = [(at, _words(new[at])) for at in range(first, last)]
    shared = ((len(a & b), len(a) + len(b), i, j) for (i, a), (j, b) in product(was, now))
    pairs = [(start - 1, first - 1), (end, last)]
    for _, i, j in sorted((-both / size, i, j) for both, size, i, j in shared if both):
        at = bisect(pairs, (i, j))
        if pairs[at - 1][0] < i < pairs[at][0] and pairs[at - 1][1] < j < pairs[at][1]:
            pairs.insert(at, (i, j))
    for (a, c), (b, d) in pairwise(pairs):
        if b - a == d - c:
            yield from ((a + n, a + n + 1, c + n, c + n + 1) for n in range(1, b - a))
        else:
            yield a + 1, b, c + 1, d
        if b < end:
            yield b, b + 1, d, d + 1


def common_ends(one: Pieces, other: Pieces) -> tuple[int, int]:
    head = sum(takewhile(bool, map(eq, one, other)))
    return head, sum(takewhile(bool, map(eq, one[head:][::-1], other[head:][::-1])))
