"""One POST to a checked address: bounded in time, no redirect followed, little of a reply read."""

import socket
import ssl
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPException

import truststore
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.response import BaseHTTPResponse

from campaigns.webhooks import reasons
from campaigns.webhooks.address import Address, parse, permitted_ips
from heartbreaker.rules.errors import Invalid

TIMEOUT = 5.0
MOST_IPS_TRIED = 2
LONGEST_PAUSE = 3600.0
MOST_READ = 2048


@dataclass(frozen=True)
class Reply:
    status: int | None
    """None when there was no answer."""
    problem: str = ""
    pause: float = 0
    """Seconds for which the receiver asks to be left alone."""
    code: int | None = None
    """The receiver's own number for what was wrong."""


def post(url: str, body: bytes, headers: Mapping[str, str], *, allow_private: bool) -> Reply:
    try:
        address = parse(url)
        connection = _connect(address, permitted_ips(address, allow_private=allow_private))
        with closing(connection), _deadline(connection):
            return _exchange(connection, address, body, headers)
    except Invalid as refusal:
        return Reply(None, refusal.detail)
    except ssl.SSLCertVerificationError:
        return Reply(None, "The receiver’s certificate could not be verified.")
    except (OSError, HTTPError, HTTPException, ValueError):
        return Reply(None, "The receiver could not be reached, or did not answer in time.")


def _connect(address: Address, ips: list[str]) -> HTTPConnection:
    *others, last = ips[:MOST_IPS_TRIED]
    for ip in others:
        with suppress(HTTPError):
            return _connect_to(address, ip)
    return _connect_to(address, last)


def _connect_to(address: Address, ip: str) -> HTTPConnection:
    connection = (
        HTTPSConnection(
            ip, address.port, timeout=TIMEOUT, server_hostname=address.host, ssl_context=_trust()
        )
        if address.secure
        else HTTPConnection(ip, address.port, timeout=TIMEOUT)
    )
    try:
        connection.connect()
    except BaseException:
        connection.close()
        raise
    return connection


def _trust() -> ssl.SSLContext:
    """The system's own certificates: python.org's Python for macOS comes with none."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@contextmanager
def _deadline(connection: HTTPConnection) -> Iterator[None]:
    """A socket's time-out starts again with each byte, so a slow drip would never meet it."""
    sock = connection.sock

    def hang_up() -> None:
        with suppress(OSError):
            sock.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(TIMEOUT, hang_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _exchange(
    connection: HTTPConnection, address: Address, body: bytes, headers: Mapping[str, str]
) -> Reply:
    ours = {
        "Host": address.authority,
        "Content-Type": "application/json",
        "User-Agent": "Heartbreaker",
    }
    connection.request("POST", address.path, body, {**ours, **headers}, preload_content=False)
    with closing(connection.getresponse()) as response:
        status, pause = response.status, _pause(response.headers)
        if 200 <= status < 300:
            return Reply(status, pause=pause)
        reason, code = reasons.read(_start_of(response), address.path)
        return Reply(status, _problem(status, reason), pause, code)


def _start_of(response: BaseHTTPResponse) -> bytes:
    try:
        return response.read(MOST_READ, decode_content=False)
    except (OSError, HTTPError, HTTPException):  # The status alone is still worth having.
        return b""


def _problem(status: int, reason: str) -> str:
    if 300 <= status < 400:
        return f"The receiver answered with a redirect ({status}), which is not followed."
    return (
        f"The receiver answered {status}: “{reason}”"
        if reason
        else f"The receiver answered {status}."
    )


def _pause(headers: Mapping[str, str]) -> float:
    """Discord gives its rate limits in these headers, and asks that none be hard-coded."""
    asked = [headers.get("Retry-After", "")]
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After", ""))
    return max(map(_seconds, asked))


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        return 0
    return min(seconds, LONGEST_PAUSE) if seconds > 0 else 0
