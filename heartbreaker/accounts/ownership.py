"""The server's owner, and what only they may choose."""

from django.utils.crypto import constant_time_compare

from heartbreaker.accounts.models import Server, User
from heartbreaker.accounts.people import claiming_username
from heartbreaker.rules.errors import Forbidden, Missing

USED = "That link has been used: this server has its owner."


def check_owner_code(code: str) -> None:
    if not code or not constant_time_compare(code, Server.current().owner_code):
        raise Missing(USED)


def become_owner(user: User, code: str) -> None:
    """`user` may be unsaved. Of two who open the link at once, one gets it."""
    with claiming_username():
        if not Server.objects.filter(owner_code=code).update(owner_code=""):
            raise Missing(USED)
        user.is_owner = True
        user.save()


def require_owner(user: User) -> None:
    if not user.is_owner:
        raise Forbidden("owner_only", "Only the server’s owner can see or change this.")


def server_for(user: User) -> Server:
    require_owner(user)
    return Server.current()


def configure_server(user: User, **choices: bool) -> Server:
    require_owner(user)
    return Server.objects.update_or_create(pk=1, defaults=choices)[0]
