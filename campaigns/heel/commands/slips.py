"""Writing the ten slips, which either player may do until the deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.act import command
from campaigns.core.commands.handing_back import hand_back
from campaigns.heel.commands import storing
from campaigns.heel.queries.board import Board, board_of
from campaigns.heel.queries.ideas import traits_as_slips
from campaigns.heel.queries.writers import slip_writers
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel, Slip
from heartbreaker.rules.editing import Editing
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.heel.moves import require_undealt
from heartbreaker.rules.heel.table import SLIPS, Role
from heartbreaker.rules.text import one_line
from heartbreaker.seed_data.heel import listed


@dataclass(frozen=True)
class SlipEdit:
    """Given `was`, the text that the edit started from, it never overwrites someone else's."""

    slip: int
    text: str
    was: str | None = None


@command
def write_slips(
    *, actor: Membership, game: Heel, edits: Sequence[SlipEdit], settle: str = ""
) -> None:
    board, role = _open_for_writing(actor, game)
    if len(edits) > len(SLIPS) or any(edit.slip not in SLIPS for edit in edits):
        raise Invalid("no_such_slip", "There are ten slips, numbered 1 to 10.", field="slips")
    with Editing({f"slip_{edit.slip}": edit.was for edit in edits}, settle) as editing:
        texts = {edit.slip: _joined(editing, edit, board.slips[edit.slip]) for edit in edits}
    kept = {"", *(board.slips | texts).values()}
    if lost := {number: text for number, text in board.slips.items() if text not in kept}:
        writers = slip_writers(game)
        hand_back(actor, ((writers.get(number), text) for number, text in lost.items()))
    _write(board, role, texts)


@command
def fill_slips(*, actor: Membership, game: Heel, from_traits: bool = False) -> None:
    """Fills the blank ones from the list of things, or first from the sheet of the hero."""
    board, role = _open_for_writing(actor, game)
    blank = [number for number, text in board.slips.items() if not text]
    traits = traits_as_slips(board.seats["hero"].character_id) if from_traits else []
    ideas = dict.fromkeys([*_shuffled(traits), *_shuffled(listed("things"))])
    fresh = (idea for idea in ideas if idea not in board.slips.values())
    _write(board, role, dict(zip(blank, fresh, strict=False)), filled=True)


def clean_slips(texts: Sequence[str]) -> list[str]:
    if len(texts) != len(SLIPS):
        raise Invalid("ten_slips", f"A game has ten slips, not {len(texts):,}.", field="slips")
    return [_clean(number, text, required=True) for number, text in enumerate(texts, 1)]


def _open_for_writing(actor: Membership, game: Heel) -> tuple[Board, Role]:
    board = board_of(game)
    role, *_ = board.require_seat(actor)
    require_undealt(board.table)
    return board, role


def _joined(editing: Editing, edit: SlipEdit, now: str) -> str:
    text = _clean(edit.slip, edit.text, required=False)
    return editing.value(f"slip_{edit.slip}", text, now, label=f"Slip {edit.slip}")


def _clean(number: int, text: str, *, required: bool) -> str:
    try:
        return one_line(text, "slip", required=required)
    except Invalid as error:
        detail = error.detail.replace("The slip", f"Slip {number}")
        raise Invalid(error.code, detail, field=f"slip_{number}") from None


def _shuffled(ideas: Sequence[str]) -> list[str]:
    return storing.chance.sample(ideas, len(ideas))


def _write(board: Board, role: Role, texts: dict[int, str], **facts: bool) -> None:
    changed = {number: text for number, text in texts.items() if text != board.slips[number]}
    for number, text in changed.items():
        Slip.objects.filter(game=board.game, number=number).update(text=text)
    if changed:
        count = "a slip" if len(changed) == 1 else f"{len(changed)} slips"
        text = f"{board.persona(role)} wrote {count}."
        storing.say(board, role, "wrote", text, slips=sorted(changed), **facts)
