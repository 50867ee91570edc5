"""What every request passes through, beside the log and the health check."""

import math
from collections.abc import Callable
from threading import Lock
from typing import Any

from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from heartbreaker.server import failures
from heartbreaker.server.logs import View
from heartbreaker.server.sqlite_file import PATIENCE_SECONDS

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


class CompressPages(GZipMiddleware):
    """Only pages: the API answers programs as it always did, and a download keeps its length."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        return super().process_response(request, response) if is_page else response


def refuse_other_hosts(respond: View) -> View:
    """While debugging, Django would show its settings to any site whose name leads here."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost as error:
            return failures.bad_request(request, error)
        return respond(request)

    return middleware


def allow_any_id(respond: View) -> View:
    """On SQLite as on PostgreSQL, an id that is too large to store matches no row."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with connection.execute_wrapper(_within_range):
            return respond(request)

    return middleware


def write_in_turn(respond: View) -> View:
    """SQLite's waiting writers look again only now and then, so a busy one could keep the lock.

    Whoever waits for it therefore holds the door, and the next writer queues behind them.
    """
    if connection.vendor != "sqlite":
        raise MiddlewareNotUsed
    door = Lock()

    def in_turn(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        queues = sql.startswith(WRITES) and not connection.in_atomic_block
        held = queues and door.acquire(timeout=PATIENCE_SECONDS)
        try:
            return execute(sql, *rest)
        finally:
            if held:
                door.release()

    def middleware(request: HttpRequest) -> HttpResponse:
        with connection.execute_wrapper(in_turn):
            return respond(request)

    return middleware


def _within_range(execute: Callable[..., Any], sql: str, params: Any, *rest: Any) -> Any:
    try:
        return execute(sql, params, *rest)
    except OverflowError:
        if not sql.startswith("SELECT"):
            raise
        return execute(sql, [_storable(value) for value in params], *rest)


def _storable(value: object) -> object:
    if isinstance(value, int) and value.bit_length() > 63:
        return math.inf if value > 0 else -math.inf
    return value
