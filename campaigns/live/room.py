"""Everyone in this process who listens to one campaign. Events reach them in order, once."""

import asyncio
import json
import logging
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any

from django.db import Error

from campaigns.core import hiding
from campaigns.live import drawing, reading
from campaigns.live.drawing import ACCESS_SUBJECTS
from campaigns.live.listener import FELL_BEHIND, NO_ACCESS, Listener, message
from campaigns.models.event import Event

logger = logging.getLogger(__name__)

Step = Callable[[], Coroutine[Any, Any, None]]


class Room:
    def __init__(self, campaign: int, seq: int) -> None:
        self.campaign = campaign
        self.seq = seq
        self.listeners: set[Listener] = set()
        self.steps: deque[Step] = deque()
        self.worker: asyncio.Task[None] | None = None

    def enter(self, listener: Listener) -> None:
        self.listeners.add(listener)
        self._queue(lambda: self._greet(listener))

    def hear(self, events: list[Event]) -> None:
        """An act of this process needs no read, unless one from elsewhere came before it."""
        self._queue(lambda: self._hear(events))

    def look(self, seq: int | None = None) -> None:
        self._queue(lambda: self._catch_up(seq))

    def doubt(self, listeners: Iterable[Listener]) -> None:
        doubted = list(listeners)
        self._queue(lambda: self._check(doubted))

    def _queue(self, step: Step) -> None:
        self.steps.append(step)
        if not self.worker or self.worker.done():
            self.worker = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self.steps:
            try:
                await self.steps.popleft()()
            except Error:
                logger.warning("The log cannot be read, so its listeners are asked to come back.")
                self._start_again()
            except Exception:
                logger.exception("An update failed, so its listeners are asked to come back.")
                self._start_again()

    def _start_again(self) -> None:
        self.steps.clear()
        for listener in list(self.listeners):
            self._dismiss(listener, FELL_BEHIND)

    async def _greet(self, listener: Listener) -> None:
        """Says what it missed, up to where it was admitted; the rest comes as it does to all."""
        admitted = listener.viewer.campaign.seq
        after = admitted if listener.ticket.after is None else listener.ticket.after
        start = min(max(after, admitted - reading.BATCH // 2), admitted)
        found = await reading.events_after(self.campaign, start)
        missed = [e for e in found if e.seq <= admitted and e.visible_to(listener.viewer)]
        # Further behind than a greeting reaches, or ahead of a restored backup: start afresh.
        listener.told = missed[-1].seq if missed else (after if start == after else admitted)
        role = {"role": listener.viewer.role} if listener.ticket.screen else {}
        listener.put(message(listener.told, missed, **role))
        listener.seq = admitted
        if start != after:  # What it missed may have hidden something.
            _have_fetched(listener)
        else:
            _tell_of_hiding(listener, found)
        if found and found[-1].seq > admitted:
            self.seq = min(self.seq, admitted)
            await self._catch_up(None)

    async def _hear(self, events: list[Event]) -> None:
        if events[0].seq == self.seq + 1:
            await self._deliver(events)
        else:
            await self._catch_up(events[-1].seq)

    async def _catch_up(self, seq: int | None) -> None:
        while seq is None or seq > self.seq:
            if not (events := await reading.events_after(self.campaign, self.seq)):
                return
            await self._deliver(events)

    async def _deliver(self, events: list[Event]) -> None:
        if any(event.kind.startswith(ACCESS_SUBJECTS) for event in events):
            await self._check(list(self.listeners))
        self.seq = events[-1].seq
        pages: dict[Listener, list[Event]] = {}
        written: dict[tuple[int, ...], str] = {}
        for listener in self.listeners:
            if not 0 <= listener.seq < self.seq:
                continue
            _tell_of_hiding(listener, events)
            viewer, since, listener.seq = listener.viewer, listener.seq, self.seq
            if not (seen := [e for e in events if e.seq > since and e.visible_to(viewer)]):
                continue
            if listener.ticket.screen:
                pages[listener] = seen
                continue
            if (audience := tuple(event.seq for event in seen)) not in written:
                written[audience] = message(seen[-1].seq, seen)
            listener.tell(seen[-1].seq, written[audience])
        if pages:
            await self._push(pages)

    async def _push(self, pages: dict[Listener, list[Event]]) -> None:
        draw = partial(drawing.messages, self.campaign, self.seq, pages)
        for listener, text in (await reading.read(reading.LOG, draw)).items():
            listener.tell(pages[listener][-1].seq, text)

    async def _check(self, listeners: list[Listener]) -> None:
        tickets = {listener.ticket for listener in listeners}
        admitted = await reading.read(reading.LOG, lambda: {t: t.admit() for t in tickets})
        for listener in listeners:
            if who := admitted[listener.ticket]:
                was, listener.viewer = listener.viewer.role, who[0]
                if listener.viewer.role != was:
                    _have_fetched(listener)
            else:
                self._dismiss(listener, NO_ACCESS)

    def _dismiss(self, listener: Listener, code: int) -> None:
        self.listeners.discard(listener)
        listener.put(code)


def _tell_of_hiding(listener: Listener, events: list[Event]) -> None:
    """A page must drop what it may no longer show, without being told what or why."""
    if any(map(hiding.ends_access, events)):
        _have_fetched(listener)


def _have_fetched(listener: Listener) -> None:
    if listener.ticket.screen:
        listener.put(json.dumps({"seq": listener.told, "events": [], "stale": True}))
