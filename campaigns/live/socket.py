"""The ASGI application for `/live/CAMPAIGN/?after=SEQ` and `/live/tv/CODE/`."""

import asyncio
from contextlib import suppress

from django.db import Error

from campaigns.live import hub, reading
from campaigns.live.admission import Ticket
from campaigns.live.listener import FELL_BEHIND, NO_ACCESS, Listener
from heartbreaker.server.messages import Receive, Scope, Send


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    if not (ticket := Ticket.read(scope)):
        return await send({"type": "websocket.close"})
    # Accepted before it is admitted, since a browser is shown only a closing code.
    await send({"type": "websocket.accept"})
    with suppress(OSError):
        try:
            admitted = await reading.read(reading.DOOR, ticket.admit)
        except Error:
            return await send({"type": "websocket.close", "code": FELL_BEHIND})
        if not admitted:
            return await send({"type": "websocket.close", "code": NO_ACCESS})
        await _serve(Listener(ticket, *admitted, seq=-1, told=0), receive, send)
    return None


async def _serve(listener: Listener, receive: Receive, send: Send) -> None:
    hub.current().enter(listener)
    writer = asyncio.create_task(_write(listener, send))
    try:
        while (await receive())["type"] != "websocket.disconnect":
            pass
    finally:
        writer.cancel()
        hub.current().leave(listener)


async def _write(listener: Listener, send: Send) -> None:
    with suppress(OSError, RuntimeError):
        while isinstance(item := await listener.take(), str):
            await send({"type": "websocket.send", "text": item})
        await send({"type": "websocket.close", "code": item})
