"""The server's log. Addresses hold invitations and searches, so it names only their routes."""

import logging
import re
import time
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from heartbreaker.server.outages import is_outage

logger = logging.getLogger("heartbreaker.requests")
SLOW_SECONDS = 2.0
# Nothing may say who paused a table.
X_CARD = "/pause/"
# PostgreSQL quotes the row that it refused.
QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+): .*$", re.MULTILINE)
View = Callable[[HttpRequest], HttpResponse]


def configuration(wanted: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "discreet": {"()": Discreet, "fmt": "%(asctime)s %(levelname)s %(message)s"}
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "heartbreaker": {"level": "INFO"},
            "heartbreaker.requests": {"level": "DEBUG" if wanted == "requests" else "INFO"},
            "django": {"handlers": [], "level": "WARNING"},
            # These would log whole addresses, and names that may be mistyped passwords.
            "django.request": {"level": "ERROR"},
            "axes": {"level": "ERROR"},
            "urllib3": {"level": "ERROR"},
        },
    }


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(record.__dict__)
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            _name_route(record, request)
        if record.exc_info and is_outage(error := record.exc_info[1]):
            cause = str(error).strip().partition("\n")[0]
            record.msg, record.args = f"{record.getMessage()} ({cause})", None
            record.exc_info = record.exc_text = None
        if record.name.startswith("django.security"):  # The client's fault, so not worth a trace.
            record.exc_info = record.exc_text = None
        return QUOTED_ROW.sub(r"\1: (withheld)", super().format(record))


def _name_route(record: logging.LogRecord, request: HttpRequest) -> None:
    if isinstance(record.args, tuple):
        record.args = tuple(route(request) if _is_path(arg) else arg for arg in record.args)


def _is_path(argument: object) -> bool:
    return isinstance(argument, str) and argument.startswith("/")


def route(request: HttpRequest) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


def log_requests(respond: View) -> View:
    """Slow and throttled requests always, and the rest with HEARTBREAKER_LOG=requests."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = respond(request)
        seconds = time.perf_counter() - started
        notable = seconds > SLOW_SECONDS or response.status_code == 429
        anonymous = request.path.endswith(X_CARD)
        facts = (
            "-" if anonymous else request.META.get("REMOTE_ADDR"),
            request.method,
            route(request),
        )
        level = logging.INFO if notable else logging.DEBUG
        logger.log(level, "%s %s %s %d %.0f ms", *facts, response.status_code, seconds * 1000)
        return response

    return middleware
