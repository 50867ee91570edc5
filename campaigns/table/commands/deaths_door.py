"""The last Life box: its owner checks it, or the GM spares it. Nobody else can do either."""

from campaigns.chronicle.commands import narrate
from campaigns.core.access import require_gm, require_unpaused
from campaigns.core.act import command, record
from campaigns.core.control import owns
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Contest
from campaigns.models.event import Event, Undo
from campaigns.stories.commands.endings import settle_held_rewards
from campaigns.table.commands.resolving import check_life
from characters.commands.honour import lose_life
from characters.models import Character
from characters.queries.honour import on_last_box
from heartbreaker.rules.conflict import Result
from heartbreaker.rules.errors import Forbidden, Invalid, Refusal


@command
def die(*, actor: Membership, character: Character, confirm: bool, narration: str = "") -> None:
    if not owns(actor, character):
        detail = f"Only {character.name}’s own player can check their last Life box."
        raise Forbidden("owner_only", detail, rule="conflicts")
    if not confirm:
        detail = f"Confirm that {character.name} dies."
        raise Invalid("not_confirmed", detail, rule="conflicts", field="confirm")
    if on_last_box(actor, character):
        narrate(actor, lose_life(actor=actor, character=character, confirm=True), narration)
        return
    contest = _leave_door(character, Character.Status.DEAD, Result.DIED)
    require_unpaused(actor)
    check_life(character, 1)
    text = f"{actor.name} checked the last Life box, and {character.name} died."
    narrate(actor, _conclude(actor, character, contest, "character.died", text), narration)


@command
def spare(*, actor: Membership, character: Character) -> None:
    require_gm(actor, "spare a character")
    contest = _leave_door(character, Character.Status.ALIVE, Result.SPARED)
    text = f"The GM spared {character.name}, who turned back from death’s door."
    _conclude(actor, character, contest, "character.spared", text)


def _leave_door(character: Character, status: Character.Status, result: Result) -> Contest | None:
    """An imported sheet may wait at the door with no conflict behind it."""
    if character.status != Character.Status.AT_DEATHS_DOOR:
        detail = f"{character.name} is not at death’s door."
        raise Refusal("not_at_deaths_door", detail, rule="conflicts")
    character.status = status
    character.save()
    if contest := character.contests.filter(result=Result.AT_DEATHS_DOOR).first():
        contest.result = result.value
        contest.life_lost += result is Result.DIED
        contest.spared += result is Result.SPARED
        contest.save()
    return contest


def _conclude(
    actor: Membership, who: Character, contest: Contest | None, kind: str, text: str
) -> Event:
    sheets_changed.send(None, campaign=actor.campaign)
    conflict = contest.conflict if contest else None
    data = {"character": who.pk}
    event = record(kind, text, data=data, conflict=conflict, characters=[who], undo=Undo.GM)
    settle_held_rewards(who)
    return event
