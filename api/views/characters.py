from dataclasses import dataclass

from api import routing
from campaigns.core.control import characters_in
from campaigns.models.campaign import Campaign, Membership
from characters.commands import boxes, honour, ownership, retirement
from characters.models import Character
from characters.queries import party
from characters.queries.details import CharacterDetails, character_details, details_of_all
from characters.queries.values import sheet_of
from heartbreaker.rules import notation


@routing.get("campaigns/<int:pk>/characters/", on=Campaign)
def list_characters(viewer: Membership) -> list[CharacterDetails]:
    """The living, the dead and the retired."""
    return details_of_all(viewer, list(characters_in(viewer)))


@routing.get("campaigns/<int:pk>/characters/deleted/", on=Campaign)
def list_deleted_characters(viewer: Membership) -> list[CharacterDetails]:
    """Those that the caller can still restore."""
    return details_of_all(viewer, party.restorable_by(viewer))


@routing.get("characters/<int:pk>/", on=Character)
def get_character(viewer: Membership, character: Character) -> CharacterDetails:
    return character_details(viewer, character)


@dataclass(frozen=True)
class SheetNotation:
    sheet: str


@routing.get("characters/<int:pk>/notation/", on=Character)
def get_notation(character: Character) -> SheetNotation:
    """The sheet as text that reads back equal."""
    return SheetNotation(notation.write(sheet_of(character)))


@dataclass(frozen=True)
class CheckBox:
    trait: int
    why: str = ""
    confirm: bool = False


@routing.post("characters/<int:pk>/check/", on=Character)
def check_box(viewer: Membership, character: Character, body: CheckBox) -> CharacterDetails:
    """Checks one box outside a conflict, and of Life only under the option `honour`.

    The last Life box is death, and needs `confirm`.
    """
    boxes.check_box(
        actor=viewer, character=character, trait=body.trait, why=body.why, confirm=body.confirm
    )
    return character_details(viewer, character)


@dataclass(frozen=True)
class LostLife:
    why: str = ""
    confirm: bool = False


@routing.post("characters/<int:pk>/lose-life/", on=Character)
def lose_life(viewer: Membership, character: Character, body: LostLife) -> CharacterDetails:
    """As `check/` on Life, with no need of the trait's id."""
    honour.lose_life(actor=viewer, character=character, confirm=body.confirm, why=body.why)
    return character_details(viewer, character)


@routing.post("characters/<int:pk>/end-story/", on=Character)
def end_own_story(viewer: Membership, character: Character) -> CharacterDetails:
    """Under the option `honour`: refreshes and pays a character who is in no running story."""
    honour.end_own_story(actor=viewer, character=character)
    return character_details(viewer, character)


@routing.post("characters/<int:pk>/retire/", on=Character)
def retire_character(viewer: Membership, character: Character) -> CharacterDetails:
    retirement.retire_character(actor=viewer, character=character)
    return character_details(viewer, character)


@routing.post("characters/<int:pk>/bring-back/", on=Character)
def bring_back_character(viewer: Membership, character: Character) -> CharacterDetails:
    """The GM brings a character out of retirement."""
    retirement.bring_back_character(actor=viewer, character=character)
    return character_details(viewer, character)


@dataclass(frozen=True)
class Epitaph:
    epitaph: str
    base: str | None = None
    settle: str = ""


@routing.post("characters/<int:pk>/epitaph/", on=Character)
def write_epitaph(viewer: Membership, character: Character, body: Epitaph) -> CharacterDetails:
    """For the dead or the retired."""
    retirement.write_epitaph(
        actor=viewer,
        character=character,
        epitaph=body.epitaph,
        seen={"epitaph": body.base},
        settle=body.settle,
    )
    return character_details(viewer, character)


@dataclass(frozen=True)
class NewPlayer:
    member: int


@routing.post("characters/<int:pk>/hand-over/", on=Character)
def hand_over(viewer: Membership, character: Character, body: NewPlayer) -> CharacterDetails:
    """The GM gives the character to another member."""
    ownership.hand_over(actor=viewer, character=character, to=body.member)
    return character_details(viewer, character)


@routing.delete("characters/<int:pk>/", on=Character)
def delete_character(viewer: Membership, character: Character) -> CharacterDetails:
    """It leaves every list, and can be restored for 30 days."""
    ownership.delete_character(actor=viewer, character=character)
    return character_details(viewer, character)


@routing.post("characters/<int:pk>/restore/", on=Character)
def restore_character(viewer: Membership, character: Character) -> CharacterDetails:
    ownership.restore_character(actor=viewer, character=character)
    return character_details(viewer, character)
