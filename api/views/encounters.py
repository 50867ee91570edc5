from dataclasses import dataclass
from typing import Any

from rest_framework.request import Request

from api import routing
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter
from campaigns.stories.commands import encounters
from campaigns.stories.queries.plans import EncounterView, encounter_view


@dataclass(frozen=True)
class EncounterWords:
    title: str | None = None
    notes: str | None = None
    stones: int | None = None


@dataclass(frozen=True)
class EncounterPrep(EncounterWords):
    base: EncounterWords | None = None
    settle: str = ""


@dataclass(frozen=True)
class Revealing:
    revealed: bool = True


@dataclass(frozen=True)
class Marking:
    played: bool = True


def edit_of(body: Any) -> dict[str, Any]:
    """A request's fields as a command takes them, with its `base` as what was `seen`."""
    fields = dict(vars(body))
    base = fields.pop("base")
    return fields | {"seen": base and vars(base)}


@routing.get("encounters/<int:pk>/", on=Encounter)
def get_encounter(viewer: Membership, encounter: Encounter) -> EncounterView:
    return encounter_view(viewer, encounter)


@routing.patch("encounters/<int:pk>/", on=Encounter)
def prepare_encounter(
    request: Request, viewer: Membership, encounter: Encounter, body: EncounterPrep
) -> EncounterView:
    """The GM's secret prep. What is left out stays as it is, and null `stones` clears them."""
    clear = body.stones is None and "stones" in (request.data or ())
    edit = edit_of(body)
    if body.base and body.base.stones is None and "stones" in request.data["base"]:
        edit["seen"]["stones"] = ""  # As a form says that it saw none.
    encounters.prepare_encounter(actor=viewer, encounter=encounter, clear_stones=clear, **edit)
    return encounter_view(viewer, encounter)


@routing.post("encounters/<int:pk>/reveal/", on=Encounter)
def reveal_encounter(viewer: Membership, encounter: Encounter, body: Revealing) -> EncounterView:
    """Shows the table its title, notes and planned stones, or hides them again."""
    encounters.reveal_encounter(actor=viewer, encounter=encounter, revealed=body.revealed)
    return encounter_view(viewer, encounter)


@routing.post("encounters/<int:pk>/mark/", on=Encounter)
def mark_encounter(viewer: Membership, encounter: Encounter, body: Marking) -> EncounterView:
    """Marks it played without a conflict, or unplayed again."""
    encounters.mark_encounter(actor=viewer, encounter=encounter, played=body.played)
    return encounter_view(viewer, encounter)
