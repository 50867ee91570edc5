"""Stored contests as the rules know them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db.models import Prefetch, QuerySet

from campaigns.models.conflict import Cast, Contest, RolledDie
from characters.models import Character
from heartbreaker import sql
from heartbreaker.rules.conflict import Roll, Side
from heartbreaker.rules.dice import Die, DieKind
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Category, Sheet, Trait


def contests_with_dice() -> QuerySet[Contest]:
    casts = Prefetch("casts", Cast.objects.select_related("character"))
    return Contest.objects.select_related("character").prefetch_related("dice", casts)


@dataclass(frozen=True)
class Tray:
    """The dice and the casts that lie on one side, in order."""

    dice: list[RolledDie]
    casts: list[Cast]

    @classmethod
    def of(cls, contest: Contest) -> "Tray":
        """For a contest from `contests_with_dice`."""
        return cls(list(contest.dice.all()), list(contest.casts.all()))

    @classmethod
    def read(cls, contest: Contest) -> "Tray":
        """For one contest alone, as on every draw."""
        where = "contest_id = %s ORDER BY id"
        return cls(sql.every(RolledDie, where, contest.pk), sql.every(Cast, where, contest.pk))

    def roll(self, roll: Roll) -> list[RolledDie]:
        return [die for die in self.dice if die.roll == roll]


def contest_of(conflict: int, character: Character) -> Contest | None:
    contest = sql.first(Contest, "conflict_id = %s AND character_id = %s", conflict, character.pk)
    if contest:
        contest.character = character
    return contest


def side_of(contest: Contest, sheet: Sheet, foe_target: int, tray: Tray | None = None) -> Side:
    tray = tray or Tray.of(contest)
    cast = [each.kind for each in tray.casts]
    return Side(
        name=sheet.name,
        life=sheet.life,
        foe_target=foe_target,
        opposition=tuple(map(die_of, tray.roll(Roll.OPPOSITION))),
        own=tuple(map(die_of, tray.roll(Roll.OWN))),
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


def to_draw_on(sheet: Sheet, drawn: Collection[str]) -> list[Trait]:
    """Those with boxes left, and so that nothing moves, any just `drawn` on for the last time.

    A trait of Treasure is named with its item.
    """
    own = [(trait, trait.name) for trait in sheet.traits if trait.category is not Category.LIFE]
    held = [(each, f"{item.name}: {each.name}") for item in sheet.items for each in item.traits]
    return [replace(t, name=name) for t, name in own + held if t.unchecked or t.name in drawn]
