"""Saying something at the table, and mending or removing it afterwards.

The log repeats a public line, so that sockets and webhooks carry it. Of a whisper it only tells
each party, privately, that there was one.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core import access
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import rewrite
from campaigns.core.control import require_control, require_kept, running_story
from campaigns.feed.queries.messages import require_changeable
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.event import Audience, Event
from campaigns.models.message import Message
from campaigns.models.story import Story
from characters.models import Character
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid, TooFast, TooLarge
from heartbreaker.rules.text import one_line, prose
from heartbreaker.rules.wording import listed

MAX_MESSAGE = 10_000
MAX_HEARERS = 20
MAX_A_MINUTE = 120


@command
def post_message(
    *,
    actor: Membership,
    text: str,
    kind: Message.Kind | None = None,
    character: int | None = None,
    speaker: str = "",
    to: Sequence[int] = (),
) -> Message:
    """It is speech if a `character` or the GM's `speaker` says it, and a whisper if it has `to`."""
    text = prose(text, "text", most=MAX_MESSAGE, required=True)
    _require_breath(actor)
    message = _voiced(actor, kind, character, one_line(speaker, "speaker", required=False))
    message.text = text
    if hearers := _hearers(actor, to):
        return _whisper(message, actor, hearers)
    return _publish(message, _story_of(message))


def narrate(campaign: Campaign, text: str, story: Story | None = None, **facts: bool) -> Message:
    """Narration that no member wrote, as part of another command's act."""
    return _publish(
        Message(campaign=campaign, kind=Message.Kind.NARRATION, text=text), story, **facts
    )


@command
def edit_message(
    *, actor: Membership, message: Message, text: str, seen: Seen = None, settle: str = ""
) -> None:
    require_changeable(actor, message)
    with Editing(seen, settle) as edit:
        text = edit.text("text", text, message.text, required=True, most=MAX_MESSAGE)
    if text == message.text:
        return
    rewrite(actor, message, [message.text], [text], message.author_id)
    message.text, message.mended_by = text, actor
    message.save()
    if not message.whispered:
        _events_of(message).update(text=_sentence(message))
    _tell_of(message, "message.edited", f"{actor.name} mended a line in the feed.")


@command
def remove_message(*, actor: Membership, message: Message) -> None:
    """Its words leave the table's log too."""
    require_changeable(actor, message)
    _events_of(message).update(kind="message.withdrawn", text="A line that was later removed.")
    _tell_of(message, "message.removed", f"{actor.name} removed a line from the feed.")
    rewrite(actor, message, [message.text], [], message.author_id)
    message.delete()


def _require_breath(actor: Membership) -> None:
    since = timezone.now() - timedelta(minutes=1)
    if Message.objects.filter(author=actor, created_at__gt=since).count() >= MAX_A_MINUTE:
        raise TooFast(
            "too_fast", f"That is more than {MAX_A_MINUTE} lines a minute. Wait a little."
        )


def _voiced(
    actor: Membership, kind: Message.Kind | None, character: int | None, speaker: str
) -> Message:
    """A message in the voice that was asked for, if the actor may use it."""
    if character is not None and speaker:
        raise Invalid("whose_voice", "Name a character or a speaker, not both.", field="speaker")
    named = character is not None or bool(speaker)
    kind = kind or (Message.Kind.SPEECH if named else Message.Kind.TALK)
    if named != (kind == Message.Kind.SPEECH):
        detail = "Only speech is said as someone." if named else "Say who is speaking."
        raise Invalid("whose_voice", detail, field="speaker")
    message = Message(campaign=actor.campaign, author=actor, kind=kind, speaker=actor.name)
    if kind == Message.Kind.NARRATION:
        access.require_player(actor, "narrate")
    elif character is not None:
        message.character = who = access.get(actor, Character, character)
        require_control(actor, who, "speak for them")
        require_kept(who)
        message.speaker = who.name
    elif speaker:
        access.require_gm(actor, "speak as someone who has no sheet")
        message.speaker = speaker
    return message


def _hearers(actor: Membership, to: Sequence[int]) -> list[Membership]:
    chosen = sorted(set(to))
    if len(chosen) > MAX_HEARERS:
        raise TooLarge("too_many", f"A whisper has at most {MAX_HEARERS} hearers.", field="to")
    if chosen == [actor.pk]:
        raise Invalid("no_hearer", "A whisper needs a hearer other than you.", field="to")
    return [access.get(actor, Membership, pk) for pk in chosen if pk != actor.pk]


def _story_of(message: Message) -> Story | None:
    """The speaker's story, or else the running one that started last."""
    running = message.campaign.stories.filter(status=Story.Status.RUNNING)
    theirs = running_story(message.character) if message.character else None
    return theirs or running.order_by("started_at").last()


def _publish(message: Message, story: Story | None, **facts: bool) -> Message:
    anonymous = message.author_id is None
    event = record(
        f"message.{message.kind}", _sentence(message), data=facts, story=story, anonymous=anonymous
    )
    return _place(message, [event])


def _whisper(message: Message, author: Membership, hearers: list[Membership]) -> Message:
    message.whispered = True
    names = listed(hearer.name for hearer in hearers)
    sent = _privately(author, "message.whispered", f"{author.name} whispered to {names}.")
    heard = [
        _privately(hearer, "message.heard", f"{hearer.name} heard a whisper from {author.name}.")
        for hearer in hearers
    ]
    _place(message, [sent, *heard])
    for hearer in hearers:
        message.hearers.create(member=hearer)
    return message


def _place(message: Message, events: list[Event]) -> Message:
    message.seq = events[0].seq
    message.save()
    for event in events:
        event.data = {**event.data, "message": message.pk}
    return message


def _privately(member: Membership, kind: str, text: str) -> Event:
    """A private event is read by its actor, so each party to a whisper is the actor of one."""
    event = record(kind, text, audience=Audience.ACTOR)
    event.actor = member
    return event


def _tell_of(message: Message, kind: str, text: str) -> None:
    """Tells those who can read the message."""
    if message.whispered:
        parties = [message.author, *(hearer.member for hearer in message.hearers.all())]
        events = [_privately(party, kind, text) for party in parties if party]
    else:
        events = [record(kind, text)]
    for event in events:
        event.data = {**event.data, "message": message.pk, "hides": True}


def _events_of(message: Message) -> QuerySet[Event]:
    """A whisper's own is followed by one for each hearer, which an imported file may lack."""
    place = (message.seq, message.seq + message.hearers.count())
    near = Event.objects.filter(campaign=message.campaign_id, seq__range=place)
    return near.filter(data__message=message.pk)


def _sentence(message: Message) -> str:
    """The line as the log has it."""
    if message.kind == Message.Kind.NARRATION:
        return message.text
    if message.kind == Message.Kind.SPEECH:
        return f"{message.speaker}: “{message.text}”"
    return f"{message.speaker}: {message.text}"
