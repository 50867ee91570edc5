"""Limits on a request's head, which uvicorn reads for as long as the client cares to send it."""

import asyncio
import sys

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 20.0
# There the loop uses select(), which fails outright when it is given more than 512 sockets.
MAX_CONNECTIONS = 480 if sys.platform == "win32" else sys.maxsize


class LimitedProtocol(HttpToolsProtocol):
    """Hangs up on a client that is idle or drips its headers, and refuses endless ones."""

    hang_up: asyncio.TimerHandle | None = None
    unparsed = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.start_clock()
        if len(self.connections) > MAX_CONNECTIONS:
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.start_clock()
        self.unparsed += len(data)
        super().data_received(data)
        if self.unparsed > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self.stop_clock()
        self.unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.unparsed = 0
        super().on_body(body)

    def start_clock(self) -> None:
        self.hang_up = self.hang_up or self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def stop_clock(self) -> None:
        if self.hang_up:
            self.hang_up.cancel()
            self.hang_up = None
