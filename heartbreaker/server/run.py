"""Runs the ASGI application under uvicorn, in this process or in several."""

import gc
import multiprocessing
import signal
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn
from django.db import connection
from uvicorn.supervisors import Multiprocess

from heartbreaker.server import locks, sqlite_file
from heartbreaker.server.messages import Application
from heartbreaker.server.protocol import LimitedProtocol

OPEN_FILES = (65_536, 10_240)  # macOS allows only the second.


def configure(application: Any, *, workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        factory=isinstance(application, str),
        workers=workers,
        # Windows's default loop stops listening after one failed accept, and psycopg refuses it.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        http=LimitedProtocol,
        lifespan="off",
        # Deflate keeps a compressor for each socket, and clients only listen.
        ws_per_message_deflate=False,
        ws_max_size=16 * 1024,
        # Longer than a proxy keeps an idle connection, so that it never reuses one we have closed.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,
        log_config=None,
        access_log=False,
        server_header=False,
    )


def run(listener: socket.socket, *, workers: int) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    raise_open_files_limit()
    config = configure("heartbreaker.server.run:load", workers=workers)
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()
    if not locks.on_postgres():
        sqlite_file.gather(connection.settings_dict["NAME"])


def load() -> Application:
    """Runs in each worker."""
    from heartbreaker.asgi import application

    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    # What is loaded by now lives for good, and the collector need not look at it again.
    gc.freeze()
    return application


def _end_with(parent: BaseProcess) -> None:
    """A worker that outlived a killed parent would keep the port from its successor."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def raise_open_files_limit() -> None:
    """Every listener is an open file, and the usual limit is 1,024 or even 256."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return
