"""A player's edit and a GM's correction."""

from dataclasses import replace

from campaigns.core import control
from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import rewrite
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from characters.commands.merging import Edit, merged
from characters.commands.storing import pay, store_sheet
from characters.models import Character
from characters.queries.versions import Version, mended_since, version_of
from heartbreaker.rules.changes import Change, changes
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.sheet import Ratings
from heartbreaker.rules.text import MAX_LINE, one_line
from heartbreaker.rules.validation import require_categories, valid_sheet

MAX_BURDEN = 10_000


@command
def edit_character(*, actor: Membership, character: Character, edit: Edit) -> None:
    control.require_control(actor, character, "edit this sheet")
    before, after = _versions(actor, character, edit)
    if after.burden != before.burden:
        raise _refusal("needs_correction", "Burden changes only in play, or by a GM’s correction.")
    found = _changes(before, after)
    if character.first_sheet and (fixed := [each.words for each in found if each.reshapes]):
        detail = (
            "Since the first story, only names and notes can be edited. "
            f"This takes Rewards or a GM’s correction: {'; '.join(fixed)}."
        )
        raise _refusal("needs_correction", detail)
    if found:
        _store(actor, character, before, after, "Set on the sheet")
        said = f"{actor.name} edited {before.sheet.name}: {_listed(found)}."
        data = {"character": character.pk, "changes": [change.words for change in found]}
        record("character.edited", said, data=data, characters=[character], undo=Undo.OWNER)


@command
def correct_character(
    *, actor: Membership, character: Character, edit: Edit, reason: str = ""
) -> None:
    require_gm(actor, "correct a sheet")
    reason = one_line(reason, "reason", most=MAX_LINE, required=False)
    before, after = _versions(actor, character, edit, correcting=True)
    valid_burden(after.burden)
    if after.sheet.life != before.sheet.life:
        _require_life_free(character, after)
    data = {"character": character.pk, "why": reason}
    if found := _changes(before, after):
        _store(actor, character, before, after, "The GM’s correction")
        said = f"{actor.name} corrected {before.sheet.name}: {_listed(found)}."
        record(
            "character.corrected",
            f"{said} “{reason}”" if reason else said,
            data=data,
            characters=[character],
            story=control.running_story(character),
            undo=Undo.GM,
        )
    elif reason:
        said = f"{actor.name} left {character.name}’s sheet as it was. “{reason}”"
        record("character.corrected", said, data=data, characters=[character])


def valid_burden(burden: int) -> int:
    if not 0 <= burden <= MAX_BURDEN:
        raise Invalid("bad_burden", f"Burden runs from 0 to {MAX_BURDEN:,}.", field="burden")
    return burden


def _versions(
    actor: Membership, character: Character, edit: Edit, *, correcting: bool = False
) -> tuple[Version, Version]:
    control.require_kept(character)
    before = version_of(character, actor.campaign.rules)
    mended = mended_since(actor, character, edit.base.seq) if correcting else ()
    after = merged(edit, before, correcting=correcting, mended=mended)
    require_categories(after.sheet, actor.campaign.rules.categories + before.sheet.used_categories)
    living = character.status != Character.Status.DEAD
    return before, replace(after, sheet=valid_sheet(after.sheet, living=living))


def _changes(before: Version, after: Version) -> list[Change]:
    found = changes(before.sheet, after.sheet)
    if after.burden != before.burden:
        found.append(Change(f"Burden from {before.burden} to {after.burden}"))
    if after.notes != before.notes:
        found.append(Change("changed the notes", reshapes=False))
    return found


def _require_life_free(character: Character, after: Version) -> None:
    control.require_no_contest(character, "have their Life corrected")
    if character.status == Character.Status.AT_DEATHS_DOOR:
        raise _refusal("at_deaths_door", "Life cannot be corrected at death’s door.")
    if character.status == Character.Status.DEAD and after.sheet.life.unchecked:
        raise _refusal("dead", "A correction does not raise the dead. Undo the death instead.")


def _store(
    actor: Membership, character: Character, before: Version, after: Version, reason: str
) -> None:
    sheet = after.sheet
    if sheet.ratings == before.sheet.ratings:  # If it gave none, it goes on following the ruleset.
        sheet = replace(sheet, ratings=character.ratings and Ratings(**character.ratings))
    rewrite(actor, character, [character.notes], [after.notes], character.owner_id)
    character.notes, character.burden = after.notes, after.burden
    store_sheet(character, sheet)
    if points := sheet.rewards - character.rewards:
        pay(character, points, reason)
    sheets_changed.send(None, campaign=actor.campaign)


def _listed(found: list[Change]) -> str:
    return "; ".join(change.words for change in found)


def _refusal(code: str, detail: str) -> Refusal:
    return Refusal(code, detail, rule="characters")
