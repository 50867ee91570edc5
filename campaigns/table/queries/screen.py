"""The table, arranged for one person's screen."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from django.db.models import Max

from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest
from campaigns.models.event import Event
from campaigns.table.queries.conflicts import ShownConflict, ShownSide, conflicts, side_key
from campaigns.table.queries.overview import Table, table
from campaigns.table.queries.party import AtTable
from campaigns.table.queries.running import ToPlay
from campaigns.table.queries.sides import to_draw_on
from campaigns.table.queries.targets import Proposals, cues
from characters.models import Character
from heartbreaker.rules.errors import Missing
from heartbreaker.rules.sheet import Trait

LATELY = 200
# A test of nature stays on show until the next of these.
TURNS_OF_PLAY = ("nature.tested", "conflict.opened", "conflict.resolved", "session.ended")


@dataclass(frozen=True)
class Contender:
    """A character in a conflict. `pool` is what its story has left to spend."""

    conflict: ShownConflict
    side: ShownSide
    character: AtTable | None
    pool: int

    @property
    def key(self) -> str:
        return side_key(self.conflict.id, self.side.character)

    @property
    def open_to_casting(self) -> bool:
        return bool(self.side.opposition) and not self.side.resolved

    @property
    def traits(self) -> list[Trait]:
        drawn = {die.trait for die in self.side.dice}
        return to_draw_on(self.character.sheet, drawn) if self.character else []


@dataclass(frozen=True)
class Screen:
    """A player's own `turns` are laid out for rolling, and every other place is `watched`.

    `results` are how their latest conflicts ended, and `lately` holds the latest turn of play.
    """

    table: Table
    places: list[Contender]
    turns: list[Contender]
    last: list[Contender]
    stories: list[Proposals]
    lately: list[Event]
    results: list[Contender] = field(default_factory=list)

    @property
    def watched(self) -> list[tuple[ShownConflict, list[Contender]]]:
        return self._by_conflict(self.places)

    @property
    def over(self) -> list[tuple[ShownConflict, list[Contender]]]:
        """The last conflict, while no other is open."""
        return [] if self.places else self._by_conflict(self.last)

    @property
    def onlookers(self) -> list[AtTable]:
        """Those who have no dice on show."""
        rolling = {place.side.character for place in self.places or self.last}
        return [each for each in self.table.characters if each.id not in rolling]

    @property
    def targets(self) -> list[Contender]:
        """Where this viewer may cast."""
        return [place for place in self.places if place.open_to_casting] if self.casters else []

    @cached_property
    def casters(self) -> list[AtTable]:
        """The viewer's own first."""
        return sorted(self.table.casters, key=lambda caster: not caster.mine)

    @cached_property
    def castable(self) -> set[str]:
        return {token for each in self.casters if each.hand for token, _ in each.hand.held}

    @property
    def prep(self) -> list[ToPlay]:
        return [each for story in self.table.stories for each in story.to_play]

    @property
    def written_prep(self) -> list[ToPlay]:
        return [each for each in self.prep if each.title or each.notes]

    @property
    def tested(self) -> Event | None:
        return next((event for event in self.lately if event.kind == "nature.tested"), None)

    @property
    def rewarded(self) -> list[AtTable]:
        return [c for c in self.table.characters if c.mine and c.alive and c.sheet.rewards]

    @property
    def bereft(self) -> bool:
        """The viewer has nobody left to play."""
        return all(c.status in Character.DEPARTED for c in self.table.characters if c.mine)

    def unresolved(self, conflict: int, character: int) -> Contender:
        for place in self.places:
            named = (place.conflict.id, place.side.character) == (conflict, character)
            if named and not place.side.resolved:
                return place
        raise Missing("That roll is over.")

    def _by_conflict(self, places: list[Contender]) -> list[tuple[ShownConflict, list[Contender]]]:
        own = {place.key for place in self.turns + self.results}
        others = (place for place in places if place.key not in own)
        return [(each, list(group)) for each, group in groupby(others, lambda p: p.conflict)]


def screen(viewer: Membership, *, scenes: bool = True) -> Screen:
    shown = table(viewer, scenes=scenes)
    places = [place for conflict in shown.conflicts for place in _places(shown, conflict)]
    rolling = [place for place in places if place.side.mine and not place.side.resolved]
    recent = events(viewer).filter(seq__gt=viewer.campaign.seq - LATELY, undone=False)
    return Screen(
        table=shown,
        places=places,
        turns=[] if viewer.is_gm else rolling,
        last=_places(shown, shown.last) if shown.last else [],
        stories=cues(shown),
        lately=list(recent.filter(kind__in=TURNS_OF_PLAY).order_by("-seq")[:1]),
        results=[] if viewer.is_gm else _results(viewer, shown),
    )


def _results(viewer: Membership, shown: Table) -> list[Contender]:
    resting = {each.id for each in shown.characters if each.mine} - set(shown.unresolved)
    if not (shown.session and resting):
        return []
    tonight = Contest.objects.filter(conflict__session=shown.session.id, character__in=resting)
    latest = dict(tonight.order_by().values_list("character").annotate(Max("conflict")))
    read = {each.id: each for each in (*shown.conflicts, shown.last) if each}
    earlier = Conflict.objects.filter(pk__in=set(latest.values()) - set(read))
    places = (
        p for each in (*read.values(), *conflicts(viewer, earlier)) for p in _places(shown, each)
    )
    return [place for place in places if latest.get(place.side.character) == place.conflict.id]


def _places(shown: Table, conflict: ShownConflict) -> list[Contender]:
    characters = {each.id: each for each in shown.characters}
    pool = next((story.left for story in shown.stories if story.id == conflict.story), 0)
    return [Contender(conflict, s, characters.get(s.character), pool) for s in conflict.against]
