from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from heartbreaker.accounts import tokens
from heartbreaker.accounts.models import User
from heartbreaker.web.posted import Posted


def tokens_page(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/tokens.html", {"tokens": tokens.tokens_of(user)})


def make_token(posted: Posted, user: User) -> HttpResponse:
    """Answers with a page, since a redirect would have to store the secret on the way."""
    token, secret = tokens.make_token(user, posted.text("name"), read_only=posted.flag("read_only"))
    return render(posted.request, "accounts/new_token.html", {"token": token, "secret": secret})


def revoke_token(posted: Posted, user: User, pk: int) -> None:
    tokens.revoke_token(user, pk)
