"""Adding to the chronicle, which anyone at the table may do: spectators remember things too."""

from campaigns.chronicle.queries.contents import contents
from campaigns.chronicle.queries.lines import public_lines
from campaigns.core.act import command, record
from campaigns.core.queries.events import events
from campaigns.journal.commands.steps import reworded
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Event
from heartbreaker.rules.errors import Forbidden, Missing, TooLarge
from heartbreaker.rules.text import prose

MAX_RECOLLECTIONS = 5000


@command
def add_recollection(*, actor: Membership, text: str, after: int | None = None) -> Recollection:
    """It joins the story and session of the line whose `seq` is `after`, or of the latest line."""
    if actor.campaign.recollections.count() >= MAX_RECOLLECTIONS:
        raise TooLarge("too_many", f"A chronicle holds at most {MAX_RECOLLECTIONS:,} additions.")
    text, line = prose(text, "text", required=True), _line(actor, after)
    event = record("chronicle.added", f"{actor.name} added to the chronicle.")
    place = line or event
    return actor.campaign.recollections.create(
        author=actor,
        text=text,
        seq=place.seq,
        story_id=contents(actor).story_of(place),
        session_id=place.session_id,
    )


@command
def edit_recollection(
    *, actor: Membership, recollection: Recollection, text: str, base: str | None = None
) -> None:
    if actor.pk != recollection.author_id:
        raise Forbidden("not_yours", "Only its author can reword this.")
    recollection.text = reworded(recollection.text, text, base)
    recollection.save()
    record("chronicle.edited", f"{actor.name} reworded an addition to the chronicle.")


@command
def remove_recollection(*, actor: Membership, recollection: Recollection) -> None:
    if not actor.is_gm and actor.pk != recollection.author_id:
        raise Forbidden("not_yours", "Only its author or the GM can remove this.")
    recollection.delete()
    record("chronicle.edited", f"{actor.name} removed an addition from the chronicle.")


def _line(actor: Membership, seq: int | None) -> Event | None:
    if seq is None:
        return public_lines(actor).last()
    if line := events(actor).filter(seq=seq).first():
        return line
    raise Missing("There is no such line in the chronicle.")
