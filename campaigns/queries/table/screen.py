"""The table, arranged for one person's screen."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event
from campaigns.queries.events import events
from campaigns.queries.table.conflicts import ShownConflict, ShownSide
from campaigns.queries.table.cues import Cues, cues
from campaigns.queries.table.overview import Table, table
from campaigns.queries.table.party import AtTable
from campaigns.queries.table.running import ToPlay

LATELY = 7


@dataclass(frozen=True)
class Place:
    """A character in a conflict. `pool` is what its story has left to spend."""

    conflict: ShownConflict
    side: ShownSide
    character: AtTable | None
    pool: int

    @property
    def key(self) -> str:
        return f"{self.conflict.id}-{self.side.character}"

    @property
    def open_to_casting(self) -> bool:
        return bool(self.side.opposition) and not self.side.resolved


@dataclass(frozen=True)
class Screen:
    """A player's own `turns` are laid out for rolling, and every other place is `watched`."""

    table: Table
    places: list[Place]
    turns: list[Place]
    last: list[Place]
    stories: list[Cues]
    lately: list[Event]

    @property
    def watched(self) -> list[tuple[ShownConflict, list[Place]]]:
        others = (place for place in self.places if place not in self.turns)
        grouped = groupby(others, key=lambda place: place.conflict)
        return [(conflict, list(places)) for conflict, places in grouped]

    @property
    def targets(self) -> list[Place]:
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
    def rewarded(self) -> list[AtTable]:
        return [c for c in self.table.characters if c.mine and c.alive and c.sheet.rewards]

    @property
    def bereft(self) -> bool:
        """The viewer has nobody left to play."""
        return all(c.status in ("dead", "retired") for c in self.table.characters if c.mine)


def screen(viewer: Membership) -> Screen:
    shown = table(viewer)
    places = [place for conflict in shown.conflicts for place in _places(shown, conflict)]
    rolling = [place for place in places if place.side.mine and not place.side.resolved]
    return Screen(
        table=shown,
        places=places,
        turns=[] if viewer.is_gm else rolling,
        last=_places(shown, shown.last) if shown.last else [],
        stories=cues(shown),
        lately=list(events(viewer).filter(audience=Audience.TABLE).order_by("-seq")[:LATELY]),
    )


def _places(shown: Table, conflict: ShownConflict) -> list[Place]:
    characters = {each.id: each for each in shown.characters}
    pool = next((story.left for story in shown.stories if story.id == conflict.story), 0)
    return [Place(conflict, s, characters.get(s.character), pool) for s in conflict.against]
