"""The one way in. A command is an act: locked, authorised, saved and logged, all or nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.db import connection, transaction

from campaigns.core import first_read, hiding, news
from campaigns.core.access import member_of, require_own_view, within
from campaigns.core.first_read import FirstRead
from campaigns.core.words import only_words
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Audience, Event, Involvement, Undo
from campaigns.models.session import Game, Session
from campaigns.models.story import Story
from campaigns.models.tracking import Trail, tracking
from characters.models import Character
from heartbreaker import sql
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
    and must belong to it, unless the request has just read them under that lock. A command that
    another calls is part of that one's act.
    """

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        if _current.get():
            return function(*args, **kwargs)
        actor = kwargs["actor"]
        assert isinstance(actor, Membership)
        with transaction.atomic():
            read = first_read.take(actor)
            _lock_and_admit(actor, read)
            with _act(actor.campaign, actor):
                for row in kwargs.values():
                    if isinstance(row, InCampaign) and row is not actor:
                        _read_again(row, actor, read)
                return function(*args, **kwargs)

    return run


@contextmanager
def acting_in(campaign: Campaign) -> Iterator[Act]:
    """An act by someone who is not a member yet, such as joining. Set its `actor` once they are."""
    if current := _current.get():
        yield current
        return
    with transaction.atomic():
        first_read.take(None)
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
    hides: bool = False,
) -> Event:
    """Says what the act did. `session` defaults to the evening that is open when the act ends.

    A line that names something which can be hidden is `about` it, and follows it out of sight.
    An act that takes any other words out of someone's sight `hides`, so that pages drop them.
    """
    act = _current.get()
    assert act, "Only a command writes to the log."
    event = Event(
        campaign=act.campaign,
        seq=act.campaign.seq + len(act.said) + 1,
        act=act.campaign.seq + 1,
        kind=kind,
        text=text,
        data=(data or {}) | ({"hides": True} if hides else {}),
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
    query = "SELECT id FROM campaigns_session WHERE campaign_id = %s AND game = %s"
    return cast(int | None, sql.value(f"{query} AND ended_at IS NULL", campaign, Game.HEARTBREAKER))


def _lock_and_admit(actor: Membership, read: FirstRead | None) -> None:
    require_own_view(actor)
    if read:
        actor.become(read.member)
        return
    if connection.features.has_select_for_update:  # On SQLite, the transaction is the lock.
        _locked(actor.campaign_id)
    if (present := member_of(actor.campaign_id, actor.user_id or 0)) != actor:
        raise Missing
    actor.become(present)


def _read_again(row: InCampaign, actor: Membership, read: FirstRead | None) -> None:
    fresh = read.row if read and read.row == row else within(actor.campaign_id, type(row), row.pk)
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
    for event, characters in act.said:
        event.session_id = event.session_id or evening
        sql.insert(event)
        for character in sorted(characters):
            sql.insert(Involvement(event_id=event.pk, character_id=character, seq=event.seq))
    act.campaign.seq = events[-1].seq
    sql.update(act.campaign, "seq")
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
