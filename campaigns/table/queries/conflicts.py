"""A conflict as the whole table sees it: every die is rolled in the open."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from math import nextafter
from typing import Literal, cast

from campaigns.core.control import controls, owns
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.conflict import Cast, Conflict, Contest, EncounterLink, RolledDie
from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.table.queries.sides import Tray, contest_of, die_of, side_of
from characters.models import Character
from characters.queries.values import sheet_of, sheets_of
from heartbreaker import sql
from heartbreaker.rules import planner
from heartbreaker.rules.conflict import Result, Roll
from heartbreaker.rules.dice import TARGET, DieKind
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Sheet

ConflictStatus = Literal["open", "closed", "void"]


@dataclass(frozen=True)
class ShownDie:
    """`trait` and `why` say what was drawn on; `cast_by`, whose Law or Chaos die it now is."""

    id: int
    face: int
    kind: DieKind
    successes: int
    trait: str
    why: str
    cast_by: str


@dataclass(frozen=True)
class ShownCast:
    character: int
    name: str
    kind: Token


@dataclass(frozen=True)
class ShownSide:
    """One character's dice and outcome.

    `cost` is the Life that standing now would owe, and `fatal` that it reaches the last box.
    `chance` is that of getting level by drawing on all of `boxes_left`; it takes `needed`
    successes. `room` is how many more stones the cap allows.
    """

    character: int
    name: str
    mine: bool
    controlled: bool
    stones: int
    cap: int
    room: int
    opposition: list[ShownDie]
    burdened: bool
    opposition_successes: int
    dice: list[ShownDie]
    white: int
    black: int
    casts: list[ShownCast]
    successes: int
    cost: int
    fatal: bool
    needed: int
    boxes_left: int
    chance: float
    standing: bool
    resolved: bool
    outcome: Result
    spared: int
    life_lost: int

    @property
    def likely_boxes(self) -> int:
        """What getting level takes on average, since half of all draws succeed."""
        return 2 * self.needed

    @property
    def drawn(self) -> ShownDie | None:
        return self.dice[-1] if self.dice else None


@dataclass(frozen=True)
class SideNow:
    """An unresolved side as anyone may see it, with its character's sheet and their player's id."""

    side: ShownSide
    sheet: Sheet
    owner: int
    foe_target: int
    by_computer: bool = False


@dataclass(frozen=True)
class ShownConflict:
    """`traits` are the names of its `encounters`."""

    id: int
    story: int
    session: int
    status: ConflictStatus
    title: str
    stakes: str
    opened_at: datetime
    foe_target: int
    encounters: list[int]
    traits: list[str]
    against: list[ShownSide]
    foe: str = ""

    @property
    def standing(self) -> list[ShownSide]:
        return [side for side in self.against if side.standing and not side.resolved]


def conflict(viewer: Membership, row: Conflict) -> ShownConflict:
    return conflicts(viewer, Conflict.objects.filter(pk=row.pk))[0]


def in_story(viewer: Membership, story: Story, limit: int, offset: int) -> list[ShownConflict]:
    return conflicts(viewer, story.conflicts.all()[offset : offset + limit])


def in_session(
    viewer: Membership, session: Session, limit: int | None = None, offset: int = 0
) -> list[ShownConflict]:
    """All of them in order or, given a `limit`, a page of the latest."""
    rows = session.conflicts.all()
    return conflicts(viewer, rows if limit is None else rows.reverse()[offset : offset + limit])


def side_key(conflict: int, character: int) -> str:
    """What the ids of a side's regions end with."""
    return f"{conflict}-{character}"


def side_now(campaign: Campaign, conflict: int, character: int) -> SideNow | None:
    who = sql.first(Character, "id = %s AND campaign_id = %s", character, campaign.pk)
    story = sql.first(
        Story, "id = (SELECT story_id FROM campaigns_conflict WHERE id = %s)", conflict
    )
    if not (who and story and (contest := contest_of(conflict, who))) or contest.resolved:
        return None
    who.campaign = campaign
    sheet = sheet_of(who)
    side = _side(None, contest, Tray.read(contest), sheet, story.rules.foe_target)
    return SideNow(side, sheet, who.owner_id, story.rules.foe_target, story.by_computer)


