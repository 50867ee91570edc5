"""Making accounts and changing them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from heartbreaker.accounts import passwords
from heartbreaker.accounts.models import Server, User, digest, new_code
from heartbreaker.rules.errors import Forbidden, Invalid, Refusal
from heartbreaker.rules.text import one_line

MAX_USERNAME = 150
TICKET_LASTS = timedelta(minutes=15)


def tidy_username(typed: str) -> str:
    """A phone capitalises what is typed, so case makes no difference."""
    return one_line(unicodedata.normalize("NFKC", typed).casefold(), "username", most=MAX_USERNAME)


def require_not_demo(user: User, to: str) -> None:
    if user.is_demo:
        raise Forbidden("demo_only", f"The demo opens nothing else, so it cannot {to}.")


def new_guest(name: str, *, demo: bool = False, ticket: str = "") -> User:
    """`ticket` is a secret of their browser's, by which `just_arrived` knows them again."""
    guest = User(name=one_line(name, "name"), is_guest=True, is_demo=demo)
    guest.set_unusable_password()
    unused = ticket and not User.objects.filter(username=_guest_username(ticket)).exists()
    guest.username = _guest_username(ticket if unused else new_code())
    with claiming_username():
        guest.save()
    return guest


def just_arrived(ticket: str) -> User | None:
    """A guest who never got the reply that signed them in has no other way to their account."""
    recent = User.objects.filter(is_guest=True, joined_at__gt=timezone.now() - TICKET_LASTS)
    return recent.filter(username=_guest_username(ticket)).first() if ticket else None


def _guest_username(ticket: str) -> str:
    return f"guest-{digest(ticket)[:24]}"


def unsaved_account(username: str, password: str, name: str) -> User:
    """Hashing is slow, so it is done before any transaction opens."""
    user = User(username=tidy_username(username), name=one_line(name.strip() or username, "name"))
    passwords.choose(user, password)
    return user


def require_open_registration() -> None:
    if not Server.current().open_registration:
        raise Forbidden("by_invitation", "People join this server by invitation.")


def register(username: str, password: str, name: str) -> User:
    require_open_registration()
    user = unsaved_account(username, password, name)
    with claiming_username():
        user.save()
    return user


def require_guest(guest: User) -> None:
    require_not_demo(guest, "add a password")
    if not guest.is_guest:
        raise Refusal("not_a_guest", "This account already has a username.")


def keep_account(guest: User, username: str, password: str) -> None:
    """A guest chooses a username and a password, with which to sign in anywhere."""
    require_guest(guest)
    chosen = unsaved_account(username, password, guest.name)
    guest.username, guest.password, guest.is_guest = chosen.username, chosen.password, False
    with claiming_username():
        guest.save(update_fields=["username", "password", "is_guest"])


def rename_account(user: User, name: str) -> None:
    require_not_demo(user, "change its account")
    user.name = one_line(name, "name")
    user.save(update_fields=["name"])


def set_discord_id(user: User, discord_id: str) -> None:
    """An empty one stops the mentions."""
    require_not_demo(user, "change its account")
    if not re.fullmatch("([0-9]{17,20})?", discord_id := discord_id.strip()):
        detail = "A Discord ID is a number of 17 to 20 digits, and not your name there."
        raise Invalid("not_a_discord_id", detail, field="discord_id")
    user.discord_id = discord_id
    user.save(update_fields=["discord_id"])


def confirm_deletion(request: HttpRequest, user: User, username: str, password: str) -> None:
    require_not_demo(user, "delete its account")
    if tidy_username(username) != user.username:
        raise Invalid("not_confirmed", "That is not this account’s username.", field="username")
    if user.has_usable_password():
        passwords.prove(request, user.username, password)


@contextmanager
def claiming_username() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Refusal("username_taken", "That username is taken.", field="username") from None
