"""Meddling: a stone or a die from one character's hand, cast on anyone's roll."""

from campaigns.core import access
from campaigns.core.access import require_unpaused
from campaigns.core.act import command
from campaigns.core.control import on_behalf, require_control, require_in_play, running_story
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Cast, Conflict, Contest, RolledDie
from campaigns.table.commands import steps
from campaigns.table.queries.sessions import hand_of, seats_with_hands
from campaigns.table.queries.sides import dice_in
from characters.models import Character
from heartbreaker.rules.conflict import Roll, Side
from heartbreaker.rules.dice import LAW_FACE, Die, DieKind
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.ratings import Token, check_holds


@command
def cast(
    *,
    actor: Membership,
    conflict: Conflict,
    character: int,
    target: int,
    kind: Token,
    replace: int | None = None,
    die: int | None = None,
) -> None:
    """`replace` is the id of the die that a Law or Chaos die takes the place of."""
    caster = access.get(actor, Character, character)
    require_control(actor, caster, "cast from their hand")
    require_unpaused(actor)
    contest = steps.contest_in(conflict, actor, target)
    side = steps.side_in(conflict, contest)
    side.check_meddle()
    _take_from_hand(conflict, caster, kind)
    _check_fields(contest, kind, replace, die)
    if replace is None:
        side, did = side.cast_stone(kind), f"on {_whose(caster, contest)} roll"
    else:
        side, did = _replace(contest, side, replace, _new_die(conflict, kind, die))
    Cast.objects.create(contest=contest, character=caster, kind=kind.value, die_id=replace)
    steps.keep(contest, side)
    text = f"{caster.name} cast a {kind.label} {did}, making it {steps.score(side)}."
    data = {"character": caster.pk, "token": kind.value, "target": {"character": target}}
    data["tale"] = f"{caster.name} cast a {kind.label} {did}."
    text += on_behalf(actor, caster)
    steps.say(conflict, "conflict.cast", text, [caster, contest.character], **data)


def _take_from_hand(conflict: Conflict, caster: Character, kind: Token) -> None:
    require_in_play(caster)
    if not running_story(caster):
        raise steps.refusal(
            "not_in_story", f"{caster.name} is in no running story, so cannot meddle."
        )
    seat = seats_with_hands().filter(session=conflict.session_id, character=caster).first()
    if not seat:
        raise steps.refusal(
            "not_seated", f"{caster.name} must take a seat first, to fill their hand."
        )
    check_holds(hand_of(seat), kind)
    holding = next(each for each in seat.holdings.all() if each.kind == kind)
    holding.count -= 1
    holding.save()


def _check_fields(contest: Contest, kind: Token, replace: int | None, die: int | None) -> None:
    if kind.is_stone and replace is not None:
        raise Invalid("replaces_nothing", f"A {kind.label} replaces no die.", field="replace")
    if not kind.is_stone and replace is None:
        detail = f"Say which die the {kind.label} is to replace. {_choices(contest)}"
        raise Invalid("which_die", detail, rule="ratings", field="replace")
    if kind is not Token.CHAOS and die is not None:
        raise Invalid("not_rolled", f"A {kind.label} is not rolled.", field="die")


def _new_die(conflict: Conflict, kind: Token, typed: int | None) -> Die:
    if kind is Token.LAW:
        return Die(LAW_FACE, DieKind.LAW)
    (rolled,) = steps.roll(conflict.session, 1, [] if typed is None else [typed], "die")
    return Die(rolled.face, DieKind.CHAOS)


def _replace(contest: Contest, side: Side, pk: int, new: Die) -> tuple[Side, str]:
    row = _die_in(contest, pk)
    roll = Roll(row.roll)
    side = side.replace_die(roll, dice_in(contest, roll).index(row), new)
    where = f"{side.name}’s roll" if roll is Roll.OWN else f"the opposition to {side.name}"
    did = f"on {where}: a {row.face} became a {new.face}"
    row.face, row.kind = new.face, new.kind.value
    row.save()
    return side, did


def _die_in(contest: Contest, pk: int) -> RolledDie:
    if row := next((each for each in contest.dice.all() if each.pk == pk), None):
        return row
    detail = f"That die is not on {contest.character.name}’s side. {_choices(contest)}"
    raise steps.refusal("no_such_die", detail)


def _choices(contest: Contest) -> str:
    plain = [die for die in contest.dice.all() if die.kind == DieKind.PLAIN]
    named = ", ".join(f"{die.pk} ({die.roll}, showing {die.face})" for die in plain)
    return f"Send `replace` with the id of a plain die: {named or 'none is left'}."


def _whose(caster: Character, contest: Contest) -> str:
    return "their own" if caster == contest.character else f"{contest.character.name}’s"
