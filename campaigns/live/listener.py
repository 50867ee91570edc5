"""One socket's queue. It never makes the room wait."""

import asyncio
import json
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.live.admission import Ticket
from campaigns.models.campaign import Membership
from campaigns.models.event import Event

MOST_WAITING = 256
NO_ACCESS, FELL_BEHIND = 4403, 1013


@dataclass(eq=False, slots=True)
class Listener:
    ticket: Ticket
    viewer: Membership
    user: int | None
    seq: int
    """The last event that it was offered, whether or not it might see it; -1 until greeted."""
    told: int
    """The `seq` of its last message, which a heartbeat repeats: it tells of nothing hidden."""
    waiting: deque[str | int] = field(default_factory=deque)
    woken: asyncio.Future[None] | None = None

    def put(self, item: str | int) -> None:
        """A message, or the code to close with. One that falls behind reconnects to catch up."""
        if len(self.waiting) >= MOST_WAITING:
            self.waiting.clear()
            item = item if item == NO_ACCESS else FELL_BEHIND
        self.waiting.append(item)
        if self.woken and not self.woken.done():
            self.woken.set_result(None)

    def tell(self, seq: int, text: str) -> None:
        self.told = seq
        self.put(text)

    async def take(self) -> str | int:
        while not self.waiting:
            self.woken = asyncio.get_running_loop().create_future()
            await self.woken
        return self.waiting.popleft()


def message(seq: int, events: Sequence[Event] = (), **more: str) -> str:
    said = [{"seq": e.seq, "kind": e.kind, "text": e.text, "data": e.data} for e in events]
    return json.dumps({"seq": seq, "events": said, **more}, separators=(",", ":"))
