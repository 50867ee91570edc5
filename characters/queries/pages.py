"""What a character's pages show. The sheet is read after every tap, so it asks for little."""

from dataclasses import asdict, dataclass

from campaigns.core import control
from campaigns.core.queries import events
from campaigns.models.campaign import Membership, Role
from campaigns.models.event import Event
from campaigns.models.story import Story
from characters.models import Character
from characters.queries.honour import last_ending, off_honour
from characters.queries.party import warnings_for
from characters.queries.previews import Demand, demand_of
from characters.queries.values import sheet_of
from characters.queries.versions import ratings_of
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet

RATINGS_IN_PLAY = {
    "all": ("good", "evil", "law", "chaos"),
    "good_evil": ("good", "evil"),
    "none": (),
}


@dataclass(frozen=True)
class SheetPage:
    sheet: Sheet
    ratings: dict[str, int]
    warnings: list[str]
    demand: Demand
    story: Story | None
    in_conflict: bool
    undoable: Event | None
    on_honour: bool = False
    last_ending: int = 0


@dataclass(frozen=True)
class Memorial:
    sheet: Sheet
    stories: list[Story]
    end: Event | None


def sheet_page(viewer: Membership, character: Character) -> SheetPage:
    sheet, ruleset = sheet_of(character), viewer.campaign.rules
    story = control.running_story(character) if character.first_sheet else None
    return SheetPage(
        sheet=sheet,
        ratings=shown_ratings(sheet, ruleset),
        warnings=warnings_for(viewer, character, sheet),
        demand=demand_of(sheet, ruleset),
        story=story,
        in_conflict=bool(story and control.open_contest(character)),
        undoable=events.undoable_for(viewer, character),
        on_honour=ruleset.honour and not off_honour(viewer, character),
        last_ending=last_ending(viewer, character) if ruleset.honour else 0,
    )


def shown_ratings(sheet: Sheet, ruleset: Ruleset) -> dict[str, int]:
    points = asdict(ratings_of(sheet, ruleset))
    return {name: points[name] for name in RATINGS_IN_PLAY[ruleset.ratings]}


def memorial_of(viewer: Membership, character: Character) -> Memorial:
    stories = Story.objects.filter(participants__character=character).exclude(started_at=None)
    ends = events.events_about(viewer, character).filter(
        kind__in=["character.died", "character.retired"], undone=False
    )
    end = ends.select_related("story", "conflict").first()
    return Memorial(sheet_of(character), list(stories.order_by("started_at")), end)


def other_players(viewer: Membership, character: Character) -> list[Membership]:
    """Those to whom the viewer could hand the character."""
    if not viewer.is_gm:
        return []
    players = viewer.campaign.members.filter(removed=False).exclude(role=Role.SPECTATOR)
    return list(players.exclude(pk=character.owner_id))
