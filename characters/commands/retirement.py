"""The end of a character's road, and what is said of them after."""

from campaigns.core import control
from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import rewrite
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from characters.commands import epitaphs
from characters.models import Character
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.text import MAX_LINE


@command
def retire_character(*, actor: Membership, character: Character) -> None:
    control.require_control(actor, character, "retire them")
    control.require_in_play(character)
    control.require_no_contest(character, "retire")
    character.status = Character.Status.RETIRED
    character.save()
    sheets_changed.send(None, campaign=actor.campaign)
    record(
        "character.retired",
        f"{character.name} retired.{control.on_behalf(actor, character)}",
        data={"character": character.pk},
        characters=[character],
        story=control.running_story(character),
        undo=Undo.GM,
    )


@command
def bring_back_character(*, actor: Membership, character: Character) -> None:
    """Out of retirement, and into any story that they left unfinished."""
    require_gm(actor, "bring a character out of retirement")
    control.require_kept(character)
    if character.status != Character.Status.RETIRED:
        raise Refusal("not_retired", f"{character.name} has not retired.", rule="characters")
    character.status = Character.Status.ALIVE
    character.save()
    sheets_changed.send(None, campaign=actor.campaign)
    record(
        "character.unretired",
        f"{character.name} came out of retirement.",
        data={"character": character.pk, "name": character.name},
        characters=[character],
        story=control.running_story(character),
        undo=Undo.GM,
    )


@command
def write_epitaph(
    *, actor: Membership, character: Character, epitaph: str, seen: Seen = None, settle: str = ""
) -> None:
    control.require_control(actor, character, "write their epitaph")
    control.require_kept(character)
    if not (character.departed or character.epitaph):  # One who came back keeps theirs.
        raise Refusal("still_living", f"{character.name} has no need of an epitaph yet.")
    with Editing(seen, settle) as edit:
        epitaph = edit.text("epitaph", epitaph, character.epitaph, most=MAX_LINE)
    if epitaph == character.epitaph:
        return
    rewrite(actor, character, [character.epitaph], [epitaph], epitaphs.last_writer(character))
    hides = epitaphs.withdraw(character)
    character.epitaph = epitaph
    character.save()
    record(
        "character.remembered",
        epitaphs.sentence(actor, character),
        data={"character": character.pk, "epitaph": epitaph},
        characters=[character],
        undo=Undo.OWNER,
        hides=hides,
    )
