"""Two people edit one text: changes to different sentences are both kept."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from heartbreaker.text.aligning import Edit, Pieces, Span, common_ends, differences, said_once
from heartbreaker.text.splitting import OPENS_LINE, Text, sentences, split, width

# A number, an initial, a title or the like: its stop ends no sentence.
_TITLES = "Mrs|Capt|Cmdr|Col|Cpl|Gen|Gov|Maj|Prof|Rev|Sgt"
_LEADS_ON = re.compile(rf"\b(?:\d+|[A-Z][a-z]?|[a-z]\.[a-z]|vs|{_TITLES})\.$")


class _Change(NamedTuple):
    start: int
    end: int
    is_mine: bool
    pieces: Pieces
    ranks: list[float]


class _Stretch(NamedTuple):
    start: int
    end: int
    changes: list[_Change]


class _Run(NamedTuple):
    """Merged words, and what they stand for in the base, in my text and in theirs."""

    words: str
    parts: tuple[range, range, range]


def join_edits(base: str, mine: str, theirs: str, settle: Callable[[str, str], str]) -> str:
    """Both edits of `base`. `settle` is given my words and theirs wherever the two clash."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    texts = split(base), split(mine), split(theirs)
    runs = [run for run in _runs(*texts, settle) if run.words]
    gaps = [texts[1].gaps[0], *(_gap(texts, *pair) for pair in pairwise(runs))]
    merged: list[str] = []
    for gap, run in zip(gaps, runs, strict=False):
        if not merged or width(gap):
            opening = len(merged) + 1
        merged += gap, "", run.words
        # A line has one number, at its start, whichever of its sentences brought it.
        merged[opening] = merged[opening] or _number(texts, run)
    return "".join(merged) + texts[1].gaps[-1]


def both_wordings(first: str, second: str) -> str:
    """On one line only if they are sentences of a paragraph."""
    if not (first and second):
        return first + second
    return (
        first + (" " if _is_ended(first, " ") and not OPENS_LINE.match(second) else "\n") + second
    )


def _runs(
    base: Text, mine: Text, theirs: Text, settle: Callable[[str, str], str]
) -> Iterator[_Run]:
    old = base.pieces
    changes = list(_changes(base, mine, theirs))
    stretches = _with_whole_moves(old, list(_overlapping(sorted(changes))))
    me = them = range(0)
    for start, end, group in _with_the_unchanged(stretches, len(old)):
        my, their = (_applied(old, start, end, group, side) for side in (True, False))
        me, them = range(me.stop, me.stop + len(my)), range(them.stop, them.stop + len(their))
        if not any(change.pieces for change in group):
            words = "" if group else old[start]
        elif start == end and my and their:
            yield from _both_additions(mine, me, theirs, them)
            continue
        elif start == end and _is_echo(group[0], changes):
            continue
        elif their in (my, old[start:end]):
            words = mine.words(me)
        elif my == old[start:end]:
            words = theirs.words(them)
        else:
            words = settle(mine.words(me), theirs.words(them))
        yield _Run(words, (range(start, end), me, them))


def _with_the_unchanged(stretches: list[_Stretch], size: int) -> Iterator[_Stretch]:
    done = 0
    for stretch in stretches:
        yield from (_Stretch(at, at + 1, []) for at in range(done, stretch.start))
        yield stretch
        done = stretch.end
    yield from (_Stretch(at, at + 1, []) for at in range(done, size))


def _is_echo(added: _Change, changes: list[_Change]) -> bool:
    """The other side added it too, in place of what stood beside it, and to the same thing."""
    theirs = [each for each in changes if each.is_mine != added.is_mine]
    beside = [(each, 1) for each in theirs if each.start == added.start]
    beside += [(each, -1) for each in theirs if each.end == added.start]
    words, rank = set(added.pieces), added.ranks[0]
    ranked = (zip(each.pieces[::way], each.ranks[::way], strict=True) for each, way in beside)
    near = (takewhile(lambda one: one[0] in words or one[1] >= rank, each) for each in ranked)
    return any(words.issubset(dict(each)) for each in near)


def _changes(base: Text, mine: Text, theirs: Text) -> Iterator[_Change]:
    headings = base.headings()
    my, their = (differences(base.pieces, new.pieces, headings) for new in (mine, theirs))
    for is_mine, new, own, other in ((True, mine, my, their), (False, theirs, their, my)):
        for start, end, first, last in _with_owners(base, new, own, other):
            ranks = [new.rank(at) for at in range(first, last)]
            yield _Change(start, end, is_mine, new.pieces[first:last], ranks)