def conflicts(
    viewer: Membership, which: Iterable[Conflict], sheets: Mapping[int, Sheet] | None = None
) -> list[ShownConflict]:
    """Whoever has already read the `sheets` of everyone in them can pass those."""
    rows = list(which)
    sql.follow_all(rows, "story")
    links = sql.children(EncounterLink, "conflict_id", rows)
    sql.follow_all([link for each in links.values() for link in each], "encounter")
    contests = sql.children(Contest, "conflict_id", rows)
    sides = [contest for each in contests.values() for contest in each]
    dice = sql.children(RolledDie, "contest_id", sides)
    casts = sql.children(Cast, "contest_id", sides)
    sql.follow_all([*sides, *(one for each in casts.values() for one in each)], "character")
    if sheets is None:
        sheets = sheets_of(contest.character for contest in sides)
    shown = []
    for row in rows:
        target = row.story.rules.foe_target
        against = [
            _side(viewer, c, Tray(dice[c.pk], casts[c.pk]), sheets[c.character_id], target)
            for c in contests[row.pk]
        ]
        shown.append(_conflict(row, target, links[row.pk], against))
    return shown


def _conflict(
    row: Conflict, target: int, links: Sequence[EncounterLink], against: list[ShownSide]
) -> ShownConflict:
    encounters = [link.encounter for link in links]
    return ShownConflict(
        id=row.pk,
        story=row.story_id,
        session=row.session_id,
        status=cast(ConflictStatus, row.status),
        title=row.title,
        foe=row.foe,
        stakes=row.stakes,
        opened_at=row.opened_at,
        foe_target=target,
        encounters=[encounter.pk for encounter in encounters],
        traits=[encounter.name for encounter in encounters],
        against=against,
    )


def _side(
    viewer: Membership | None, contest: Contest, tray: Tray, sheet: Sheet, foe_target: int
) -> ShownSide:
    side = side_of(contest, sheet, foe_target, tray)
    boxes_left = 0 if side.resolved else sheet.usable_boxes
    return ShownSide(
        character=contest.character_id,
        name=sheet.name,
        mine=bool(viewer and owns(viewer, contest.character)),
        controlled=bool(viewer and controls(viewer, contest.character)),
        stones=contest.stones,
        cap=planner.cap(sheet),
        room=0 if side.resolved else side.room,
        opposition=_dice(tray, Roll.OPPOSITION, foe_target),
        burdened=side.burdened,
        opposition_successes=side.opposition_total,
        dice=_dice(tray, Roll.OWN, TARGET),
        white=side.white,
        black=side.black,
        casts=[
            ShownCast(each.character_id, each.character.name, Token(each.kind))
            for each in tray.casts
        ],
        successes=side.own_total,
        cost=side.short,
        fatal=not side.resolved and side.outcome().at_deaths_door,
        needed=side.needed,
        boxes_left=boxes_left,
        chance=_rounded(side.chance_of_level(boxes_left)),
        standing=side.standing,
        resolved=side.resolved,
        outcome=Result(contest.result),
        spared=contest.spared,
        life_lost=contest.life_lost,
    )


def _rounded(chance: Fraction) -> float:
    """With 54 boxes or more, the nearest float would promise a certainty."""
    return 1.0 if chance == 1 else min(float(chance), nextafter(1, 0))


def _dice(tray: Tray, roll: Roll, target: int) -> list[ShownDie]:
    cast_by = {each.die_id: each.character.name for each in tray.casts}
    return [
        ShownDie(
            id=row.pk,
            face=row.face,
            kind=DieKind(row.kind),
            successes=die_of(row).successes(target),
            trait=row.trait,
            why=row.why,
            cast_by=cast_by.get(row.pk, ""),
        )
        for row in tray.roll(roll)
    ]
