"""Stored contests as the rules know them."""

from django.db.models import Prefetch, QuerySet

from campaigns.models.conflict import Cast, Contest, RolledDie
from heartbreaker.rules.conflict import Roll, Side
from heartbreaker.rules.dice import Die, DieKind
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Sheet


def contests_with_dice() -> QuerySet[Contest]:
    casts = Prefetch("casts", Cast.objects.select_related("character"))
    return Contest.objects.select_related("character").prefetch_related("dice", casts)


def side_of(contest: Contest, sheet: Sheet, foe_target: int) -> Side:
    cast = [each.kind for each in contest.casts.all()]
    return Side(
        name=sheet.name,
        life=sheet.life,
        foe_target=foe_target,
        opposition=tuple(map(die_of, dice_in(contest, Roll.OPPOSITION))),
        own=tuple(map(die_of, dice_in(contest, Roll.OWN))),
        white=cast.count(Token.WHITE),
        black=cast.count(Token.BLACK),
        burdened=contest.burdened,
        standing=contest.standing,
        resolved=contest.resolved,
    )


def dice_in(contest: Contest, roll: Roll) -> list[RolledDie]:
    return [die for die in contest.dice.all() if die.roll == roll]


def die_of(row: RolledDie) -> Die:
    return Die(row.face, DieKind(row.kind))
