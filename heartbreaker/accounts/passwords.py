"""Choosing a password, proving one, and slowing down whoever guesses."""

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.http import HttpRequest
from django.utils import timezone

from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Invalid, Missing, TooFast

MAX_PASSWORD = 1000
MOST_FAILURES_AN_ADDRESS = 100


def choose(user: User, password: str, field: str = "password") -> None:
    """Sets it without saving."""
    check(password, field)
    user.set_password(password)


def check(password: str, field: str = "password") -> None:
    if len(password) > MAX_PASSWORD or not _is_text(password):
        detail = f"A password is ordinary text of at most {MAX_PASSWORD:,} characters."
        raise Invalid("bad_password", detail, field=field)
    try:
        password_validation.validate_password(password)
    except ValidationError as error:
        raise Invalid("weak_password", " ".join(error.messages), field=field) from None


def prove(request: HttpRequest, username: str, password: str) -> User:
    """A failure is counted in the database, so no transaction around this may roll back."""
    if _failures_from(request) >= MOST_FAILURES_AN_ADDRESS:
        raise _locked_out()
    user = authenticate(request, username=username, password=password)
    if isinstance(user, User):
        return user
    if getattr(request, "axes_locked_out", False):
        raise _locked_out()
    raise Invalid("wrong_password", "That password does not match the username.", field="password")


def change(request: HttpRequest, user: User, password: str, new_password: str) -> None:
    prove(request, user.username, password)
    choose(user, new_password, "new_password")
    user.save(update_fields=["password"])


def awaiting_reset(pk: int, code: str) -> User:
    """The code depends on the old password, which is why it works once."""
    user = User.objects.filter(pk=pk).first()
    if not user or not default_token_generator.check_token(user, code):
        raise Missing("That link has been used, or is more than a day old.")
    return user


def reset(user: User, password: str) -> None:
    choose(user, password)
    user.is_guest = False
    user.save(update_fields=["password", "is_guest"])
    AccessAttempt.objects.filter(username=user.username).delete()


def client_address(request: HttpRequest) -> str | None:
    """The server has already put a trusted proxy's X-Forwarded-For here, and nobody else's."""
    return request.META.get("REMOTE_ADDR") or None


def _failures_from(request: HttpRequest) -> int:
    """Whatever the names tried: one guess at each of many accounts is guessing too."""
    since = timezone.now() - settings.AXES_COOLOFF_TIME
    recent = AccessAttempt.objects.filter(
        ip_address=client_address(request), attempt_time__gte=since
    )
    return recent.aggregate(total=Sum("failures_since_start"))["total"] or 0


def _locked_out() -> TooFast:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return TooFast("locked_out", f"Too many wrong passwords. Try again in {minutes} minutes.")


def _is_text(password: str) -> bool:
    return password.encode(errors="replace").decode() == password and "\0" not in password
