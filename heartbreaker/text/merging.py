"""Two people edit one text: changes to different sentences are both kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

# Comparing takes cubic time at worst, so an edit that spans more is taken as one change.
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
    head, tail = _common_ends(base, new)
    old, new = base[head : len(base) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > MOST_COMPARED:
        yield _Change(head, head + len(old), is_mine, new)
        return
    for what, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if what == "equal":
            continue
        start, end, written = head + start, head + end, new[first:last]
        if end - start == 1 and (at := _rewording(base[start], written)) is not None:
            # One sentence was reworded and others were added beside it, which need not clash.
            parts = (start, start, written[:at]), (end, end, written[at + 1 :])
            yield from (_Change(a, b, is_mine, added) for a, b, added in parts if added)
            written = [written[at]]
        yield _Change(start, end, is_mine, written)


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
    single = {piece for piece, times in Counter(base).items() if times == 1 and piece.strip()}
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
    """What both added is there once."""
    head, tail = _common_ends(first, second)
    if head > 1 and first[head - 1] == " " and _LEADS_ON.search(first[head - 2]):
        head -= 2
    if not "".join(first[:head] + first[len(first) - tail :]).strip():
        return first + second
    return first[: len(first) - tail] + second[head:]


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
