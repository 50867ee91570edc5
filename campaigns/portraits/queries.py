from dataclasses import dataclass
from datetime import datetime

from campaigns.core.access import seen_by
from campaigns.core.control import controls
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Secrecy
from campaigns.models.portrait import Portrait
from characters.models import Character
from heartbreaker.rules.errors import Missing


@dataclass(frozen=True)
class TakenDown:
    """A portrait that was changed or removed. 1.0.0 did not note who put one up."""

    id: int
    put_up_by: str | None
    taken_down_by: str
    taken_down_at: datetime
    secrecy: Secrecy
    can_restore: bool
    can_delete: bool


def portrait_of(viewer: Membership, sitter: Character | Entry) -> bytes:
    found = Portrait.objects.filter(**sitter_field(seen_by(viewer, sitter))).first()
    if not found:
        raise Missing("There is no portrait.")
    return bytes(found.image)


def earlier_portraits(viewer: Membership, sitter: Character | Entry) -> list[TakenDown]:
    """Latest first."""
    paints = viewer.plays if isinstance(sitter, Entry) else controls(viewer, sitter)
    rows = sitter.earlier_portraits.defer("image").select_related("put_up_by", "taken_down_by")
    return [
        TakenDown(
            id=row.pk,
            put_up_by=row.put_up_by.name if row.put_up_by else None,
            taken_down_by=row.taken_down_by.name,
            taken_down_at=row.taken_down_at,
            secrecy=Secrecy(row.secrecy),
            can_restore=paints,
            can_delete=paints and visible.may_erase(viewer, row.put_up_by_id),
        )
        for row in rows
        if row.visible_to(viewer)
    ]


def sitter_field(sitter: Character | Entry) -> dict[str, Character | Entry]:
    return {"entry" if isinstance(sitter, Entry) else "character": sitter}
