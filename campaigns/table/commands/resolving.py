"""The GM brings a conflict to an end: by resolving those who stand, or by voiding it."""

from dataclasses import asdict

from django.utils import timezone

from campaigns.chronicle.commands import narrate
from campaigns.core import hiding
from campaigns.core.access import require_gm_of, require_unpaused
from campaigns.core.act import command
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest
from campaigns.models.event import Event
from campaigns.models.story import Encounter, Story
from campaigns.stories.commands.scenes import unname
from campaigns.table.commands import steps
from campaigns.table.queries.sides import contests_with_dice
from characters.models import Character
from heartbreaker.rules.conflict import Outcome, Result, Side
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.wording import listed


@command
def resolve(
    *,
    actor: Membership,
    conflict: Conflict,
    character: int | None = None,
    spare: int = 0,
    narration: str = "",
) -> None:
    """Without a character, everyone who stands. `spare` is Life that one is let off."""
    require_gm_of(actor, conflict.story, "resolve a conflict")
    if spare and character is None:
        raise Invalid("spare_whom", "Name the character who is to be spared.", field="spare")
    require_unpaused(actor)
    named = None if character is None else steps.contest_in(conflict, actor, character)
    for contest in [named] if named else _standing(conflict):
        verdict = _resolve(conflict, contest, spare)
        if contest.result == Result.AT_DEATHS_DOOR:
            sheets_changed.send(None, campaign=actor.campaign)
    narrate(actor, verdict, narration)
    if not conflict.contests.filter(resolved=False).exists():
        _close(conflict, Conflict.Status.CLOSED)


@command
def void_conflict(*, actor: Membership, conflict: Conflict) -> None:
    require_gm_of(actor, conflict.story, "void a conflict")
    steps.require_open(conflict)
    _void(conflict)


def void_open_conflicts(story: Story) -> None:
    for conflict in story.conflicts.filter(status=Conflict.Status.OPEN):
        _void(conflict)


def check_life(character: Character, boxes: int) -> None:
    life = character.traits.get(category=Category.LIFE)
    life.checked += boxes
    life.save()


def _standing(conflict: Conflict) -> list[Contest]:
    steps.require_open(conflict)
    if ready := list(contests_with_dice().filter(conflict=conflict, standing=True, resolved=False)):
        return ready
    raise steps.refusal("not_standing", "Nobody has stopped rolling yet.")


def _resolve(conflict: Conflict, contest: Contest, spare: int) -> Event:
    side, character = steps.side_in(conflict, contest), contest.character
    outcome = side.resolve(spare)
    contest.resolved, contest.result = True, outcome.result.value
    contest.spared, contest.life_lost = outcome.spared, outcome.life_lost
    contest.save()
    check_life(character, outcome.life_lost)
    if outcome.at_deaths_door:
        character.status = Character.Status.AT_DEATHS_DOOR
        character.save()
    Encounter.objects.filter(links__conflict=conflict, character=character).update(played=True)
    data = {"character": character.pk, "outcome": contest.result, **asdict(outcome)}
    data |= {"own": side.own_total, "opposition": side.opposition_total}
    text, tale = _verdict(side, outcome, f" with {steps.score(side)}"), _verdict(side, outcome)
    return steps.say(conflict, "conflict.resolved", text, [character], tale=tale, **data)


def _verdict(side: Side, outcome: Outcome, score: str = "") -> str:
    if not outcome.short:
        return f"{side.name} won{score}."
    text = f"{side.name} lost{score}, and checked {outcome.life_lost or 'no'} Life."
    text += f" The GM spared them {outcome.spared}." if outcome.spared else ""
    door = " They owe their last box, and are at death’s door."
    return text + door if outcome.at_deaths_door else text


def _close(conflict: Conflict, status: Conflict.Status) -> None:
    conflict.status, conflict.closed_at = status, timezone.now()
    conflict.save()


def _void(conflict: Conflict) -> None:
    unresolved = conflict.contests.filter(resolved=False)
    characters = [contest.character for contest in unresolved.select_related("character")]
    unresolved.update(resolved=True, result=Result.VOID.value)
    _close(conflict, Conflict.Status.VOID)
    if hides := any(map(hiding.return_to_scene, conflict.events.filter(kind="conflict.opened"))):
        unname(Conflict.objects.filter(pk=conflict.pk))
    names = listed(character.name for character in characters)
    text = f"The GM called the conflict off. It costs {names} no Life; what was spent stays spent."
    steps.say(conflict, "conflict.voided", text, characters, hides=hides)
