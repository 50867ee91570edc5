"""Who keeps a character, and whether it is kept at all. None of this is an act of play."""

from django.utils import timezone

from campaigns.core import control
from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import credit, hand_back
from campaigns.core.news import sheets_changed
from campaigns.models.authorship import Authorship
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Membership
from characters.commands.creation import player_by_id, require_room
from characters.models import Character
from heartbreaker.rules.errors import Refusal


@command
def hand_over(*, actor: Membership, character: Character, to: int) -> None:
    require_gm(actor, "hand a character to someone else")
    control.require_kept(character)
    player, holder = player_by_id(actor, to), character.owner
    if player == holder:
        return
    if character.status == Character.Status.AT_DEATHS_DOOR and holder.plays and not holder.removed:
        detail = f"{character.name} is at death’s door, and the last box is {holder.name}’s alone."
        raise Refusal("at_deaths_door", detail, rule="conflicts")
    credit(holder, character, character.notes)
    character.owner = player
    character.save()
    said = f"{actor.name} handed {character.name} to {player.name}."
    record("character.handed", said, characters=[character], data={"member": player.pk})


@command
def delete_character(*, actor: Membership, character: Character) -> None:
    control.require_control(actor, character, "delete them")
    control.require_kept(character)
    if character.status == Character.Status.AT_DEATHS_DOOR:
        control.require_in_play(character)
    if character.in_play and (story := control.running_story(character)):
        detail = f"{character.name} is in “{story.title}”. Retire them first, or let it end."
        raise Refusal("in_story", detail, rule="stories")
    credit(character.owner, character, character.notes)
    writers = Authorship.of(actor.campaign_id, character)
    hand_back(actor, writers.credited([character.notes, character.epitaph]).items())
    character.deleted_at = timezone.now()
    _save(actor, character, "deleted")


@command
def restore_character(*, actor: Membership, character: Character) -> None:
    control.require_control(actor, character, "restore them")
    if not character.restorable:
        detail = f"{character.name} was not deleted in the last {KEPT_FOR.days} days."
        raise Refusal("not_restorable", detail)
    require_room(actor)
    character.deleted_at = None
    _save(actor, character, "restored")


def _save(actor: Membership, character: Character, did: str) -> None:
    character.save()
    sheets_changed.send(None, campaign=actor.campaign)
    said, data = f"{actor.name} {did} {character.name}.", {"character": character.pk}
    record(f"character.{did}", said, data=data, characters=[character])
