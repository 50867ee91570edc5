"""The last Life box: its owner checks it, or the GM spares it. Nobody else can do either."""

from campaigns.commands.act import command, record
from campaigns.commands.plans import follow_sheets
from campaigns.commands.table.resolving import check_life
from campaigns.commands.table.steps import require_unpaused
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Contest
from campaigns.models.event import Undo
from campaigns.queries.access import require_gm
from characters.commands.storing import pay
from characters.models import Character
from characters.queries.control import owns
from heartbreaker.rules.conflict import Result
from heartbreaker.rules.errors import Forbidden, Invalid, Refusal
from heartbreaker.rules.sheet import counted


@command
def die(*, actor: Membership, character: Character, confirm: bool) -> None:
    if not owns(actor, character):
        detail = f"Only {character.name}’s own player can check their last Life box."
        raise Forbidden("owner_only", detail, rule="conflicts")
    if not confirm:
        detail = f"Confirm that {character.name} dies."
        raise Invalid("not_confirmed", detail, rule="conflicts", field="confirm")
    contest = _leave_door(character, Character.Status.DEAD, Result.DIED)
    require_unpaused(actor)
    check_life(character, 1)
    character.parts.filter(held__gt=0).update(held=0)
    text = f"{actor.name} checked the last Life box, and {character.name} died."
    _say(actor, character, contest, "character.died", text)


@command
def spare(*, actor: Membership, character: Character) -> None:
    require_gm(actor, "spare a character")
    contest = _leave_door(character, Character.Status.ALIVE, Result.SPARED)
    text = f"The GM spared {character.name}, who turned back from death’s door."
    if points := _pay_what_waited(character):
        text += f" They received {counted(points, 'Reward')} from the story that had ended."
    _say(actor, character, contest, "character.spared", text)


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


def _pay_what_waited(character: Character) -> int:
    waiting = character.parts.filter(held__gt=0)
    parts = list(waiting.select_related("story"))
    for part in parts:
        pay(character, part.held, f"Earned in “{part.story.title}”", part.story)
    waiting.update(held=0)
    return sum(part.held for part in parts)


def _say(actor: Membership, who: Character, contest: Contest | None, kind: str, text: str) -> None:
    follow_sheets(actor.campaign)
    conflict = contest.conflict if contest else None
    record(
        kind, text, data={"character": who.pk}, conflict=conflict, characters=[who], undo=Undo.GM
    )
