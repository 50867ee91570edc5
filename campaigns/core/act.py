"""The one way in. A command is an act: locked, authorised, saved and logged, all or nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection, transaction

from campaigns.core import hiding, news
from campaigns.core.access import member_of, require_own_view, within
from campaigns.core.words import only_words
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Audience, Event, Involvement, Undo
from campaigns.models.session import OPEN_EVENING, Session
from campaigns.models.story import Story
from campaigns.models.tracking import Trail, tracking
from characters.models import Character
from heartbreaker.rules.errors import Missing

P = ParamSpec("P")
R = TypeVar("R")


@dataclass
class Act:
    campaign: Campaign
    actor: Membership | None
    trail: Trail = field(default_factory=Trail)
    said: list[tuple[Event, set[int]]] = field(default_factory=list)


_current: ContextVar[Act | None] = ContextVar("act", default=None)


def command(function: Callable[P, R]) -> Callable[P, R]:
    """The function takes keywords only, one of them `actor`.

    Once the campaign is locked, the actor and every row that was passed are read again, in place,
    and must belong to it. A command that another calls is part of that one's act.
    """

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        if _current.get():
            return function(*args, **kwargs)
        actor = kwargs["actor"]
        assert isinstance(actor, Membership)
        with transaction.atomic():
            _lock_and_admit(actor)
            with _act(actor.campaign, actor):
                for row in kwargs.values():
                    if isinstance(row, InCampaign) and row is not actor:
                        _read_again(row, actor)
                return function(*args, **kwargs)

    return run


@contextmanager
def acting_in(campaign: Campaign) -> Iterator[Act]:
    """An act by someone who is not a member yet, such as joining. Set its `actor` once they are."""
    if current := _current.get():
        yield current
        return
    with transaction.atomic():
        if not (fresh := _locked(campaign.pk)):
            raise Missing
        campaign.become(fresh)
        with _act(campaign, None) as act:
            yield act


def record(
    kind: str,
    text: str,
    *,
    data: dict[str, Any] | None = None,
    audience: Audience = Audience.TABLE,
    undo: Undo = Undo.NOBODY,
    characters: Iterable[Character] = (),
    story: Story | None = None,
    conflict: Conflict | None = None,
    session: Session | None = None,
    anonymous: bool = False,
    about: InCampaign | None = None,
) -> Event:
    """Says what the act did. `session` defaults to the evening that is open when the act ends.

    A line that names something which can be hidden is `about` it, and follows it out of sight.
    """
    act = _current.get()
    assert act, "Only a command writes to the log."
    event = Event(
        campaign=act.campaign,
        seq=act.campaign.seq + len(act.said) + 1,
        act=act.campaign.seq + 1,
        kind=kind,
        text=text,
        data=data or {},
        actor=None if anonymous else act.actor,
        audience=audience,
        undo=undo,
        story_id=story.pk if story else conflict.story_id if conflict else None,
        conflict=conflict,
        session=session,
    )
    if about:
        event.about, event.meant_for = str(about._meta.model_name), audience
        event.data = event.data | {event.about: about.pk}
    act.said.append((event, {character.pk for character in characters}))
    return event


def _locked(campaign: int) -> Campaign | None:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign).first()


def _open_evening(campaign: int) -> int | None:
    evenings = Session.objects.filter(OPEN_EVENING, campaign=campaign)
    return evenings.values_list("pk", flat=True).first()


def _lock_and_admit(actor: Membership) -> None:
    require_own_view(actor)
    if connection.features.has_select_for_update:  # On SQLite, the transaction is the lock.
        _locked(actor.campaign_id)
    if (present := member_of(actor.campaign_id, actor.user_id or 0)) != actor:
        raise Missing
    actor.become(present)


def _read_again(row: InCampaign, actor: Membership) -> None:
    fresh = within(actor.campaign_id, type(row), row.pk)
    if not fresh or not fresh.visible_to(actor):
        raise Missing
    row.become(fresh)


@contextmanager
def _act(campaign: Campaign, actor: Membership | None) -> Iterator[Act]:
    act = Act(campaign, actor)
    token = _current.set(act)
    try:
        with tracking(act.trail):
            yield act
    finally:
        _current.reset(token)
    if act.said:
        _write_log(act)


def _write_log(act: Act) -> None:
    events = [event for event, _ in act.said]
    _attach_changes(act)
    hiding.follow(act.campaign, events)
    evening = _open_evening(act.campaign.pk)
    for event in events:
        event.session_id = event.session_id or evening
    Event.objects.bulk_create(events)
    Involvement.objects.bulk_create(
        Involvement(event_id=event.pk, character_id=character, seq=event.seq)
        for event, characters in act.said
        for character in sorted(characters)
    )
    act.campaign.seq = events[-1].seq
    act.campaign.save(update_fields=["seq"])
    news.tell_other_workers(campaign=act.campaign.pk, seq=act.campaign.seq)
    transaction.on_commit(partial(news.acted.send, None, events=events))


def _attach_changes(act: Act) -> None:
    """An act is undone whole, through the first of its events that allows it."""
    undoable = [(event, who) for event, who in act.said if event.undo != Undo.NOBODY]
    if not undoable:
        return
    (lead, characters), *others = undoable
    lead.changes = act.trail.changes
    characters |= act.trail.characters
    for event, concerned in others:
        characters |= concerned
        if event.undo == Undo.GM:
            lead.undo = Undo.GM
        event.undo = Undo.NOBODY
    if only_words(lead.changes):
        lead.undo = Undo.AUTHOR
