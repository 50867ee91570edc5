"""Where a trait's name may really be something else: two traits, or a name and a box."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from heartbreaker.rules.notation.boxes import COUNT, SEPARATORS, SIGN
from heartbreaker.rules.notation.lines import quoted
from heartbreaker.rules.sheet import Category

SEPARATOR = re.compile(rf"[{SEPARATORS}](?!\d{{3}})")

_ODD_BOX = re.compile(r"\[.\]")
_SIGN_AT_EDGE = re.compile(rf"^{SIGN}(?= )|{SIGN}(?= ?[{SEPARATORS}]|$)")
_LOOKS_WHOLE = re.compile(rf"(?:{COUNT}|\))$")
_GOES_ON = re.compile(r"(?:and|but|or|yet|not|who|which|though|then|the|an?|my|his|her|their) ")
_EPITHET = re.compile(r"[a-z]|(?:The|My|Our|His|Her|Their) .*[^)]$|(?!The ).+ (?:of|to|at) |.+\)$")
_NUMBER_WITHIN = re.compile(r" \(?\d{1,2}\)? ")


def doubts_about(name: str, category: str, *, touching: bool, counted: bool) -> Iterator[str]:
    """`touching` says that no space stands between the name and its boxes."""
    if odd := _ODD_BOX.search(name):
        yield f"{quoted(odd[0])} is not a box, and was read as part of a name."
    elif mark := _mark_in(name, touching):
        yield f"{quoted(mark)} was read as part of the name {quoted(name)}. A checked box is “[x]”."
    elif may_be_two(name, category) or (counted and _NUMBER_WITHIN.search(name)):
        yield (
            f"{quoted(name)} was read as one trait. If it is two, give each its own boxes; "
            "if it is one, a backslash before the comma says so."
        )


def may_be_two(name: str, category: str) -> bool:
    """“Bold, Vain” may have lost a box. “Tam, Warden of the Ford” is how people are named."""
    pieces = [piece.strip() for piece in SEPARATOR.split(name)]
    of_people = category is Category.CONNECTIONS or not isinstance(category, Category)
    return any(
        _LOOKS_WHOLE.search(before)
        or not (_GOES_ON.match(after) or (of_people and _EPITHET.match(after)))
        for before, after in pairwise(pieces)
    )


def _mark_in(name: str, touching: bool) -> str | None:
    if sign := _SIGN_AT_EDGE.search(name):
        return sign[0]
    last = name.rstrip("\ufe0f")[-1:] or name
    is_mark = unicodedata.category(last[0]) in ("So", "Sm") or name.endswith((" x", " X", "["))
    return last if touching and is_mark else None
