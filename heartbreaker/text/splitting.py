"""A text as its sentences, and the layout between them."""

import math
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from heartbreaker.text.aligning import MOST_COMPARED, Pieces

_WIDE_STOPS = "。！？"
# A stop inside quotation marks, brackets or emphasis, or an ellipsis, unless the sentence goes on.
_CLOSED = "|".join(["(?<=…)", *(rf"(?<=[.!?…][\"'”’»)*_]{{{marks}}})" for marks in (1, 2, 3))])
_BETWEEN_SENTENCES = re.compile(
    rf"(\n+|(?<=[.!?]) +|(?= )(?:{_CLOSED}) ++(?![a-z])|(?<=[{_WIDE_STOPS}]))"
)
_NUMBER = re.compile(r" *(\d{1,2})[.)] +(?=\S)")
_HEADING = re.compile(r"(#{1,6}) ")
_LABEL = re.compile(r"\w.*:|(\*\*|__).+\1:?")  # A line that people write in a heading’s place.
_FENCE = re.compile(r"```|~~~")
OPENS_LINE = re.compile(r"\s|[|>]|(?:[-+*]|#+|\d+[.)]) ")


class Text(NamedTuple):
    pieces: Pieces
    gaps: list[str]
    """Before each sentence, and after the last."""
    numbers: dict[int, str]
    """Of a list's items, which are not reworded by being numbered afresh."""
    steps: dict[int, int]
    """From each number to the next, which tell “13. Mai” from “12. Mai” numbered afresh."""

    def words(self, part: range) -> str:
        rest = (self.gaps[at] + self.numbers.get(at, "") + self.pieces[at] for at in part[1:])
        return self.pieces[part.start] + "".join(rest) if part else ""

    def counted(self, part: range) -> Pieces:
        """Its sentences with their steps, for comparing with another text’s."""
        return [f"{self.steps.get(at, 1)} {self.pieces[at]}" for at in part]

    def edges(self, part: range) -> tuple[str, str]:
        """The gaps around it. Either end of the text counts as a paragraph's."""
        ends = 0, len(self.pieces)
        before, after = ("\n\n" if at in ends else self.gaps[at] for at in (part.start, part.stop))
        return before, after

    def depth(self, at: int) -> float:
        """How far in a sentence begins. One that goes on from another is deeper than any line."""
        if at and not width(self.gaps[at]):
            return math.inf
        line = self.numbers.get(at, "") + self.pieces[at]
        return len(line) - len(line.lstrip())

    def rank(self, at: int) -> float:
        """A sentence belongs to the last one of a lower rank: its line, item or heading."""
        if (depth := self.depth(at)) > 0:
            return depth
        if heading := _HEADING.match(self.pieces[at]):
            return len(heading[1]) - 8
        is_line = width(self.edges(range(at + 1))[1])
        return -1 if is_line and _LABEL.fullmatch(self.pieces[at]) else 0

    def headings(self) -> set[str]:
        return {piece for at, piece in enumerate(self.pieces) if self.rank(at) < 0}

    def owners(self, place: int, rank: float, among: set[int]) -> Iterator[int]:
        """What words after a line’s end would belong to, as far back as those `among` run."""
        if not width(self.edges(range(place))[1]):
            return
        for at in takewhile(among.__contains__, reversed(range(place)[-MOST_COMPARED:])):
            if (outer := self.rank(at)) < rank:
                rank = outer
                yield at

    def has_owner(self, part: range, tail: int) -> bool:
        """Its last sentences belong to a line, item or heading that it opens before them."""
        return any(self.rank(at) < self.rank(part[-tail]) for at in part[:-tail])

    def belonging(self, part: range) -> int:
        """How many of its sentences come before it opens a section or an outer item."""
        inner = min(self.depth(part.start), 1) if part and width(self.gaps[part.start]) else 0
        opens = (at for at in part if _FENCE.match(self.pieces[at]) or self.rank(at) < inner)
        return next(opens, part.stop) - part.start


def sentences(text: str) -> list[str]:
    return [piece.strip() for piece in _BETWEEN_SENTENCES.split(text) if piece.strip()]


def split(written: str) -> Text:
    pieces, gaps, numbers, steps = text = Text([], [""], {}, {})
    last = 0
    for line in re.split(r"(?<=\n)", written):
        if number := _NUMBER.match(line):
            numbers[len(pieces)], steps[len(pieces)] = number[0], int(number[1]) - last
            last = int(number[1])
        for piece in _BETWEEN_SENTENCES.split(line[number.end() :] if number else line):
            if sentence := piece.rstrip():
                pieces.append(sentence)
                gaps.append("")
            gaps[-1] += piece[len(sentence) :]
    return text


def width(gap: str) -> int:
    return gap.count("\n")
