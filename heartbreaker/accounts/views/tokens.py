from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from heartbreaker.accounts import tokens
from heartbreaker.accounts.forms import TokenForm
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import require_not_demo
from heartbreaker.web.posted import Posted


def tokens_page(request: HttpRequest, user: User) -> HttpResponse:
    context = {"tokens": tokens.tokens_of(user), "form": TokenForm()}
    return render(request, "accounts/tokens.html", context)


def make_token(posted: Posted, user: User) -> HttpResponse:
    """Answers with a page, since a redirect would have to store the secret on the way."""
    require_not_demo(user, "make tokens")
    token, secret = tokens.make_token(user, **posted.valid(TokenForm))
    return render(posted.request, "accounts/new_token.html", {"token": token, "secret": secret})


def revoke_token(posted: Posted, user: User, pk: int) -> None:
    tokens.revoke_token(user, pk)
