"""Two people edit one thing: changes to different parts are both kept, and a clash is named."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from hashlib import sha256
from typing import TypeVar

from heartbreaker.rules.errors import Refusal
from heartbreaker.text.merging import both_wordings, join_edits

Value = TypeVar("Value")


_joined: ContextVar[list[str] | None] = ContextVar("joined", default=None)


@contextmanager
def watching_joins() -> Iterator[list[str]]:
    """The labels of texts in which two edits were joined unasked, and so may now read wrongly."""
    labels: list[str] = []
    token = _joined.set(labels)
    try:
        yield labels
    finally:
        _joined.reset(token)


class Keep(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


class Clash(Refusal):
    """The same edit, sent again with one of the `choices` as its `settle`, goes through.

    A choice holds the mark of these very clashes, so it settles none that the editor has not seen.
    """

    def __init__(
        self,
        clashes: Sequence[str],
        *,
        only_words: bool = False,
        field: str | None = None,
        now: str = "",
    ) -> None:
        said = ["This was changed while you were editing.", *clashes]
        said += [f"It now reads: “{now}”"] if now else []
        super().__init__("clash", " ".join(said), field=field)
        self.clashes = clashes
        self.mark = sha256(ascii(clashes).encode()).hexdigest()
        offered = [keep for keep in Keep if only_words or keep != Keep.BOTH]
        self.choices = {keep.value: f"{keep}:{self.mark}" for keep in offered}


@dataclass
class Merger:
    """`base` is what the editor started from, `mine` their edit, `theirs` what is saved now.

    Where the two clash the result holds the editor's value, unless they `give_way` or `settle`
    says otherwise. Nothing may be saved until `require_settled` has passed.
    """

    give_way: bool = False
    clashes: list[str] = field(default_factory=list)
    settle: str = ""
    _texts: list[str] = field(default_factory=list)

    def value(self, label: str, base: Value, mine: Value, theirs: Value) -> Value:
        if mine == base:
            return theirs
        if theirs in (base, mine):
            return mine
        return self.choose(_described(label, mine, theirs), mine, theirs)

    def count(self, label: str, base: int, mine: int, theirs: int) -> int:
        """What play has added or spent meanwhile still counts, if there is enough for both."""
        both = mine + theirs - base
        if both >= 0 or theirs == base:
            return both
        clash = f"{label}: you changed {base} to {mine}, but it has since gone to {theirs}."
        return self.choose(clash, mine, theirs)

    def text(self, label: str, base: str, mine: str, theirs: str) -> str:
        text = join_edits(base, mine, theirs, partial(self._choose_words, label, theirs))
        is_as_meant = mine in (base, text) or (self.clashes and text == theirs)
        if (watched := _joined.get()) is not None and not is_as_meant:
            watched.append(label)
        return text

    def choose(self, clash: str, mine: Value, theirs: Value) -> Value:
        self.clashes.append(clash)
        return theirs if self.give_way or self.settle.startswith(Keep.THEIRS) else mine

    def require_settled(self, field: str | None = None) -> None:
        if not self.clashes or self.give_way:
            return
        only_words = len(self._texts) == len(self.clashes)
        now = self._texts[0] if only_words and len(set(self._texts)) == 1 else ""
        clash = Clash(self.clashes, only_words=only_words, field=field, now=now)
        if self.settle not in clash.choices.values():
            raise clash

    def _choose_words(self, label: str, whole: str, mine: str, theirs: str) -> str:
        self._texts.append(whole)
        chosen = self.choose(_described(label, mine, theirs), mine, theirs)
        return both_wordings(theirs, mine) if self.settle.startswith(Keep.BOTH) else chosen


def _described(label: str, mine: object, theirs: object) -> str:
    my, their = ("" if each is None else " ".join(str(each).split()) for each in (mine, theirs))
    stop = "" if their.endswith((".", "!", "?")) else "."
    if not my:
        return f"{label}: you removed what is now “{their}”{stop}"
    if not their:
        return f"{label}: you wrote “{my}”, but that part has been removed."
    return f"{label}: you wrote “{my}”, but it is now “{their}”{stop}"
