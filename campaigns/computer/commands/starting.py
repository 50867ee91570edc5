"""From nothing to the first scene, in one act."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.computer.commands.running import call_next, frame_for_computer
from campaigns.core.access import require_player
from campaigns.core.act import command
from campaigns.core.commands.campaigns import create_campaign
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.models.tracking import untracked
from characters.commands.creation import create_character
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.sheet import Sheet
from heartbreaker.rules.text import MAX_NAME


@transaction.atomic
def play_now(*, user: User, sheet: Sheet, title: str, premise: str, danger: Danger) -> Story:
    """In a new campaign, which friends can join."""
    host = create_campaign(user=user, name=f"The adventures of {sheet.name}"[:MAX_NAME])
    return begin(actor=host, sheet=sheet, title=title, premise=premise, danger=danger)


@command
def begin(
    *,
    actor: Membership,
    title: str,
    premise: str,
    danger: Danger,
    characters: Sequence[int] = (),
    sheet: Sheet | None = None,
) -> Story:
    """`sheet` is a new character of the actor's, beside the others."""
    require_player(actor, "frame a story")
    if not (sheet or characters):
        raise Invalid("required", "Choose at least one character.", field="characters")
    with untracked():  # Only the start is play: its undo leaves the character and the frame.
        newcomer = [create_character(actor=actor, sheet=sheet).pk] if sheet else []
        story = frame_for_computer(
            actor=actor,
            title=title,
            premise=premise,
            characters=[*newcomer, *characters],
            danger=danger,
        )
    call_next(actor=actor, story=story)
    return story
