"""Conflicts as the teller's facts. They come from the rows of play, which every release kept."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from campaigns.chronicle.queries.outcomes import sequels_of
from campaigns.chronicle.telling.conflicts import account_of
from campaigns.chronicle.telling.facts import (
    Clash,
    Draw,
    Effect,
    Effort,
    Meddling,
    Person,
)
from campaigns.chronicle.telling.voice import Names
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Cast, Conflict, Contest, RolledDie
from campaigns.models.story import Scene
from characters.models import Character, Trait
from heartbreaker.rules.conflict import Result, Roll
from heartbreaker.rules.dice import TARGET, Die, DieKind
from heartbreaker.rules.ratings import Token


@dataclass(frozen=True)
class Fought:
    """`scene` is there only once it is revealed. Its last conflict has its `sequel` and `clue`."""

    row: Conflict
    clash: Clash
    scene: Scene | None
    sequel: str = ""
    clue: str = ""
    carried: bool = False


def everyone(viewer: Membership) -> dict[int, Character]:
    """The deleted too, who keep their place in the tale."""
    return {row.pk: row for row in viewer.campaign.characters.defer("notes")}


def person(row: Character) -> Person:
    return Person(row.pk, row.name)


def what_came_of(viewer: Membership, conflict: Conflict) -> str:
    """One conflict's outcome in a few plain sentences, worded as the chronicle words it."""
    cast = everyone(viewer)
    found = fought(viewer, Q(pk=conflict.pk), cast)[conflict.pk]
    names = Names((row.name for row in cast.values()), introduced=True)
    return f"{account_of(found.clash, names).outcome} {found.sequel}".strip()


def fought(viewer: Membership, which: Q, cast: dict[int, Character]) -> dict[int, Fought]:
    """By id, oldest first, in a fixed number of queries."""
    conflicts = Conflict.objects.filter(story__campaign=viewer.campaign_id)
    rows = list(conflicts.filter(which).select_related("scene", "story"))
    if not rows:
        return {}
    earlier = conflicts.filter(pk__lt=rows[0].pk).count()
    among = conflicts.filter(pk__range=(rows[0].pk, rows[-1].pk)).values_list("pk", flat=True)
    numbers = {pk: number for number, pk in enumerate(among, earlier)}
    efforts = _efforts(rows, cast)
    scenes = {row.scene.pk: row.scene for row in rows if row.scene and row.scene.revealed}
    sequels = sequels_of(scenes)
    found = {}
    for row in rows:
        scene = scenes.get(row.scene_id or 0)
        foe = row.foe or (scene.foe if scene else "")
        title = row.title or (scene.title if scene else "")
        clash = Clash(numbers[row.pk], tuple(efforts[row.pk]), title, _in_a_sentence(foe))
        found[row.pk] = Fought(row, clash, scene, *sequels.get(row.pk, ()))
    return found


def _in_a_sentence(foe: str) -> str:
    article, _, rest = foe.partition(" ")
    return f"{article.lower()} {rest}" if rest and article in ("The", "A", "An") else foe


def _efforts(rows: list[Conflict], cast: dict[int, Character]) -> dict[int, list[Effort]]:
    contests = Contest.objects.filter(conflict__in=rows)
    dice, casts = (
        _by("contest_id", model.objects.filter(contest__conflict__in=rows).values_list(named=True))
        for model in (RolledDie, Cast)
    )
    traits = Trait.objects.filter(character__in={contest.character_id for contest in contests})
    categories = {
        (who, name): key for who, name, key in traits.values_list("character", "name", "category")
    }
    rules = {pk: story.rules for pk, story in {row.story_id: row.story for row in rows}.items()}
    targets = {row.pk: rules[row.story_id].foe_target for row in rows}
    efforts = defaultdict(list)
    for each in contests:
        own = _successes(dice[each.pk], Roll.OWN, TARGET)
        against = _successes(dice[each.pk], Roll.OPPOSITION, targets[each.conflict_id])
        draws = tuple(
            _draw(die, own[die.id], categories.get((each.character_id, die.trait), ""))
            for die in dice[each.pk]
            if die.id in own and die.trait
        )
        meddlings = tuple(
            Meddling(person(cast[row.character_id]), _effect(row, own, against))
            for row in casts[each.pk]
        )
        tokens = [row.kind for row in casts[each.pk]]
        total = sum(own.values()) + tokens.count(Token.WHITE) - tokens.count(Token.BLACK)
        margin = max(total, 0) - max(sum(against.values()) + each.burdened, 0)
        who, result = person(cast[each.character_id]), Result(each.result)
        efforts[each.conflict_id].append(
            Effort(who, result, draws, meddlings, each.life_lost, margin)
        )
    return efforts


def _successes(dice: list[Any], roll: Roll, target: int) -> dict[int, int]:
    return {d.id: Die(d.face, DieKind(d.kind)).successes(target) for d in dice if d.roll == roll}


def _draw(die: Any, successes: int, category: str) -> Draw:
    """A die that somebody replaced is to their credit, and not to the trait's."""
    return Draw(die.trait, successes > 0 and die.kind == DieKind.PLAIN, die.why, category)


def _effect(cast: Any, own: dict[int, int], against: dict[int, int]) -> Effect:
    if cast.kind == Token.BLACK:
        return Effect.BETRAYED
    helped = own.get(cast.die_id, 1) > 0 and against.get(cast.die_id, 0) <= 0
    return Effect.HELPED if helped else Effect.BACKFIRED


def _by(field: str, rows: Iterable[Any]) -> dict[int, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    return groups
