"""What a passage used to say."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Passage, Secrecy
from heartbreaker.text import markdown


@dataclass(frozen=True)
class EarlierText:
    """`writer` made this wording at `written_at`. `secrecy` says who may read it."""

    id: int
    writer: str
    written_at: datetime
    secrecy: Secrecy
    text: str
    can_delete: bool

    @property
    def html(self) -> str:
        return markdown.render(self.text)


def versions_of(viewer: Membership, passage: Passage, limit: int, offset: int) -> list[EarlierText]:
    """Latest first."""
    rows = visible.versions(viewer).filter(passage=passage).select_related("writer")
    return [
        EarlierText(
            id=row.pk,
            writer=row.writer.name,
            written_at=row.created_at,
            secrecy=Secrecy(row.secrecy),
            text=row.text,
            can_delete=visible.may_erase(viewer, row.writer_id),
        )
        for row in rows[offset : offset + limit]
    ]
