"""What whoever runs the server can do from its command line."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse

from heartbreaker.accounts.models import Server, User, new_code
from heartbreaker.accounts.people import tidy_username
from heartbreaker.accounts.tokens import make_token
from heartbreaker.rules.errors import Missing
from heartbreaker.rules.text import one_line


def issue_token(username: str) -> str:
    new = {"name": one_line(username, "username"), "password": make_password(None)}
    user, _ = User.objects.get_or_create(username=tidy_username(username), defaults=new)
    return make_token(user, "From the command line")[1]


def account_named(username: str) -> User:
    if not (user := User.objects.filter(username=tidy_username(username)).first()):
        raise Missing(f"There is no account named {username!r}.")
    return user


def reset_password(username: str) -> str:
    user = account_named(username)
    return reverse("reset_password", args=[user.pk, default_token_generator.make_token(user)])


def owner_link() -> str | None:
    """The same link at every start, until somebody has used it."""
    if User.objects.filter(is_owner=True).exists():
        return None
    Server.objects.get_or_create(pk=1)
    Server.objects.filter(owner_code="").update(owner_code=new_code())
    return reverse("become_owner", args=[Server.current().owner_code])
