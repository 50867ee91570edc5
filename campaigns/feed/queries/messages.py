"""What was said. A whisper is for its sender and its hearers alone, and the GM is no exception."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models.campaign import Membership
from campaigns.models.message import FICTION, Hearer, Message
from heartbreaker.rules.errors import Forbidden


def messages(viewer: Membership) -> QuerySet[Message]:
    """Oldest first."""
    heard = Exists(Hearer.objects.filter(message=OuterRef("pk"), member=viewer.pk))
    shown = Q(whispered=False) | Q(author=viewer.pk) | heard
    return Message.objects.filter(shown, campaign=viewer.campaign_id).order_by("seq")


def fiction(viewer: Membership) -> QuerySet[Message]:
    """Narration and speech that the whole table heard, oldest first."""
    return Message.objects.filter(FICTION, campaign=viewer.campaign_id).order_by("seq")


def said_after(viewer: Membership, after: int, most: int) -> list[Message]:
    return list(messages(viewer).filter(seq__gt=after).prefetch_related("hearers")[:most])


def may_change(viewer: Membership, message: Message) -> bool:
    """Of a message that the viewer can read."""
    return viewer.is_gm or viewer.pk == message.author_id


def require_changeable(viewer: Membership, message: Message) -> None:
    if not may_change(viewer, message):
        raise Forbidden("not_yours", "Only its author or the GM can mend or remove this line.")
