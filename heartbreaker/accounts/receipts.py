"""Acting once, however often a request with one `Idempotency-Key` arrives."""

import hashlib
from collections.abc import Callable
from typing import Literal

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse

from heartbreaker.accounts.models import Receipt, User, digest
from heartbreaker.rules.errors import Invalid, Refusal

MAX_KEY = 255

Keeping = Literal["answer", "fact", "nothing"]
"""What a receipt keeps. An answer that holds a secret is not stored, only the fact that it was
given; of an anonymous act, or one that must not hold a transaction open, nothing is."""


def once(
    request: HttpRequest, user: User, act: Callable[[], HttpResponse], keep: Keeping
) -> HttpResponse:
    """The receipt commits with the act. A refusal changes nothing, so it leaves none."""
    key = request.headers.get("Idempotency-Key", "")
    if not key or keep == "nothing":
        return act()
    if len(key) > MAX_KEY:
        raise Invalid("bad_key", f"An Idempotency-Key has at most {MAX_KEY} characters.")
    receipt = Receipt(user=user, key=digest(key), request=_fingerprint(request))
    with transaction.atomic():
        if not _claim(receipt):
            return _replay(receipt)
        response = act()
        if keep == "answer":
            receipt.status, receipt.body = response.status_code, response.content
            receipt.headers = dict(response.headers)
            receipt.save(update_fields=["status", "body", "headers"])
        return response


def _claim(receipt: Receipt) -> bool:
    """On PostgreSQL this waits for a twin that is still under way."""
    try:
        with transaction.atomic():
            receipt.save()
    except IntegrityError:
        return False
    return True


def _replay(twin: Receipt) -> HttpResponse:
    first = Receipt.objects.get(user=twin.user, key=twin.key)
    if first.request != twin.request:
        raise Refusal("key_reused", "That Idempotency-Key was used for a different request.")
    if not first.status:
        raise Refusal("already_done", "That is already done. Its secret is shown only once.")
    return HttpResponse(bytes(first.body), status=first.status, headers=first.headers)


def _fingerprint(request: HttpRequest) -> str:
    """A form is known by its fields: a retry of it has a new boundary and a new CSRF token."""
    if request.content_type in {"multipart/form-data", "application/x-www-form-urlencoded"}:
        fields = [pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken"]
        body = ascii(fields).encode()
    else:
        body = request.body
    return hashlib.sha256(f"{request.method} {request.path!a} ".encode() + body).hexdigest()