def _with_owners(base: Text, new: Text, own: Edit, other: Edit) -> list[Span]:
    """Words added to a line, item or section that the other side took away change it, and clash."""
    spans: list[Span] = []
    gone = other.gone - own.gone
    for start, end, first, last in own.spans:
        owners = base.owners(start, new.rank(first), other.changed) if start == end else ()
        owner = min(gone.intersection(owners), default=start)
        held, since = start, first
        while spans and spans[-1][1] > owner:
            held, _, since, _ = spans.pop()
        unchanged = max(held - owner, 0)
        spans.append((held - unchanged, end, since - unchanged, last))
    return spans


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
    single = said_once(base)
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
    moves = [ends for sentence, ends in places.items() if sentence in single and len(ends) > 1]
    begun = {ends[0] for ends in moves} - agreed
    for at in begun & {ends[-1] - 1 for ends in moves if ends[-1] - ends[0] > 1}:
        one, other = stretches[at : at + 2]
        if one.end == other.start and one.changes[-1].is_mine != other.changes[0].is_mine:
            shared |= {at, at + 1}  # Two moves cross here, so neither says where its sentence goes.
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


def _both_additions(mine: Text, me: range, theirs: Text, them: range) -> Iterator[_Run]:
    """What both added is there once, unless it only closes two different things."""
    my, their = mine.pieces[me.start : me.stop], theirs.pieces[them.start : them.stop]
    head, tail = common_ends(mine.counted(me), theirs.counted(them))
    if tail and (mine.has_owner(me[head:], tail) or theirs.has_owner(them[head:], tail)):
        tail = 0
    if head + tail < min(len(my), len(their)):
        if tail:
            head = tail = 0
        elif head and mine.gaps[me[head]] == " " and _leads_on(my[head - 1], my[head]):
            head -= 1
    none, opening, closing = range(0), slice(head), slice(len(me) - tail, None)
    yield _Run(mine.words(me[opening]), (none, me[opening], them[opening]))
    own, other = me[head : len(me) - tail], them[head : len(them) - tail]
    # What adds to the place itself comes before any section or outer item that either opens.
    at, to = mine.belonging(own), theirs.belonging(other)
    for ours, others in ((own[:at], other[:to]), (own[at:], other[to:])):
        both = [
            _Run(theirs.words(others), (none, none, others)),
            _Run(mine.words(ours), (none, ours, none)),
        ]
        yield from both[::-1] if _lean(mine, ours) < _lean(theirs, others) else both
    yield _Run(mine.words(me[closing]), (none, me[closing], them[len(them) - tail :]))


def _leads_on(words: str, following: str) -> bool:
    return bool(_LEADS_ON.search(words)) or following[0].islower() or following[0].isdigit()


def _lean(text: Text, part: range) -> tuple[float, int]:
    """Less if it goes on from what is before it, and more if it leads into what follows."""
    before, after = text.edges(part)
    return -text.depth(part.start) if part else 0, width(before) - width(after)


def _three_way(base: str | None, mine: str | None, theirs: str | None) -> str | None:
    """None stands for a text that has no say. Layout is not worth a clash, so there mine wins."""
    return theirs if theirs is not None and mine in (base, None) else mine


def _number(texts: tuple[Text, ...], run: _Run) -> str:
    sides = zip(texts, run.parts, strict=True)
    found = (text.numbers.get(part.start, "") if part else None for text, part in sides)
    return _three_way(*found) or ""


def _gap(texts: tuple[Text, ...], last: _Run, run: _Run) -> str:
    """As the texts that hold both keep them apart."""
    sides = list(zip(texts, last.parts, run.parts, strict=True))
    found = (
        max(text.gaps[one.stop : other.start + 1], key=width) if one and other else None
        for text, one, other in sides
    )
    gap = _three_way(*found)
    if gap is None:
        after = [text.edges(one)[1] for text, one, _ in sides[1:] if one]
        before = [text.edges(other)[0] for text, _, other in sides[1:] if other]
        gap = min(after + before, key=width)
    if not width(gap) and _needs_a_line(texts, run):
        return "\n"
    return gap if _is_ended(last.words, gap) else "\n\n"


def _needs_a_line(texts: tuple[Text, ...], run: _Run) -> bool:
    """It begins with a bullet or the like, and not with a dash that either side has mid-line."""
    return bool(OPENS_LINE.match(run.words)) and all(
        width(text.edges(part)[0])
        for text, part in zip(texts[1:], run.parts[1:], strict=True)
        if part and OPENS_LINE.match(text.pieces[part.start])
    )


def _is_ended(words: str, gap: str) -> bool:
    return len(sentences(f"{words}{gap}A")) > len(sentences(words))
