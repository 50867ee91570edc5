"""The plan as the planner lays it out: by character, with where each number comes from."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.core.control import characters_in
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.queries.plans import CastMember, EncounterView, StoryPlan, running_parts
from campaigns.stories.queries.state import arrives_with, may_frame
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules import planner
from heartbreaker.rules.budget import budget_warnings
from heartbreaker.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Candidate:
    """A character as a story would take them in. `busy` names a running story that holds them."""

    id: int
    name: str
    owner: int
    encounters: int
    stones: int
    arrives_with: list[str]
    warnings: list[str]
    busy: str


@dataclass(frozen=True)
class Share:
    """One character's part of the plan. `entry` is given until the story starts."""

    member: CastMember
    encounters: list[EncounterView]
    controlled: bool
    entry: Candidate | None

    @property
    def arithmetic(self) -> str:
        return planner.arithmetic(encounter.boxes for encounter in self.encounters)


@dataclass(frozen=True)
class Planner:
    shares: list[Share]
    tally: list[tuple[int, int]]
    played: int
    may_join: list[Candidate]


def planner_of(viewer: Membership, story: Story, plan: StoryPlan) -> Planner:
    able = {each.id: each for each in candidates(viewer, story.rules)}
    encounters = defaultdict(list)
    for encounter in plan.encounters:
        encounters[encounter.character].append(encounter)
    shares = [
        Share(
            member,
            encounters[member.character],
            controlled=viewer.is_gm or (viewer.plays and member.owner == viewer.pk),
            entry=able.get(member.character) if story.is_draft else None,
        )
        for member in plan.cast
    ]
    return Planner(
        shares,
        tally=planner.tally(encounter.boxes for encounter in plan.encounters),
        played=sum(encounter.played for encounter in plan.encounters),
        may_join=[
            c for c in able.values() if c.id not in plan.characters and _may_add(viewer, story, c)
        ],
    )


def candidates(viewer: Membership, ruleset: Ruleset) -> list[Candidate]:
    characters = characters_in(viewer).filter(status=Character.Status.ALIVE)
    sheets = sheets_of(characters)
    busy = dict(running_parts(viewer).values_list("character", "story__title"))
    return [
        Candidate(
            *(character.pk, character.name, character.owner_id),
            encounters=len(planner.required_encounters(sheet, ruleset)),
            stones=planner.stones(sheet, ruleset),
            arrives_with=[] if character.first_sheet else arrives_with(sheet),
            warnings=[] if character.first_sheet else budget_warnings(sheet, ruleset),
            busy=busy.get(character.pk, ""),
        )
        for character, sheet in zip(characters, sheets.values(), strict=True)
    ]


def _may_add(viewer: Membership, story: Story, candidate: Candidate) -> bool:
    if story.is_running:
        return viewer.is_gm and not candidate.busy
    own = viewer.plays and candidate.owner == viewer.pk
    return story.is_draft and (own or may_frame(viewer, story))
