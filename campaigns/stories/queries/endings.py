"""What ending a story would do, for the GM to see first."""

from dataclasses import dataclass

from campaigns.core.access import require_gm_of
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.queries.plans import EncounterView, plan_of
from campaigns.stories.queries.state import require_running
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules.rewards import award


@dataclass(frozen=True)
class Award:
    """The dead receive nothing. An award that is `held` arrives only if the character is spared."""

    character: int
    name: str
    points: int
    held: bool


@dataclass(frozen=True)
class Ending:
    """`villain` is the plot's, or else the last foe to have been named."""

    awards: list[Award]
    unplayed: list[EncounterView]
    conflict_open: bool
    villain: str = ""


def ending(viewer: Membership, story: Story) -> Ending:
    require_gm_of(viewer, story, "end a story")
    require_running(story)
    parts = list(story.participants.select_related("character"))
    sheets = sheets_of(part.character for part in parts)
    awards = [
        Award(
            part.character_id,
            part.character.name,
            award(sheets[part.character_id]) if part.living else 0,
            held=part.character.status == Character.Status.AT_DEATHS_DOOR,
        )
        for part in parts
    ]
    unplayed = [encounter for encounter in plan_of(viewer, story).encounters if encounter.owed]
    still_open = story.conflicts.filter(status=Conflict.Status.OPEN).exists()
    return Ending(awards, unplayed, still_open, _villain(story))


def _villain(story: Story) -> str:
    planned = Plot.objects.filter(story=story).values_list("villain", flat=True).first()
    return planned or story.conflicts.exclude(foe="").values_list("foe", flat=True).last() or ""
