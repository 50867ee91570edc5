"""Acting once, however often a request with one `Idempotency-Key` arrives."""

import hashlib
import zlib
from collections.abc import Callable
from itertools import accumulate
from typing import Literal

from django.db import transaction
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse

from heartbreaker import sql
from heartbreaker.accounts.encryption import Cipher
from heartbreaker.accounts.models import Receipt, User, digest
from heartbreaker.rules.errors import Invalid, Refusal

MAX_KEY = 255
# Of an account's latest receipts, those past so many bytes keep their key and lose their reply.
LATEST, MAX_KEPT_BYTES = 500, 2_000_000
SMALL_BYTES = 2000
GONE = 410
PAGE_HEADER = "Heartbreaker-Answer"
JOINED_HEADER = "Heartbreaker-Joined"

ShutOut = Callable[[], bool] | None
Retention = Literal["answer", "apart", "nothing"]
"""How a receipt is kept. `apart` is for an act that is slow or that handles a secret: no
transaction is held open around it, and its receipt is encrypted. An anonymous act leaves none."""


def once(
    request: HttpRequest,
    user: User,
    act: Callable[[], HttpResponse],
    keep: Retention,
    shut_out: ShutOut = None,
) -> HttpResponse:
    """The receipt commits with the act. A refusal changes nothing, so it leaves none.

    A reply is not given again to someone who has since been `shut_out` of what it is about.
    """
    key = request.headers.get("Idempotency-Key", "")
    if not key or keep == "nothing":
        return act()
    if len(key) > MAX_KEY:
        raise Invalid("bad_key", f"An Idempotency-Key has at most {MAX_KEY} characters.")
    receipt = Receipt(user=user, key=digest(key), request=_fingerprint(request))
    if keep == "apart":
        return _apart(receipt, Cipher.of(request), act, shut_out)
    with transaction.atomic():
        if not _claim(receipt):
            return _replay(receipt, shut_out)
        response = act()
        _file(receipt, response)
        return response


def headers_answered(user: User, key: str) -> dict[str, str] | None:
    """None if no act with that key has been done."""
    done = Receipt.objects.filter(user=user, key=digest(key), status__gt=0)
    return done.values_list("headers", flat=True).first()


def _apart(
    receipt: Receipt, cipher: Cipher, act: Callable[[], HttpResponse], shut_out: ShutOut
) -> HttpResponse:
    receipt.request = cipher.digest(receipt.request)
    if not _claim(receipt):
        return _replay(receipt, shut_out, cipher.open)
    try:
        response = act()
    except Exception:
        receipt.delete()
        raise
    _file(receipt, response, cipher.close)
    return response


def _file(
    receipt: Receipt, response: HttpResponse, encrypt: Callable[[bytes], bytes] = bytes
) -> None:
    headers, body = dict(response.headers), response.content
    if len(body) > SMALL_BYTES:
        headers["Content-Encoding"], body = "deflate", zlib.compress(body, 1)
    receipt.status, receipt.headers, receipt.body = response.status_code, headers, encrypt(body)
    sql.update(receipt, "status", "headers", "body")
    if len(body) > SMALL_BYTES:
        _make_room(receipt)


def _make_room(newest: Receipt) -> None:
    earlier = Receipt.objects.filter(user=newest.user_id, pk__lt=newest.pk)
    sizes = dict(earlier.order_by("-pk").values_list("pk", Length("body"))[:LATEST])
    totals = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    past = [pk for (pk, size), total in totals if total > MAX_KEPT_BYTES and size > SMALL_BYTES]
    earlier.filter(pk__in=past).update(status=GONE, body=b"")


def _claim(receipt: Receipt) -> bool:
    """On PostgreSQL this waits for a twin that is still under way."""
    return sql.insert(receipt, unless_there=True)


def _replay(
    twin: Receipt, shut_out: ShutOut, decrypt: Callable[[bytes], bytes] = bytes
) -> HttpResponse:
    first = Receipt.objects.filter(user=twin.user, key=twin.key).first() or twin
    if first.request != twin.request:
        raise Refusal("key_reused", "That Idempotency-Key was used for a different request.")
    if not first.status:
        raise Refusal("under_way", "That is still under way, or a restart cut it short.")
    if first.status == GONE:
        raise Refusal("already_done", "That was done, and its reply was too large to keep so long.")
    body = decrypt(bytes(first.body))
    if body and shut_out and shut_out():
        raise Refusal("already_done", "That was done, and its reply is no longer yours to see.")
    if first.headers.pop("Content-Encoding", None):
        body = zlib.decompress(body)
    return HttpResponse(body, status=first.status, headers=first.headers)


def _fingerprint(request: HttpRequest) -> str:
    """A form is known by its fields: a retry of it has a new boundary and a new CSRF token."""
    if request.content_type in {"multipart/form-data", "application/x-www-form-urlencoded"}:
        fields = [pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken"]
        body = ascii(fields).encode()
    else:
        body = request.body
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    return hashlib.sha256(f"{request.method} {request.path!a}{query} ".encode() + body).hexdigest()
