"""Static files from memory, off the thread pool. Each is compressed when it is first asked for.

Static-file libraries compress only in a build step, which this project does without.
"""

import asyncio
import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import brotli

from heartbreaker.resources import STATIC
from heartbreaker.server.messages import Application, Receive, Scope, Send, header, respond

ROOT = "/static/"
LIBRARIES = ("django-htmx", "drf-spectacular-sidecar")
ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "br": partial(brotli.compress, quality=9),
    "gzip": gzip.compress,
    "identity": bytes,
}
# Ours come first, because the operating system's table may be wrong about them.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
COMPRESSED_ALREADY = {".png", ".jpg", ".webp", ".woff2"}


@cache
def versioned_root() -> str:
    """A prefix that changes whenever any static file does, so browsers may keep them for good."""
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in sorted(STATIC.rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return f"{ROOT}{digest.hexdigest()[:10]}/"


class StaticFiles:
    def __init__(self, application: Application, files: dict[str, Path]) -> None:
        self.application = application
        self.files = files
        self.bodies: dict[tuple[Path, str], asyncio.Task[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = self.find(scope["path"]) if scope["method"] in {"GET", "HEAD"} else None
        if path is None:
            return await self.application(scope, receive, send)
        encoding = _encoding(path, header(scope, b"accept-encoding"))
        body = await self.body(path, encoding)
        headers = _headers(path, encoding, current=scope["path"].startswith(versioned_root()))
        return await respond(send, 200, {**headers, "content-length": str(len(body))}, body)

    def find(self, url: str) -> Path | None:
        """Any version in the address will do, or none: an open page may be older than we are."""
        if not url.startswith(ROOT):
            return None
        name = url.removeprefix(ROOT)
        return self.files.get(name) or self.files.get(name.partition("/")[2])

    def body(self, path: Path, encoding: str) -> asyncio.Task[bytes]:
        if (path, encoding) not in self.bodies:
            encoded = asyncio.to_thread(lambda: ENCODERS[encoding](path.read_bytes()))
            self.bodies[path, encoding] = asyncio.create_task(encoded)
        return self.bodies[path, encoding]


def _encoding(path: Path, accepted: str) -> str:
    if path.suffix in COMPRESSED_ALREADY:
        return "identity"
    offers = [offer.replace(" ", "").partition(";q=") for offer in accepted.lower().split(",")]
    names = {name for name, _, weight in offers if weight.strip("0.") or not weight}
    return next((name for name in ENCODERS if name in names), "identity")


def _headers(path: Path, encoding: str, *, current: bool) -> dict[str, str]:
    guessed = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return {
        "content-type": TYPES.get(path.suffix, guessed),
        "cache-control": "public, max-age=31536000, immutable" if current else "max-age=60",
        "vary": "Accept-Encoding",
        "x-content-type-options": "nosniff",
        **({} if encoding == "identity" else {"content-encoding": encoding}),
    }
