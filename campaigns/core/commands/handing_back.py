"""Words that the GM takes away or writes over go back to whoever wrote them."""

from campaigns.core.act import record
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience


def hand_back(actor: Membership, author: Membership | None, words: str) -> None:
    """Within the act that loses them. The line is private, and so only its actor reads it."""
    if author and author != actor:
        text = f"{actor.name} changed or removed what you wrote. It said: {words}"
        line = record("words.returned", text, data={"member": actor.pk}, audience=Audience.ACTOR)
        line.actor = author
