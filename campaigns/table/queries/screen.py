"""The table, arranged for one person's screen."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event
from campaigns.table.queries.conflicts import ShownConflict, ShownSide
from campaigns.table.queries.overview import Table, table
from campaigns.table.queries.party import AtTable
from campaigns.table.queries.running import ToPlay
from campaigns.table.queries.targets import Proposals, cues
from characters.models import Character

LATELY = 7


@dataclass(frozen=True)
class Contender:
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
    places: list[Contender]
    turns: list[Contender]
    last: list[Contender]
    stories: list[Proposals]
    lately: list[Event]

    @property
    def watched(self) -> list[tuple[ShownConflict, list[Contender]]]:
        others = (place for place in self.places if place not in self.turns)
        grouped = groupby(others, key=lambda place: place.conflict)
        return [(conflict, list(places)) for conflict, places in grouped]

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
    def rewarded(self) -> list[AtTable]:
        return [c for c in self.table.characters if c.mine and c.alive and c.sheet.rewards]

    @property
    def bereft(self) -> bool:
        """The viewer has nobody left to play."""
        return all(c.status in Character.DEPARTED for c in self.table.characters if c.mine)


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


def _places(shown: Table, conflict: ShownConflict) -> list[Contender]:
    characters = {each.id: each for each in shown.characters}
    pool = next((story.left for story in shown.stories if story.id == conflict.story), 0)
    return [Contender(conflict, s, characters.get(s.character), pool) for s in conflict.against]
