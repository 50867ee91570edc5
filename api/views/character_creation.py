from dataclasses import dataclass, field, replace

from api import routing
from campaigns.core.access import require_player
from campaigns.models.campaign import Campaign, Membership
from characters.commands import creation
from characters.queries.details import CharacterDetails, character_details
from characters.queries.previews import Demand, Filing, Preview, preview, previews
from heartbreaker.rules import notation
from heartbreaker.rules.errors import Invalid
from heartbreaker.seed_data.characters import ready_made


@dataclass(frozen=True)
class NewCharacter:
    """`sheet` is one character in the notation. A GM may name another member as `owner`."""

    sheet: str
    notes: str = ""
    owner: int | None = None
    add_categories: list[str] = field(default_factory=list)
    file_under: dict[str, str] = field(default_factory=dict)


@routing.post("campaigns/<int:pk>/characters/", on=Campaign, status=201)
def create_character(viewer: Membership, body: NewCharacter) -> CharacterDetails:
    """This reply's `warnings` also say where the text could have meant something else."""
    require_player(viewer, "make a character")
    found = _only(_previews(viewer, body))
    character = creation.create_character(
        actor=viewer,
        sheet=found.sheet,
        new_categories=body.add_categories,
        notes=body.notes,
        owner=body.owner,
    )
    return replace(character_details(viewer, character), warnings=found.warnings)


@dataclass(frozen=True)
class PastedSheets:
    """For a label that is no category here, a GM may name it in `add_categories`, and anyone may
    give it a category's key in `file_under`."""

    sheet: str
    add_categories: list[str] = field(default_factory=list)
    file_under: dict[str, str] = field(default_factory=dict)


@routing.post("campaigns/<int:pk>/characters/batch/", on=Campaign, status=201, keep="apart")
def create_characters(viewer: Membership, body: PastedSheets) -> list[CharacterDetails]:
    """Every character in the text, or none of them."""
    require_player(viewer, "make a character")
    found = _previews(viewer, body)
    made = creation.create_characters(
        actor=viewer, sheets=[each.sheet for each in found], new_categories=body.add_categories
    )
    return [
        replace(character_details(viewer, character), warnings=each.warnings)
        for character, each in zip(made, found, strict=True)
    ]


@dataclass(frozen=True)
class SheetPreview:
    """`sheet` is the one character in tidy notation; `titles` are the lines above its name."""

    name: str
    sheet: str
    titles: tuple[str, ...]
    warnings: list[str]
    demand: Demand

    @classmethod
    def of(cls, found: Preview) -> "SheetPreview":
        text = notation.write(found.sheet)
        return cls(found.sheet.name, text, found.titles, found.warnings, found.demand)


@routing.post("campaigns/<int:pk>/characters/preview/", on=Campaign, keep="nothing")
def preview_characters(viewer: Membership, body: PastedSheets) -> list[SheetPreview]:
    """How the text reads. Nothing is saved."""
    require_player(viewer, "make a character")
    return [SheetPreview.of(found) for found in _previews(viewer, body)]


@routing.get("campaigns/<int:pk>/characters/ready-made/", on=Campaign)
def list_ready_made_characters(viewer: Membership) -> list[SheetPreview]:
    return [SheetPreview.of(preview(viewer, reading)) for reading in ready_made().values()]


def _previews(viewer: Membership, body: NewCharacter | PastedSheets) -> list[Preview]:
    return previews(viewer, body.sheet, Filing(tuple(body.add_categories), body.file_under))


def _only(found: list[Preview]) -> Preview:
    if len(found) > 1:
        detail = f"The text holds {len(found)} characters. Send one, or all to characters/batch/."
        raise Invalid("several_characters", detail, rule="notation", field="sheet")
    return found[0]
