"""`heartbreaker.server.pool`, on `heartbreaker.server.wsgi`."""

import asyncio
import io
from collections.abc import Callable
from contextlib import closing
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from heartbreaker.server import wsgi
from heartbreaker.server.messages import Message, Receive, Scope, Send

CHUNK_BYTES = wsgi.CHUNK_BYTES


class Pool:
    def __init__(self, django: WSGIHandler) -> None:
        self.django, self.application = django, wsgi.adapted(django)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.application(scope, receive, send)

    async def run(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.to_thread(work, *arguments)

    def respond(self, request: dict[str, Any]) -> tuple[Message, bytes | HttpResponseBase]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            pairs = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
            start.update(status=int(status[:3]), headers=pairs)

        response = self.django(request, start_response)  # type: ignore[arg-type]
        if response.streaming:
            return start, response
        with closing(response):
            return start, response.getvalue()

    async def stream(self, start: Message, response: StreamingHttpResponse, send: Send) -> None:
        chunks = iter(response)
        try:
            await send(start)
            while (chunk := await self.run(next, chunks, None)) is not None:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            await self.run(response.close)


def environ(scope: Scope, body: bytes) -> dict[str, Any]:
    built = build_environ({"http_version": "1.1", **wsgi.tidied(scope)}, io.BytesIO(body))  # type: ignore[arg-type,typeddict-item]
    return {**built, "CONTENT_LENGTH": str(len(body))}
