"""Make a Django view of a function. Each feature applies them in its `urls.py`.

They count the request against the limit of rate, and turn a `Problem` into its page or fragment.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed

from heartbreaker.accounts import rates
from heartbreaker.accounts.idempotency import JOINED_HEADER, PAGE_HEADER, Retention, once
from heartbreaker.accounts.signing_in import signed_in
from heartbreaker.rules.errors import Problem
from heartbreaker.rules.merging import watching_joins
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted

View = Callable[..., HttpResponseBase]
_JOINED = "This text changed while you were editing, so both edits were joined. Read it over."


def public(function: View) -> View:
    """Open to anyone."""
    return _view(function, ["GET", "HEAD", "POST"])


def page(function: View) -> View:
    """A GET. The function takes the request and the signed-in user."""

    @wraps(function)
    def show(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not (user := signed_in(request)):
            return replies.sign_in_first(request)
        return function(request, user, **parts)

    return _view(show, ["GET", "HEAD"])


def action(function: Callable[..., Any], keep: Retention = "answer") -> View:
    """A POST. The function takes a `Posted` and the user. See `replies.acted` for its result."""

    @wraps(function)
    def post(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not (user := signed_in(request)):
            return replies.sign_in_first(request)

        def act() -> HttpResponse:
            with watching_joins() as joined:
                response = replies.acted(request, function(Posted(request), user, **parts))
            if joined and replies.scripted(request):
                # A message would go to whichever tab fetches first, and is not in the receipt.
                response[JOINED_HEADER] = quote(_JOINED, safe=" ,")
            elif joined:
                messages.warning(request, _JOINED)
            response[PAGE_HEADER] = "true"  # For its receipt, which outlasts a program's.
            return response

        if keep == "answer" and not request.headers.get("Idempotency-Key"):
            with transaction.atomic():  # A plain form has no key, and its checks need the lock too.
                return act()
        return once(request, user, act, keep)

    vars(post)["keep"] = keep
    return _view(post, ["POST"])


def _view(function: View, methods: list[str]) -> View:
    @wraps(function)
    def view(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if request.method not in methods:
            return HttpResponseNotAllowed(methods)
        try:
            rates.count(request, request.user)
            response = function(request, **parts)
        except Problem as problem:
            response = replies.refused(request, problem)
        # Back must never show a sheet as it was, or a secret after signing out.
        response.headers.setdefault("Cache-Control", "no-store")
        # A network's own sign-in page also answers 200, and must not pass for an act that was done.
        response[PAGE_HEADER] = "true"
        return response

    vars(view)["methods"] = methods  # For whatever walks the routes, as the table of roles does.
    return view
