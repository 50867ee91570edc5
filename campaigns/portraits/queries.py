from campaigns.core.access import seen_by
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.models.portrait import Portrait
from characters.models import Character
from heartbreaker.rules.errors import Missing


def portrait_of(viewer: Membership, sitter: Character | Entry) -> bytes:
    found = Portrait.objects.filter(**sitter_field(seen_by(viewer, sitter))).first()
    if not found:
        raise Missing("There is no portrait.")
    return bytes(found.image)


def sitter_field(sitter: Character | Entry) -> dict[str, Character | Entry]:
    return {"entry" if isinstance(sitter, Entry) else "character": sitter}
