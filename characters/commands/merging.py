"""Joins an edit to whatever has been saved since its editor began."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from characters.queries.versions import Version
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.merge import Merge
from heartbreaker.rules.text import prose
from heartbreaker.rules.validation import valid_sheet
from heartbreaker.text.merging import merge_text


@dataclass(frozen=True)
class Edit:
    """A clash is settled by `give_way`, or by naming it in `overrule` once it has been seen."""

    base: Version
    mine: Version
    give_way: bool = False
    overrule: str = ""


class Clash(Refusal):
    def __init__(self, clashes: Sequence[str]) -> None:
        super().__init__("clash", f"Someone else changed this meanwhile. {' '.join(clashes)}")
        self.clashes = clashes
        self.mark = sha256(ascii(clashes).encode()).hexdigest()


def merged(edit: Edit, theirs: Version) -> Version:
    merge, base, mine = Merge(edit.give_way), edit.base, edit.mine
    version = Version(
        merge.sheet(base.sheet, valid_sheet(mine.sheet, living=False), theirs.sheet),
        _notes(merge, prose(base.notes, "notes"), prose(mine.notes, "notes"), theirs.notes),
        merge.value("Burden", base.burden, mine.burden, theirs.burden),
    )
    clash = Clash(merge.clashes)
    if merge.clashes and not edit.give_way and edit.overrule != clash.mark:
        raise clash
    return version


def _notes(merge: Merge, base: str, mine: str, theirs: str) -> str:
    both = merge_text(base, mine, theirs)
    return merge.value("The notes", base, mine, theirs) if both is None else prose(both, "notes")
