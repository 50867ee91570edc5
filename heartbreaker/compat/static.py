"""What `heartbreaker.server.static` has lost, on ServeStatic."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from heartbreaker.server.messages import Application, Receive, Scope, Send
from heartbreaker.server.static import ROOT

ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "br": Compressor.compress_brotli,
    "gzip": Compressor.compress_gzip,
    "identity": bytes,
}
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
COMPRESSED_ALREADY = {".png", ".jpg", ".webp", ".woff2"}


class StaticFiles:
    def __init__(self, application: Application, files: dict[str, Path]) -> None:
        self.application, self.files = application, files

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (path := self.find(scope["path"])):
            return await self.application(scope, receive, send)
        folder = ServeStaticASGI(None, path.parent, autorefresh=True)
        await folder({**scope, "path": f"/{path.name}"}, receive, send)
        return None

    def find(self, url: str) -> Path | None:
        name = url.removeprefix(ROOT) if url.startswith(ROOT) else ""
        return self.files.get(name) or self.files.get(name.partition("/")[2])

    def body(self, path: Path, encoding: str) -> asyncio.Task[bytes]:
        return asyncio.create_task(asyncio.to_thread(lambda: ENCODERS[encoding](path.read_bytes())))
