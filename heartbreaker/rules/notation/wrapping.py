"""Rows that a mail program broke into several lines, made whole again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from heartbreaker.rules.notation.boxes import BOX, COUNT, SEPARATORS, SIGN, has_box
from heartbreaker.rules.notation.headings import LONGEST, RATINGS, REWARDS, Headings
from heartbreaker.rules.notation.lines import Line, parse_line, quoted
from heartbreaker.rules.sheet import Category

NARROWEST = 45
"""No mail program breaks a line that is shorter than this with its next word."""

_END = rf" ?(?:[{SEPARATORS}]|\.?$)"
_HALF_BOX = re.compile(r"[xX]? ?\]|\)")
_BOXES_FIRST = re.compile(f"{BOX}|{SIGN}")
_ONLY_BOXES = re.compile(rf"(?:{BOX} ?)++\[?[,;.]?")
_REST_OF_RUN = re.compile(rf"(?:(?:{BOX}|{SIGN}) ?)++(?:[\[(]$|{_END})|[\[(]$|[{SEPARATORS}] ")
_ENDS_IN_SIGN = re.compile(rf"{SIGN}$")
_FINISHED = re.compile(rf"(?:{BOX}|{SIGN})(?: ?[x×*] ?\d+)? ?[.。]?$")
_COUNTED = re.compile(rf"{COUNT}{_END}")
_ENDS_IN_COUNT = re.compile(rf"{COUNT}\.?$")
_MORE_RATINGS = re.compile(r"(?=.*\w)(?:good|evil|law|chaos|[\d ,;:=.])++", re.IGNORECASE)


@dataclass(frozen=True)
class _Ahead:
    """Whether boxes come before a line's row ends, and how many Lives its sheet seems to have."""

    boxes: bool
    lives: int


def counts_throughout(lines: list[Line]) -> bool:
    """Whether some sheet here gives its Life, and so its traits, as a number."""
    lives = (line for line in lines if line.heading == Category.LIFE)
    return any(_COUNTED.match(line.text) for line in lives) or not any(
        has_box(line.text) for line in lines
    )


def unwrapped(written: list[Line], headings: Headings) -> Iterator[Line]:
    lines = list(_with_whole_headings(written, headings))
    counts = counts_throughout(lines)
    row: list[Line] = []
    for line, ahead in zip(lines, _look_ahead(lines, counts), strict=True):
        if row and _continues(row, line, ahead, counts):
            row.append(line.as_words)
            continue
        if row:
            yield _joined(row)
        row = [line]
    if row:
        yield _joined(row)


def _with_whole_headings(lines: list[Line], headings: Headings) -> Iterator[Line]:
    """A break may fall inside “Powers and Skills:”, or in the name of an item."""
    held: Line | None = None
    for line in lines:
        if held and _may_begin_heading(held) and not line.bulleted:
            whole = parse_line(held.number, f"{held.words} {line.words}", headings)
            if (
                whole.heading
                and line.words.removesuffix(whole.text).rstrip().endswith(":")
                and line.words.endswith(whole.text)
            ):
                held = replace(whole, bulleted=held.bulleted, breaks=((0, line.number),))
                continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _may_begin_heading(line: Line) -> bool:
    return len(line.words) < LONGEST and ":" not in line.words and not has_box(line.words)


def _look_ahead(lines: list[Line], counts: bool) -> list[_Ahead]:
    found, boxes_follow = [], False
    for _, stretch in groupby(
        reversed(lines), lambda line: bool(line.heading) or _boxed(line, counts)
    ):
        rows = list(stretch)
        lives = sum(line.heading == Category.LIFE for line in rows)
        for line in rows:
            found.append(_Ahead(boxes_follow or _boxed(line, counts), lives))
            boxes_follow = found[-1].boxes and not line.heading and not line.bulleted
    return found[::-1]


def _boxed(line: Line, counts: bool) -> bool:
    begun = has_box(line.text) or line.text.endswith(" [") or _HALF_BOX.match(line.text)
    return bool(begun or (counts and _COUNTED.search(line.text)))


def _continues(row: list[Line], line: Line, ahead: _Ahead, counts: bool) -> bool:
    first, last = row[0], row[-1]
    if line.bulleted or line.in_table or first.in_table or last.is_ornament:
        return False
    if first.heading in (RATINGS, REWARDS):
        return not last.text[-1:].isdigit() and bool(_MORE_RATINGS.fullmatch(line.words))
    if line.heading:
        return _ends_a_name(row, line, ahead, counts)
    if _HALF_BOX.match(line.text):
        return last.text.endswith(("[", "[x", "[X", "("))
    if _REST_OF_RUN.match(line.text) or (counts and _COUNTED.match(line.text)):
        drawn_alike = (
            line.has_boxes or line.text[0] in f"[({SEPARATORS}" or _ENDS_IN_SIGN.search(last.text)
        )
        return bool(drawn_alike) or not _finished(last, counts)
    if not ahead.boxes or not _breaks_off(row, counts):
        return False
    if last.text.endswith(tuple(SEPARATORS)):
        return not line.label and line.follows(last) and bool(first.heading)
    return not line.label or _is_full(last, line)


def _breaks_off(row: list[Line], counts: bool) -> bool:
    """Whether this is a row of traits whose last has not reached its boxes yet."""
    first, last = row[0], row[-1]
    traits = first.heading or has_box(first.text) or (counts and _COUNTED.search(first.text))
    if not traits or not last.text or first.heading == Category.LIFE:
        return False
    return not _finished(last, counts) and not _BOXES_FIRST.match(first.text)


def _ends_a_name(row: list[Line], line: Line, ahead: _Ahead, counts: bool) -> bool:
    """A break in “Saved a Life [ ]” leaves a line that looks like the sheet's Life."""
    if line.heading != Category.LIFE or ":" in line.words[:6] or not _breaks_off(row, counts):
        return False
    alone = _ONLY_BOXES.fullmatch(line.text) or not line.has_boxes
    return not row[-1].text.endswith(tuple(SEPARATORS)) and (not alone or ahead.lives > 1)


def _finished(line: Line, counts: bool) -> bool:
    return bool(_FINISHED.search(line.text) or (counts and _ENDS_IN_COUNT.search(line.text)))


def _is_full(line: Line, following: Line) -> bool:
    return len(line.words) + len(following.words.partition(" ")[0]) >= NARROWEST


def _joined(row: list[Line]) -> Line:
    first, *others = row
    if not others:
        return first
    texts = [line.text for line in row if line.text]
    starts = list(accumulate((len(text) + 1 for text in texts[:-1]), initial=0))[-len(others) :]
    doubts = [
        line.says(f"{quoted(line.text)} was read as the rest of line {last.number}.")
        for last, line in zip(row, others, strict=False)
        if last.text and line.text[0].isalpha() and (line.label or not line.follows(last))
    ]
    breaks = first.breaks + tuple(zip(starts, (line.number for line in others), strict=True))
    words = " ".join(line.words for line in row)
    return replace(first, text=" ".join(texts), words=words, breaks=breaks, doubts=tuple(doubts))
