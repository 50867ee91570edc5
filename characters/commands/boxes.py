"""Checking a box outside a conflict, for tables that settle things their own way."""

from campaigns.core import control
from campaigns.core.access import require_unpaused
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from characters.commands.honour import lose_life
from characters.models import Character, Trait
from characters.queries.values import chosen_trait
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import MAX_LINE, one_line


@command
def check_box(
    *, actor: Membership, character: Character, trait: int, why: str = "", confirm: bool = False
) -> None:
    """`confirm` is for the last Life box, under the option `honour`."""
    control.require_control(actor, character, "check their boxes")
    why = one_line(why, "why", most=MAX_LINE, required=False)
    require_unpaused(actor)
    control.require_in_play(character)
    row = chosen_trait(character, trait)
    if row.category == Category.LIFE and actor.campaign.rules.honour:
        lose_life(actor=actor, character=character, confirm=confirm, why=why)
        return
    _require_box_left(row)
    control.require_no_contest(character, "check a box outside it")
    row.checked += 1
    row.save()
    said = f"{character.name} checked a box of {row.name}{f': “{why}”' if why else '.'}"
    record(
        "box.checked",
        said + control.on_behalf(actor, character),
        data={"character": character.pk, "trait": row.pk, "name": row.name, "why": why},
        characters=[character],
        story=control.running_story(character),
        undo=Undo.OWNER,
    )


def _require_box_left(row: Trait) -> None:
    if row.category == Category.LIFE:
        raise Refusal("life", "Life is checked only by losing a conflict.", rule="characters")
    if row.checked == row.boxes:
        detail = f"Every box of {row.name} is checked until it is refreshed."
        raise Refusal("no_box_left", detail, rule="characters")
