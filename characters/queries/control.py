"""Who may act for a character, and what holds the character now."""

from campaigns.models.campaign import Membership
from campaigns.models.conflict import Contest
from campaigns.models.story import Story
from characters.models import Character
from heartbreaker.rules.errors import Forbidden


def owns(viewer: Membership, character: Character) -> bool:
    return viewer.plays and viewer.pk == character.owner_id


def controls(viewer: Membership, character: Character) -> bool:
    return viewer.is_gm or owns(viewer, character)


def require_control(actor: Membership, character: Character, to: str) -> None:
    if not controls(actor, character):
        raise Forbidden("not_yours", f"Only {character.name}’s player or the GM can {to}.")


def running_story(character: Character) -> Story | None:
    running = Story.objects.filter(status=Story.Status.RUNNING)
    return running.filter(participants__character=character).first()


def open_contest(character: Character) -> Contest | None:
    return character.contests.filter(resolved=False).first()
