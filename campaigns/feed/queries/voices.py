"""As whom a viewer can speak, and to whom they can whisper."""

from campaigns.core.control import characters_in, names_apart
from campaigns.models.campaign import Membership
from campaigns.models.message import Message
from characters.models import Character
from heartbreaker import sql

SOMEONE_ELSE = "someone"


def voices(viewer: Membership) -> list[tuple[str, str]]:
    """Values and labels, the usual one first. A character's value is its id."""
    talk, narration = (Message.Kind.TALK, "Table talk"), (Message.Kind.NARRATION, "Narration")
    if not viewer.plays:
        return [talk]
    mine = characters_in(viewer).filter(owner=viewer.pk).exclude(status__in=Character.DEPARTED)
    own = [(str(pk), f"As {name}") for pk, name in names_apart(mine.order_by("pk")).items()]
    if viewer.is_gm:
        return [narration, talk, (SOMEONE_ELSE, "As someone…"), *own]
    return [*own, talk, narration]


def hearers(viewer: Membership) -> list[Membership]:
    present = sql.every(
        Membership, "campaign_id = %s AND NOT removed ORDER BY id", viewer.campaign_id
    )
    return [member for member in present if member.pk != viewer.pk]
