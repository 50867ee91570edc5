"""Two people edit one text: changes to different sentences are both kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq
from typing import NamedTuple

# Comparing takes cubic time at worst, so past this many pieces a stretch is taken as one change.
MOST_COMPARED = 500
_WIDE_STOPS = "。！？"
# A stop inside quotation marks, brackets or emphasis, or an ellipsis, unless the sentence goes on.
_CLOSED = "|".join(["(?<=…)", *(rf"(?<=[.!?…][\"'”’»)*_]{{{marks}}})" for marks in (1, 2, 3))])
_BETWEEN_SENTENCES = re.compile(
    rf"(\n+|(?<=[.!?]) +|(?= )(?:{_CLOSED}) ++(?![a-z])|(?<=[{_WIDE_STOPS}]))"
)
# A list's number, an initial or a title: its stop ends no sentence.
_LEADS_ON = re.compile(r"\b(?:\d+|[A-Z][a-z]?|Mrs)\.$")

Pieces = list[str]
"""Sentences, and the white space between them."""
_Span = tuple[int, int, int, int]
"""Where a stretch starts and ends in the old pieces, and then in the new."""


class _Change(NamedTuple):
    start: int
    end: int
    is_mine: bool
    pieces: Pieces


class _Stretch(NamedTuple):
    start: int
    end: int
    changes: list[_Change]


def join_edits(base: str, mine: str, theirs: str, settle: Callable[[str, str], str]) -> str:
    """Both edits of `base`. `settle` is given my words and theirs wherever the two clash."""
    if theirs in (base, mine):
        return mine
    pieces = _pieces(base)
    changes = [*_changes(pieces, mine, is_mine=True), *_changes(pieces, theirs, is_mine=False)]
    merged, done = [], 0
    for start, end, group in _with_whole_moves(pieces, list(_overlapping(sorted(changes)))):
        merged += pieces[done:start]
        my, their = (_applied(pieces, start, end, group, side) for side in (True, False))
        if my == their or len({change.is_mine for change in group}) == 1:
            merged += my if group[0].is_mine else their
        elif start == end:
            merged += _both_additions(their, my)
        else:
            merged += _pieces(settle("".join(my), "".join(their)))
        done = end
    return "".join(_kept_apart(merged + pieces[done:]))


def sentences(text: str) -> list[str]:
    return [piece.strip() for piece in _pieces(text) if not piece.isspace()]


def _pieces(text: str) -> Pieces:
    return [piece for piece in _BETWEEN_SENTENCES.split(text) if piece]


def _changes(base: Pieces, edited: str, *, is_mine: bool) -> Iterator[_Change]:
    new = _pieces(edited)
    for start, end, first, last in _differences(base, new):
        written = new[first:last]
        if end - start == 1 and (at := _rewording(base[start], written)) is not None:
            # One sentence was reworded and others were added beside it, which need not clash.
            parts = (start, start, written[:at]), (end, end, written[at + 1 :])
            yield from (_Change(a, b, is_mine, added) for a, b, added in parts if added)
            written = [written[at]]
        yield _Change(start, end, is_mine, written)


def _differences(old: Pieces, new: Pieces) -> Iterator[_Span]:
    spans, left = list(_between_landmarks(old, new)), MOST_COMPARED
    if len(spans) > MOST_COMPARED // 2:
        spans = [(spans[0][0], spans[-1][1], spans[0][2], spans[-1][3])]
    for start, end, first, last in spans:
        if (size := max(end - start, last - first)) > left:
            yield start, end, first, last
            continue
        left -= size
        steps = SequenceMatcher(None, old[start:end], new[first:last]).get_opcodes()
        for what, a, b, c, d in steps:
            if what != "equal":
                yield start + a, start + b, first + c, first + d


def _between_landmarks(old: Pieces, new: Pieces) -> Iterator[_Span]:
    start = first = 0
    for end, last in [*_landmarks(old, new), (len(old), len(new))]:
        if (was := old[start:end]) != (now := new[first:last]):
            head, tail = _common_ends(was, now)
            yield start + head, end - tail, first + head, last - tail
        start, first = end + 1, last + 1


def _landmarks(old: Pieces, new: Pieces) -> list[tuple[int, int]]:
    """The old and new places of the sentences that each text has once, and that no move passes.

    One that is repeated, such as "Alive." under each name, is then matched beside its own.
    """
    single = _said_once(old) & _said_once(new)
    was, now = ({p: at for at, p in enumerate(pieces) if p in single} for pieces in (old, new))
    ranks = zip(was, now, accumulate(map(now.__getitem__, was), max), strict=True)
    return [(was[p], now[p]) for p, same, furthest in ranks if p == same and now[p] == furthest]


def _said_once(pieces: Pieces) -> set[str]:
    return {piece for piece, times in Counter(pieces).items() if times == 1 and piece.strip()}


def _rewording(sentence: str, written: Pieces) -> int | None:
    """Which of the new sentences shares most words with the old one, if any does."""
    words = set(sentence.split())
    shared = [len(words.intersection(piece.split())) for piece in written]
    return shared.index(max(shared)) if any(shared) else None


def _overlapping(changes: list[_Change]) -> Iterator[_Stretch]:
    group: list[_Change] = []
    start = end = 0
    for change in changes:
        if group and change.start >= end and (change.start, change.end) != (start, end):
            yield _Stretch(start, end, group)
            group = []
        start, end = (start, max(end, change.end)) if group else (change.start, change.end)
        group.append(change)
    if group:
        yield _Stretch(start, end, group)


def _with_whole_moves(base: Pieces, stretches: list[_Stretch]) -> list[_Stretch]:
    """Settling one end of a move alone would double its sentence, or lose it."""
    single = _said_once(base)
    while move := _disputed_move(base, single, stretches):
        held = stretches[move]
        changes = [change for each in held for change in each.changes]
        stretches[move] = [_Stretch(held[0].start, held[-1].end, changes)]
    return stretches


def _disputed_move(base: Pieces, single: set[str], stretches: list[_Stretch]) -> slice | None:
    """The stretches from one end to the other of a move that meets a change by the other side."""
    places, shared, agreed = defaultdict(list), set(), set()
    for at, (start, end, changes) in enumerate(stretches):
        my, their = (_applied(base, start, end, changes, side) for side in (True, False))
        for sentence in dict.fromkeys(base[start:end] + my + their):
            places[sentence].append(at)
        if start < end and len({change.is_mine for change in changes}) == 2:
            shared.add(at)
        if my == their:
            agreed.add(at)
    moves = (ends for sentence, ends in places.items() if sentence in single and len(ends) > 1)
    disputed = (ends for ends in moves if shared.intersection(ends) and not agreed.issuperset(ends))
    return next((slice(ends[0], ends[-1] + 1) for ends in disputed), None)


def _applied(base: Pieces, start: int, end: int, group: list[_Change], is_mine: bool) -> Pieces:
    """One side's version of a stretch of the text."""
    written: Pieces = []
    for change in group:
        if change.is_mine == is_mine:
            written += base[start : change.start] + change.pieces
            start = change.end
    return written + base[start:end]


def _both_additions(first: Pieces, second: Pieces) -> Pieces:
    """What both added is there once, unless it only closes two different things."""
    head, tail = _common_ends(first, second)
    if head > 1 and first[head - 1] == " " and _LEADS_ON.search(first[head - 2]):
        head -= 2
    opening, closing = "".join(first[:head]).strip(), "".join(first[len(first) - tail :]).strip()
    is_shared = head + tail == min(len(first), len(second)) if closing else opening
    return first[: len(first) - tail] + second[head:] if is_shared else first + second


def _common_ends(one: Pieces, other: Pieces) -> tuple[int, int]:
    head = sum(takewhile(bool, map(eq, one, other)))
    return head, sum(takewhile(bool, map(eq, one[head:][::-1], other[head:][::-1])))


def _kept_apart(pieces: Pieces) -> Iterator[str]:
    """Sentences that meet only because of the merge become paragraphs."""
    last = " "
    for piece in pieces:
        if not (last.isspace() or piece.isspace() or last[-1] in _WIDE_STOPS):
            yield "\n\n"
        yield (last := piece)
