"""This process's rooms, and the news that reaches them from its threads and from other workers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import Error, connection
from django.dispatch import receiver

from campaigns.core import news
from campaigns.live import presence, reading, relay
from campaigns.live.listener import Listener, message
from campaigns.live.room import Room
from campaigns.models.event import Event

HEARTBEAT_SECONDS = 25
ROUND_SECONDS = 300


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.rooms: dict[int, Room] = {}
        self.tasks = [
            asyncio.create_task(job()) for job in (self._beat, self._call_roll, self._go_round)
        ]
        if connection.vendor == "postgresql":
            self.tasks.append(asyncio.create_task(relay.listen(self._relayed, self._resume)))

    def enter(self, listener: Listener) -> None:
        campaign = listener.viewer.campaign
        if campaign.pk not in self.rooms:
            self.rooms[campaign.pk] = Room(campaign.pk, campaign.seq)
        self.rooms[campaign.pk].enter(listener)

    def leave(self, listener: Listener) -> None:
        if room := self.rooms.get(listener.viewer.campaign_id):
            room.listeners.discard(listener)
            if not room.listeners:
                del self.rooms[room.campaign]

    def hear(self, events: list[Event]) -> None:
        if room := self.rooms.get(events[0].campaign_id):
            room.hear(events)

    def doubt(self, user: int) -> None:
        for room in self.rooms.values():
            if theirs := [listener for listener in room.listeners if listener.user == user]:
                room.doubt(theirs)

    def _relayed(self, told: dict[str, int]) -> None:
        if "user" in told:
            self.doubt(told["user"])
        elif room := self.rooms.get(told["campaign"]):
            room.look(told["seq"])

    def _resume(self) -> None:
        """Anything may have happened while the relay was down."""
        for room in self.rooms.values():
            room.doubt(room.listeners)
            room.look()

    async def _beat(self) -> None:
        """A browser cannot see pings, and has no other way to notice a dead connection."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for room in self.rooms.values():
                for listener in room.listeners:
                    if listener.seq >= 0:
                        listener.put(message(listener.told))

    async def _go_round(self) -> None:
        """Nobody tells of a session that runs out, nor on SQLite of the command line's changes."""
        while True:
            everyone = [(room, each) for room in self.rooms.values() for each in room.listeners]
            for room, listener in everyone:
                await asyncio.sleep(ROUND_SECONDS / len(everyone))
                if listener in room.listeners:
                    room.doubt([listener])
            if not everyone:
                await asyncio.sleep(ROUND_SECONDS)

    async def _call_roll(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            everyone = (each for room in self.rooms.values() for each in room.listeners)
            if listening := {listener.viewer.pk for listener in everyone}:
                with suppress(Error):  # The next round will do.
                    await reading.read(reading.DOOR, partial(presence.note, listening))


_hubs: list[Hub] = []


def current() -> Hub:
    if not _hubs or _hubs[0].loop is not asyncio.get_running_loop():
        _hubs[:] = [Hub()]
    return _hubs[0]


@receiver(news.acted)
def _acted(events: list[Event], **signal: Any) -> None:
    _from_a_thread(Hub.hear, events)


@receiver(news.access_changed)
def _access_changed(user: int, **signal: Any) -> None:
    _from_a_thread(Hub.doubt, user)


def _from_a_thread(method: Callable[[Hub, Any], None], told: object) -> None:
    for hub in _hubs:
        if not hub.loop.is_closed():
            hub.loop.call_soon_threadsafe(method, hub, told)
