"""API tokens. Only a hash is kept, so a token is seen once."""

import secrets

from heartbreaker.accounts.models import ApiToken, User, digest
from heartbreaker.accounts.people import require_not_demo
from heartbreaker.rules.errors import Missing, TooLarge
from heartbreaker.rules.text import one_line

MAX_TOKENS = 1000


def make_token(user: User, name: str, *, read_only: bool = False) -> tuple[ApiToken, str]:
    require_not_demo(user, "make tokens")
    if user.tokens.count() >= MAX_TOKENS:
        raise TooLarge("too_many", f"An account has at most {MAX_TOKENS:,} tokens. Revoke one.")
    secret = f"hb_{secrets.token_urlsafe(32)}"
    name = one_line(name, "name")
    return user.tokens.create(name=name, digest=digest(secret), read_only=read_only), secret


def tokens_of(user: User) -> list[ApiToken]:
    return list(user.tokens.order_by("-pk"))


def token_of(user: User, pk: int) -> ApiToken:
    if not (token := user.tokens.filter(pk=pk).first()):
        raise Missing
    return token


def revoke_token(user: User, pk: int) -> None:
    token_of(user, pk).delete()
