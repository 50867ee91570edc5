"""Joins an edit to whatever has been saved since its editor began."""

from collections.abc import Collection
from dataclasses import dataclass

from characters.queries.versions import Version
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.merging import Keep
from heartbreaker.rules.sheet import Sheet
from heartbreaker.rules.sheet_merging import SheetMerger
from heartbreaker.rules.text import prose
from heartbreaker.rules.validation import valid_sheet


@dataclass(frozen=True)
class Edit:
    """`settle` answers a `Clash`. So does its mark in `overrule`, and `give_way` answers any."""

    base: Version
    mine: Version
    give_way: bool = False
    overrule: str = ""
    settle: str = ""


def merged(
    edit: Edit, theirs: Version, *, correcting: bool = False, mended: Collection[str | int] = ()
) -> Version:
    settle = edit.settle or f"{Keep.MINE}:{edit.overrule}"
    merger = SheetMerger(edit.give_way, settle=settle, correcting=correcting, mended=mended)
    base, mine = edit.base, edit.mine
    sheet = merger.sheet(base.sheet, valid_sheet(mine.sheet, living=False), theirs.sheet)
    notes = prose(base.notes, "notes"), prose(mine.notes, "notes"), theirs.notes
    version = Version(
        sheet,
        prose(merger.text("The notes", *notes), "notes"),
        merger.tally("Burden", base.burden, mine.burden, theirs.burden),
    )
    merger.require_settled()
    _require_compatible(sheet)
    return version


def _require_compatible(sheet: Sheet) -> None:
    """Each edit is sound alone, so a fault here, such as a name used twice, comes of the two."""
    try:
        valid_sheet(sheet, living=False)
    except Invalid as fault:
        detail = f"The sheet was changed while you were editing. With both changes: {fault.detail}"
        raise Refusal("clash", detail) from fault
