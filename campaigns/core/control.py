"""Who may act for a character, and what holds the character now."""

from collections import defaultdict

from django.db.models import QuerySet

from campaigns.models.campaign import Membership
from campaigns.models.conflict import Contest
from campaigns.models.story import Story
from characters.models import Character
from heartbreaker import sql
from heartbreaker.rules.errors import Forbidden, Refusal


def owns(viewer: Membership, character: Character) -> bool:
    return viewer.plays and viewer.pk == character.owner_id


def controls(viewer: Membership, character: Character) -> bool:
    return viewer.is_gm or owns(viewer, character)


def require_control(actor: Membership, character: Character, to: str) -> None:
    if not controls(actor, character):
        raise Forbidden("not_yours", f"Only {character.name}’s player or the GM can {to}.")


def require_kept(character: Character) -> None:
    if character.deleted_at:
        raise Refusal("deleted", f"{character.name} has been deleted.")


def out_of_play(character: Character) -> Refusal | None:
    """Why the character can do nothing for now, or ever again."""
    if character.in_play:
        return None
    state = "deleted" if character.deleted_at else Character.Status(character.status).label.lower()
    code = "deleted" if character.deleted_at else character.status
    return Refusal(code, f"{character.name} is {state}.", rule="characters")


def require_in_play(character: Character) -> None:
    if refusal := out_of_play(character):
        raise refusal


def require_no_contest(character: Character, to: str) -> None:
    if open_contest(character):
        detail = f"{character.name} is in a conflict, and cannot {to} until it is resolved."
        raise Refusal("in_conflict", detail, rule="conflicts")


def on_behalf(actor: Membership, character: Character) -> str:
    """What the log adds to a sentence when the GM acts for a player."""
    return "" if owns(actor, character) else f" ({actor.name} acted for them.)"


def running_story(character: Character) -> Story | None:
    theirs = "id IN (SELECT story_id FROM campaigns_participant WHERE character_id = %s)"
    return sql.first(Story, f"{theirs} AND status = %s", character.pk, Story.Status.RUNNING)


def open_contest(character: Character) -> Contest | None:
    return sql.first(Contest, "character_id = %s AND NOT resolved", character.pk)


def characters_in(viewer: Membership) -> QuerySet[Character]:
    return Character.objects.filter(campaign=viewer.campaign_id, deleted_at=None)


def controlled_by(viewer: Membership) -> QuerySet[Character]:
    """Those that the viewer may act for."""
    if viewer.is_gm:
        return characters_in(viewer)
    return (
        characters_in(viewer).filter(owner=viewer.pk) if viewer.plays else Character.objects.none()
    )


def names_apart(characters: QuerySet[Character]) -> dict[int, str]:
    """By id. Two of one name go by their players, and two of one player's are numbered."""
    rows = characters.order_by("pk").values_list("pk", "name", "owner__name")
    alike = defaultdict(list)
    for pk, name, player in rows:
        alike[name.casefold()].append((pk, name, player))
    names = {}
    for namesakes in alike.values():
        players = [player for *_, player in namesakes]
        for at, (pk, name, player) in enumerate(namesakes):
            number = f", {players[: at + 1].count(player)}" if players.count(player) > 1 else ""
            names[pk] = f"{name} ({player}’s{number})" if len(namesakes) > 1 else name
    return names
