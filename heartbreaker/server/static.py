"""Static files, through ServeStatic. It compresses only ahead of time, so a start does that."""

import hashlib
import re
import shutil
from functools import cache
from importlib.metadata import version
from pathlib import Path
from wsgiref.headers import Headers

from django.contrib.staticfiles.finders import get_finders
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from heartbreaker import data
from heartbreaker.resources import STATIC
from heartbreaker.server.messages import Application, Receive, Scope, Send

ROOT = "/static/"
VERSIONED = re.compile(rf"^{ROOT}[0-9a-f]{{10}}/")
LIBRARIES = ("django-htmx", "drf-spectacular-sidecar")
# Our own indents and comments, a sixth of the scripts' weight. Their lines keep their numbers.
FOR_READERS = re.compile(rb"(?m)^ *(//.*|/\*[^*\n]*\*/)?|(?<=;) // .*")
IMPORTED = re.compile(rb'(?m)^@import "(.+)";')
UNUSED = ["*.map", "redoc", "rest_framework"]


@cache
def versioned_root() -> str:
    """A prefix that changes whenever any static file does, so browsers may keep them for good."""
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in sorted(STATIC.rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return f"{ROOT}{digest.hexdigest()[:10]}/"


def in_front_of(application: Application) -> Application:
    files = ServeStaticASGI(
        application,
        allow_all_origins=False,
        add_headers_function=_forbid_sniffing,
        immutable_file_test=lambda path, url: url.startswith(versioned_root()),
    )
    for prefix in (ROOT, versioned_root()):
        files.add_files(_collected(), prefix)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await files({**scope, "path": _without_old_version(scope["path"])}, receive, send)

    return serve


def _without_old_version(path: str) -> str:
    """An open page may be older than the server, and still wants its icons and fonts."""
    return path if path.startswith(versioned_root()) else VERSIONED.sub(ROOT, path)


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


def _collected() -> Path:
    """This version's files, each beside its gzip. The folder appears whole or not at all."""
    folder = data.folder() / versioned_root().strip("/")
    with FileLock(data.folder() / "static.lock"):
        if not folder.is_dir():
            shutil.rmtree(folder.parent, ignore_errors=True)
            _collect(partial := folder.with_name("partial"))
            partial.rename(folder)
    return folder


def _collect(folder: Path) -> None:
    # Browsers take nothing but gzip over plain HTTP, and Brotli would add seconds to a start.
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, storage in (each for finder in get_finders() for each in finder.list(UNUSED)):
        (copy := folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(storage.path(name), copy)
        if copy.parent in (folder / "js", folder / "css"):
            whole = IMPORTED.sub(_stylesheet, copy.read_bytes())
            copy.write_bytes(FOR_READERS.sub(b"", whole))
        if compressor.should_compress(name):
            compressor.compress(copy)


def _stylesheet(imported: re.Match[bytes]) -> bytes:
    return (STATIC / "css" / imported[1].decode()).read_bytes()
