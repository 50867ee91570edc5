"""Acting once, however often a request with one `Idempotency-Key` arrives."""

import hashlib
from collections.abc import Callable
from typing import Literal

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse

from heartbreaker.accounts.encryption import Cipher
from heartbreaker.accounts.models import Receipt, User, digest
from heartbreaker.rules.errors import Invalid, Refusal

MAX_KEY = 255

Retention = Literal["answer", "apart", "nothing"]
"""How a receipt is kept. `apart` is for an act that is slow or that handles a secret: no
transaction is held open around it, and its receipt is encrypted. An anonymous act leaves none."""


def once(
    request: HttpRequest, user: User, act: Callable[[], HttpResponse], keep: Retention
) -> HttpResponse:
    """The receipt commits with the act. A refusal changes nothing, so it leaves none."""
    key = request.headers.get("Idempotency-Key", "")
    if not key or keep == "nothing":
        return act()
    if len(key) > MAX_KEY:
        raise Invalid("bad_key", f"An Idempotency-Key has at most {MAX_KEY} characters.")
    receipt = Receipt(user=user, key=digest(key), request=_fingerprint(request))
    if keep == "apart":
        return _apart(receipt, Cipher.of(request), act)
    with transaction.atomic():
        if not _claim(receipt):
            return _replay(receipt)
        response = act()
        _file(receipt, response, response.content)
        return response


def _apart(receipt: Receipt, cipher: Cipher, act: Callable[[], HttpResponse]) -> HttpResponse:
    receipt.request = cipher.digest(receipt.request)
    if not _claim(receipt):
        return _replay(receipt, cipher.open)
    try:
        response = act()
    except Exception:
        receipt.delete()
        raise
    _file(receipt, response, cipher.close(response.content))
    return response


def _file(receipt: Receipt, response: HttpResponse, body: bytes) -> None:
    receipt.status, receipt.headers = response.status_code, dict(response.headers)
    receipt.body = body
    filed = {"status": receipt.status, "headers": receipt.headers, "body": body}
    Receipt.objects.filter(pk=receipt.pk).update(**filed)


def _claim(receipt: Receipt) -> bool:
    """On PostgreSQL this waits for a twin that is still under way."""
    try:
        with transaction.atomic():
            receipt.save()
    except IntegrityError:
        return False
    return True


def _replay(twin: Receipt, decrypt: Callable[[bytes], bytes] = bytes) -> HttpResponse:
    first = Receipt.objects.filter(user=twin.user, key=twin.key).first() or twin
    if first.request != twin.request:
        raise Refusal("key_reused", "That Idempotency-Key was used for a different request.")
    if not first.status:
        raise Refusal("under_way", "That is still under way, or a restart cut it short.")
    return HttpResponse(decrypt(bytes(first.body)), status=first.status, headers=first.headers)


def _fingerprint(request: HttpRequest) -> str:
    """A form is known by its fields: a retry of it has a new boundary and a new CSRF token."""
    if request.content_type in {"multipart/form-data", "application/x-www-form-urlencoded"}:
        fields = [pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken"]
        body = ascii(fields).encode()
    else:
        body = request.body
    return hashlib.sha256(f"{request.method} {request.path!a} ".encode() + body).hexdigest()
