"""Runs Django on a2wsgi's threads, none of which ever waits for a client."""

import asyncio
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import Any, BinaryIO, cast
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse

from heartbreaker.server.messages import Application, Message, Receive, Scope, Send

# Enough that an import or a backup holds up nobody. More only compete for the interpreter.
THREADS = 4
CHUNK_BYTES = 256 * 1024
ASCII = bytes(range(128))
BODY, DOWNLOADS = "heartbreaker.body", "heartbreaker.downloads"


def adapted(django: WSGIHandler) -> Application:
    """It must be given a request's whole body in one message."""
    threads = cast(Application, WSGIMiddleware(partial(_leaving_files, django), workers=THREADS))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        files: list[BinaryIO] = []

        async def send_with_file(message: Message) -> None:
            if files and message["type"] == "http.response.body":
                await _send_file(files.pop(), send)
            await send(message)

        ours = {BODY: (await receive())["body"], DOWNLOADS: files}
        await threads(tidied(scope) | ours, receive, send_with_file)

    return application


def _leaving_files(django: WSGIHandler, environ: Any, start_response: Any) -> Iterable[bytes]:
    """a2wsgi would keep its thread until the slowest reader had the whole of a download."""

    def leave(file: BinaryIO, block_size: int) -> Iterable[bytes]:
        environ["asgi.scope"][DOWNLOADS].append(file)
        return []

    body = BytesIO(environ["asgi.scope"][BODY])
    reply = django(environ | {"wsgi.input": body, "wsgi.file_wrapper": leave}, start_response)
    if isinstance(reply, HttpResponse) and not reply.content:
        reply.close()
        return []  # A tap's reply is empty, and even an empty chunk would cross to the loop.
    return reply


async def _send_file(file: BinaryIO, send: Send) -> None:
    try:
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
    finally:
        await asyncio.to_thread(file.close)


def tidied(scope: Scope) -> Scope:
    """Without what would mislead Django, or crash it."""
    headers = [
        (name, _without_charset(value) if name == b"content-type" else value)
        for name, value in scope["headers"]
        # With an underscore, one header could pass for another that a proxy has vouched for.
        if b"_" not in name
    ]
    query = quote(scope["query_string"], safe=ASCII).encode()
    return {**scope, "headers": headers, "query_string": query}


def _without_charset(content_type: bytes) -> bytes:
    """All text is UTF-8. Django would decode with any codec that is named, and crash on some."""
    media, *options = (part.strip() for part in content_type.split(b";"))
    return b"; ".join([media, *(each for each in options if each.lower().startswith(b"boundary="))])
