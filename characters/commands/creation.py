"""A character's arrival in a campaign."""

from collections.abc import Sequence

from campaigns.core import access
from campaigns.core.act import command, record
from campaigns.core.commands.campaigns import set_rules
from campaigns.core.commands.handing_back import credit
from campaigns.models.campaign import Membership
from characters.commands.storing import add_character
from characters.models import Character
from heartbreaker.rules.categories import adding_for
from heartbreaker.rules.errors import Refusal, TooLarge
from heartbreaker.rules.sheet import Sheet
from heartbreaker.rules.text import prose
from heartbreaker.rules.validation import require_categories, valid_sheet

MAX_CHARACTERS = 500


@command
def create_character(
    *,
    actor: Membership,
    sheet: Sheet,
    notes: str = "",
    owner: int | None = None,
    new_categories: Sequence[str] = (),
) -> Character:
    """`owner` is the member whom a GM makes it for. A GM may take `new_categories` from it."""
    access.require_player(actor, "make a character")
    player = actor if owner in (None, actor.pk) else _another_player(actor, owner)
    require_room(actor)
    _add_categories(actor, new_categories, [sheet])
    require_categories(sheet, actor.campaign.rules.known_categories)
    character = add_character(player, valid_sheet(sheet))
    character.notes = prose(notes, "notes")
    character.save()
    if player != actor:
        credit(actor, character, character.notes)
    said = f"{character.name} joined the campaign, played by {player.name}."
    record("character.created", said, characters=[character], data={"character": character.pk})
    return character


@command
def create_characters(
    *, actor: Membership, sheets: list[Sheet], new_categories: Sequence[str] = ()
) -> list[Character]:
    """All of them or none."""
    access.require_player(actor, "make a character")
    _add_categories(actor, new_categories, sheets)
    return [create_character(actor=actor, sheet=sheet) for sheet in sheets]


def require_room(actor: Membership) -> None:
    if actor.campaign.characters.filter(deleted_at=None).count() >= MAX_CHARACTERS:
        detail = f"A campaign holds at most {MAX_CHARACTERS} characters. Delete one first."
        raise TooLarge("too_many", detail)


def player_by_id(actor: Membership, pk: int) -> Membership:
    member = access.get(actor, Membership, pk)
    if member.removed or not member.plays:
        raise Refusal("not_a_player", f"{member.name} is not a player in this campaign.")
    return member


def _add_categories(actor: Membership, names: Sequence[str], sheets: list[Sheet]) -> None:
    if names:
        access.require_gm(actor, "add a category")
        set_rules(actor, adding_for(actor.campaign.rules, names, sheets))


def _another_player(actor: Membership, pk: int | None) -> Membership:
    access.require_gm(actor, "make a character for someone else")
    return player_by_id(actor, pk or 0)
