"""Runs Django's WSGI application on a few threads, which never wait for a client.

A request crosses to its thread and back once. The usual adapters cross for every message, and
keep the thread until a slow reader has taken the last one.
"""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from heartbreaker.server.messages import Message, Receive, Scope, Send
from heartbreaker.server.threads import Threads

CHUNK_BYTES = 256 * 1024


class Pool:
    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        self.threads = Threads()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = environ(scope, (await receive())["body"])
        start, body = await self.run(self.respond, request)
        if isinstance(body, bytes):
            await send(start)
            await send({"type": "http.response.body", "body": body})
        else:
            await self.stream(start, body, send)

    async def run(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return await self.threads.run(partial(work, *arguments))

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
            while chunk := await self.run(_gather, chunks):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            self.threads.spare.submit(response.close)


def _gather(chunks: Iterator[bytes]) -> bytes:
    gathered = bytearray()
    while len(gathered) < CHUNK_BYTES and (chunk := next(chunks, None)) is not None:
        gathered += chunk
    return bytes(gathered)


def environ(scope: Scope, body: bytes) -> dict[str, Any]:
    host, port = scope["server"]
    return {
        **_headers(scope),
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": (scope["client"] or [""])[0],
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _headers(scope: Scope) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        # With an underscore, one header could pass for another that a proxy has vouched for.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        key = name if name == "CONTENT_TYPE" else f"HTTP_{name}"
        joint = "; " if name == "COOKIE" else ","
        headers[key] = headers[key] + joint + value if key in headers else value
    if ";" in headers.get("CONTENT_TYPE", ""):
        headers["CONTENT_TYPE"] = _without_charset(headers["CONTENT_TYPE"])
    return headers


def _without_charset(content_type: str) -> str:
    """All text is UTF-8. Django would decode with any codec that is named, and crash on some."""
    media, *options = (part.strip() for part in content_type.split(";"))
    return "; ".join([media, *(each for each in options if each.lower().startswith("boundary="))])
