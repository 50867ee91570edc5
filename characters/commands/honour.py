"""Playing with only a sheet: under the option `honour`, its owner keeps it as on paper."""

from campaigns.core import control
from campaigns.core.access import require_unpaused
from campaigns.core.act import command, record
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.event import Event, Undo
from characters.commands.storing import pay, refresh_boxes
from characters.models import Character
from characters.queries.honour import last_ending, off_honour
from characters.queries.values import sheet_of
from heartbreaker.rules import notation
from heartbreaker.rules.budget import require_budget
from heartbreaker.rules.errors import Forbidden, Invalid, Refusal
from heartbreaker.rules.rewards import award
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import MAX_LINE, one_line
from heartbreaker.rules.validation import valid_rewards
from heartbreaker.rules.wording import counted


@command
def lose_life(
    *, actor: Membership, character: Character, confirm: bool = False, why: str = ""
) -> Event:
    """For a conflict lost off screen. The last box is death, and must be confirmed."""
    if not control.owns(actor, character):
        detail = f"Only {character.name}’s own player can check their Life."
        raise Forbidden("owner_only", detail, rule="honour")
    _require_honour(actor, character)
    why = one_line(why, "why", most=MAX_LINE, required=False)
    life = character.traits.get(category=Category.LIFE)
    dies = life.checked + 1 == life.boxes
    if dies and not confirm:
        detail = f"This is the last Life box. Confirm that {character.name} dies."
        raise Invalid("not_confirmed", detail, rule="honour", field="confirm")
    life.checked += 1
    life.save()
    if dies:
        character.status = Character.Status.DEAD
        character.save()
        sheets_changed.send(None, campaign=actor.campaign)
        kind, said = (
            "character.died",
            f"{actor.name} checked the last Life box, and {character.name} died.",
        )
    else:
        kind, said = "box.checked", f"{character.name} lost a conflict, and checked a Life box."
    return record(
        kind,
        f"{said} “{why}”" if why else said,
        data={"character": character.pk, "trait": life.pk, "why": why},
        characters=[character],
        undo=Undo.OWNER,
    )


@command
def end_own_story(*, actor: Membership, character: Character, after: int | None = None) -> None:
    """For this character alone. Like any first story, the first fixes the sheet.

    `after` is the `last_ending` as the actor saw it, so that two who tap at once pay once.
    """
    control.require_control(actor, character, "end their story")
    _require_honour(actor, character)
    if after is not None and last_ending(actor, character) > after:
        detail = f"{character.name}’s story has just been ended, and paid."
        raise Refusal("already_ended", detail, rule="honour")
    sheet, ruleset = sheet_of(character), actor.campaign.rules
    if not character.first_sheet:
        require_budget(sheet, ruleset)
        character.first_sheet = notation.write_stored(sheet)
        character.first_ruleset = ruleset.dump()
    points = award(sheet)
    valid_rewards(character.rewards + points)
    character.life_grown = 0
    refresh_boxes([character])
    pay(character, points, "The end of a story")
    said = (
        f"{character.name} came to the end of a story, earned {counted(points, 'Reward point')}, "
        "and refreshed every box but Life."
    )
    record(
        "character.story_ended",
        said + control.on_behalf(actor, character),
        data={"character": character.pk, "points": points},
        characters=[character],
        undo=Undo.OWNER,
    )


def _require_honour(actor: Membership, character: Character) -> None:
    if refusal := off_honour(actor, character):
        raise refusal
    require_unpaused(actor)
