from dataclasses import dataclass, field
from datetime import datetime

from api import routing
from api.routing.paging import Page
from api.routing.shapes import Exact
from api.views.log import After
from campaigns.feed import commands as feed
from campaigns.feed.queries.messages import said_after
from campaigns.feed.queries.presence import Attendee, attendance
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.message import Message


@dataclass(frozen=True)
class SaidLine:
    """`seq` is its place in the log. `author`, `mended_by` and each of `to` are members' ids."""

    id: int
    seq: int
    at: datetime
    kind: Message.Kind
    text: str
    speaker: str
    author: int | None
    character: int | None
    to: list[int]
    mended_by: int | None

    @classmethod
    def of(cls, message: Message) -> "SaidLine":
        return cls(
            id=message.pk,
            seq=message.seq,
            at=message.created_at,
            kind=Message.Kind(message.kind),
            text=message.text,
            speaker=message.speaker,
            author=message.author_id,
            character=message.character_id,
            to=[hearer.member_id for hearer in message.hearers.all()],
            mended_by=message.mended_by_id,
        )


@routing.get("campaigns/<int:pk>/messages/", on=Campaign)
def list_messages(viewer: Membership, query: After) -> Page[SaidLine]:
    """Oldest first, with the whispers that the caller sent or heard."""
    found = said_after(viewer, query.after, query.limit + 1)
    shown = [SaidLine.of(message) for message in found[: query.limit]]
    return Page(shown, {"after": shown[-1].seq} if found[query.limit :] else None)


@dataclass(frozen=True)
class NewMessage(Exact):
    text: str
    kind: Message.Kind | None = None
    character: int | None = None
    speaker: str = ""
    to: list[int] = field(default_factory=list)


@routing.post("campaigns/<int:pk>/messages/", on=Campaign, status=201)
def post_message(viewer: Membership, body: NewMessage) -> SaidLine:
    """Says Markdown `text`: as plain talk, as a `character`, or with a `kind` of `narration`.

    The GM can speak as anyone who has no sheet, by naming a `speaker`. With `to`, a list of
    members' ids, only they and the caller will ever see it. An unknown field is refused.
    """
    return SaidLine.of(feed.post_message(actor=viewer, **vars(body)))


@routing.get("messages/<int:pk>/", on=Message)
def get_message(message: Message) -> SaidLine:
    return SaidLine.of(message)


@dataclass(frozen=True)
class MessageChanges:
    text: str
    base: str | None = None
    settle: str = ""


@routing.patch("messages/<int:pk>/", on=Message)
def edit_message(viewer: Membership, message: Message, body: MessageChanges) -> SaidLine:
    """With `base`, the text as it was read, others' edits are merged in and a clash is refused."""
    seen = None if body.base is None else {"text": body.base}
    feed.edit_message(actor=viewer, message=message, text=body.text, seen=seen, settle=body.settle)
    return SaidLine.of(message)


@routing.delete("messages/<int:pk>/", on=Message)
def remove_message(viewer: Membership, message: Message) -> None:
    feed.remove_message(actor=viewer, message=message)


@routing.get("campaigns/<int:pk>/presence/", on=Campaign)
def list_presence(viewer: Membership) -> list[Attendee]:
    """For the GM: who has the campaign open. It lags, so as not to tell who paused the table."""
    return attendance(viewer)
