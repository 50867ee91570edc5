"""How a character has grown: their sheet as it entered each story, and as it is now."""

from dataclasses import dataclass

from campaigns.core.access import seen_by
from campaigns.models.campaign import Membership
from campaigns.models.story import Participant
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules import notation, planner
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet, total_boxes


@dataclass(frozen=True)
class Milestone:
    """The last has no `story`. `stones` are those brought to the pool, and `award` the Rewards."""

    story: int | None
    title: str
    boxes: int
    life: int
    stones: int
    award: int


def growth(viewer: Membership, character: Character) -> list[Milestone]:
    played = seen_by(viewer, character).parts.exclude(sheet="").select_related("story")
    parts = played.order_by("story__started_at", "pk")
    return [*map(_entering, parts), _today(sheet_of(character), viewer.campaign.rules)]


def _entering(part: Participant) -> Milestone:
    sheet = notation.read_stored(part.sheet)
    return Milestone(part.story_id, part.story.title, *_size(sheet), part.contributed, part.award)


def _today(sheet: Sheet, rules: Ruleset) -> Milestone:
    return Milestone(None, "Now", *_size(sheet), planner.stones(sheet, rules), award=0)


def _size(sheet: Sheet) -> tuple[int, int]:
    return total_boxes(sheet.all_traits), sheet.life.boxes
