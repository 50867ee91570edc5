"""Takes in a request's whole body on the event loop, so that a slow sender never holds a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from heartbreaker.server.messages import Application, Message, Receive, Scope, Send, header

MEGABYTE = 1024 * 1024
# A body gets this long, and a second more for each so many bytes that have arrived.
PATIENCE_SECONDS = 20.0
BYTES_PER_SECOND = 10_000
# Bodies larger than an ordinary act share one allowance of memory.
SMALL_BYTES = 64 * 1024
ALLOWANCE_BYTES = 256 * MEGABYTE


@dataclass
class BodyRefused(Exception):
    status: int
    code: str
    detail: str


@dataclass
class WholeBodies:
    application: Application
    limit_for: Callable[[str], int]
    refuse: Callable[[Scope, Send, BodyRefused], Awaitable[None]]
    held: int = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        try:
            if await self.read(scope, receive, body):
                await self.application(_with_length(scope, len(body)), _replay(body), send)
        except BodyRefused as refusal:
            await self.refuse(scope, send, refusal)
        finally:
            self.held -= len(body)

    async def read(self, scope: Scope, receive: Receive, body: bytearray) -> bool:
        """Fills `body`. False if the client left before the end: half a request is never run."""
        limit = self.limit_for(scope["path"])
        _check_size(int(header(scope, b"content-length") or 0), limit)
        started = asyncio.get_running_loop().time()
        while True:
            message = await _next(receive, started + len(body) / BYTES_PER_SECOND)
            if message["type"] == "http.disconnect":
                return False
            body += message["body"]
            self.held += len(message["body"])
            _check_size(len(body), limit)
            if len(body) > SMALL_BYTES and self.held > ALLOWANCE_BYTES:
                raise BodyRefused(
                    429, "too_fast", "Too many uploads are under way. Try again soon."
                )
            if not message.get("more_body"):
                return True


async def _next(receive: Receive, due: float) -> Message:
    try:
        async with asyncio.timeout_at(due + PATIENCE_SECONDS):
            return await receive()
    except TimeoutError:
        raise BodyRefused(408, "too_slow", "The request took too long to arrive.") from None


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        detail = f"That is too large to send here. The limit is {limit / MEGABYTE:g} MB."
        raise BodyRefused(413, "too_large", detail)


def _with_length(scope: Scope, length: int) -> Scope:
    """A body that came in chunks has none, and Django would not read it."""
    headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}


def _replay(body: bytearray) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body, "more_body": False}

    return receive
