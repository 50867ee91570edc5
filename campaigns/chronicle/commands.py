"""Adding to the chronicle, which anyone at the table may do: spectators remember things too."""

from django.db.models import Q

from campaigns.chronicle.queries.contents import contents
from campaigns.chronicle.queries.lines import public_lines
from campaigns.chronicle.queries.outline import outline_of
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import hand_back
from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Occasion, Recollection
from campaigns.models.event import Event
from campaigns.table.queries.sessions import open_evening
from heartbreaker.rules.editing import Editing
from heartbreaker.rules.errors import Forbidden, Missing, TooLarge
from heartbreaker.rules.text import prose

MAX_RECOLLECTIONS = 5000
OCCASIONS = {
    "conflict.resolved": Occasion.CONFLICT,
    "conflict.voided": Occasion.CONFLICT,
    "character.died": Occasion.DEATH,
    "session.ended": Occasion.SESSION,
    "story.ended": Occasion.STORY,
    "story.abandoned": Occasion.STORY,
}


def narrate(actor: Membership, event: Event, narration: str) -> None:
    """Within the act that recorded `event`: keeps what its teller says happened, if anything.

    Words that outlived an undo are not kept twice when the act is done again with them.
    """
    if not (text := prose(narration, "narration")):
        return
    session = event.session or (event.conflict.session if event.conflict else open_evening(actor))
    words = {"author": actor, "text": text, "occasion": OCCASIONS[event.kind]}
    place = {"conflict": event.conflict, "story_id": event.story_id, "session": session}
    kept = actor.campaign.recollections
    if not kept.filter(**words, **place).update(seq=event.seq):
        kept.create(**words, **place, seq=event.seq)


@command
def add_recollection(
    *,
    actor: Membership,
    text: str,
    after: int | None = None,
    conflict: int | None = None,
    session: int | None = None,
) -> Recollection:
    """It joins the story and session of the line whose `seq` is `after`, or of the latest line.

    With a `session`, that is the session's latest.
    Put after a verdict, a death or an ending, or given a `conflict`, it tells what happened there.
    """
    if actor.campaign.recollections.count() >= MAX_RECOLLECTIONS:
        raise TooLarge("too_many", f"A chronicle holds at most {MAX_RECOLLECTIONS:,} additions.")
    text, line = prose(text, "text", required=True), _line(actor, after, conflict, session)
    chosen = line if conflict is not None or (line and line.seq == after) else None
    occasion = OCCASIONS.get(chosen.kind, "") if chosen else ""
    event = record("chronicle.added", f"{actor.name} added to the chronicle.")
    place = line or event
    return actor.campaign.recollections.create(
        author=actor,
        text=text,
        seq=place.seq if after is None else after,
        story_id=_story_of(actor, place, after),
        session_id=place.session_id,
        conflict_id=chosen.conflict_id if chosen else None,
        occasion=occasion if conflict is None else Occasion.CONFLICT,
    )


@command
def edit_recollection(
    *,
    actor: Membership,
    recollection: Recollection,
    text: str,
    base: str | None = None,
    settle: str = "",
) -> None:
    if actor.pk != recollection.author_id:
        raise Forbidden("not_yours", "Only its author can reword this.")
    with Editing(None if base is None else {"text": base}, settle) as edit:
        text = edit.text("text", text, recollection.text, required=True)
    if text == recollection.text:
        return
    recollection.text = text
    recollection.save()
    record("chronicle.edited", f"{actor.name} reworded an addition to the chronicle.")


@command
def remove_recollection(*, actor: Membership, recollection: Recollection) -> None:
    if not actor.is_gm and actor.pk != recollection.author_id:
        raise Forbidden("not_yours", "Only its author or the GM can remove this.")
    recollection.delete()
    record("chronicle.edited", f"{actor.name} removed an addition from the chronicle.")
    hand_back(actor, [(recollection.author_id, recollection.text)])


def _story_of(actor: Membership, line: Event, after: int | None) -> int | None:
    """Of two stories at once, the one being played may not be the chapter that holds `after`."""
    played = contents(actor).story_of(line)
    chapter = outline_of(actor).story_at(after, line.story_id) if after and played else None
    return chapter.pk if chapter else played


def _line(
    actor: Membership, seq: int | None, conflict: int | None, session: int | None
) -> Event | None:
    """A page may name a line that has been hidden since. The one before it then stands in."""
    if seq is None and conflict is None:
        openings = events(actor).filter(kind="session.opened", undone=False)
        return (public_lines(actor) | openings).filter(Bookmark(session=session).scope).last()
    if conflict is None:
        lines = events(actor).filter(seq__lte=seq, campaign__seq__gte=seq)
    else:
        lines = public_lines(actor).filter(Q() if seq is None else Q(seq=seq), conflict=conflict)
    if line := lines.last():
        return line
    raise Missing("There is no such line in the chronicle.")
