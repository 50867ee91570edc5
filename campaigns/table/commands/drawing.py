"""A player draws on traits, one box at a time, and then stands."""

from campaigns.core import access
from campaigns.core.access import require_unpaused
from campaigns.core.act import command, record
from campaigns.core.control import on_behalf, require_control
from campaigns.core.news import stood
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest, RolledDie
from campaigns.table.commands import steps
from campaigns.table.queries.sides import Tray, contest_of, side_of
from characters.models import Character
from characters.queries.values import chosen_trait, sheet_of, trait_of
from heartbreaker import sql
from heartbreaker.rules.conflict import Roll, Side
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.text import MAX_LINE, one_line


@command
def draw(
    *,
    actor: Membership,
    conflict: Conflict,
    character: int,
    trait: int,
    die: int | None = None,
    why: str = "",
) -> None:
    contest, side = _own_side(actor, conflict, character, "draw on their traits")
    why = one_line(why, "why", most=MAX_LINE, required=False)
    row = chosen_trait(contest.character, trait)
    side.check_draw(trait_of(row))
    (rolled,) = steps.roll(conflict.session, 1, [] if die is None else [die], "die")
    row.checked += 1
    row.save()
    contest.dice.create(roll=Roll.OWN.value, face=rolled.face, trait=row.name, why=why)
    had_stopped = side.standing
    steps.keep(contest, side := side.draw(rolled))
    tale = f"{side.name} drew on {row.name}{'' if rolled.successes() else ', in vain'}."
    text = (
        f"{side.name} drew on {row.name} and rolled {rolled.face}, making it {steps.score(side)}."
    )
    quoted = f" “{why}”" if why else ""
    data = {
        "trait": row.pk,
        "name": row.name,
        "die": rolled.face,
        "number": len(side.own),
        "had_stopped": had_stopped,
        "why": why,
        "tale": tale + quoted,
    }
    _say(actor, conflict, contest, "conflict.drew", text + quoted, **data)


@command
def explain_draw(
    *, actor: Membership, conflict: Conflict, character: int, why: str, die: int | None = None
) -> None:
    """Says how a trait applied, after its die has landed. Without a `die`'s id, the latest."""
    who = access.get(actor, Character, character)
    require_control(actor, who, "say how their traits apply")
    if not (why := one_line(why, "why", most=MAX_LINE, required=False)):
        raise Invalid("required", "Say how the trait applied, in a few words.", field="why")
    drawn = RolledDie.objects.filter(
        contest__conflict=conflict, contest__character=who, roll=Roll.OWN.value
    )
    if not (row := (drawn if die is None else drawn.filter(pk=die)).last()):
        raise steps.refusal("no_such_die", f"{who.name} has drawn no such die in this conflict.")
    row.why = why
    row.save()
    # Only words, so Undo passes over them to the draw itself.
    text = f"{who.name}, drawing on {row.trait}: “{why}”{on_behalf(actor, who)}"
    data = {"character": who.pk, "name": row.trait, "why": why}
    record("conflict.explained", text, data=data, conflict=conflict, characters=[who])


@command
def stand(
    *, actor: Membership, conflict: Conflict, character: int, cost: int | None = None
) -> None:
    """`cost` is the Life that the player saw: standing is refused if it has risen since."""
    contest, side = _own_side(actor, conflict, character, "stand for them")
    side = side.stand(cost)
    steps.keep(contest, side)
    text = f"{side.name} stopped at {steps.score(side)}"
    text += f", owing {side.short} Life." if side.short else "."
    _say(actor, conflict, contest, "conflict.stood", text, cost=side.short)
    stood.send(None, conflict=conflict)


def _own_side(
    actor: Membership, conflict: Conflict, character: int, to: str
) -> tuple[Contest, Side]:
    """Every draw comes this way, so it is read with plain SQL."""
    who = access.get(actor, Character, character)
    require_control(actor, who, to)
    require_unpaused(actor)
    steps.require_open(conflict)
    if not (contest := contest_of(conflict.pk, who)):
        raise steps.refusal("not_in_conflict", f"{who.name} is not in this conflict.")
    who.campaign = actor.campaign
    sql.follow(conflict, "story", "session")
    target = conflict.story.rules.foe_target
    return contest, side_of(contest, sheet_of(who), target, Tray.read(contest))


def _say(
    actor: Membership, conflict: Conflict, contest: Contest, kind: str, text: str, **data: object
) -> None:
    who = contest.character
    steps.say(conflict, kind, text + on_behalf(actor, who), [who], character=who.pk, **data)
