"""Django's sessions and accounts, with the two reads that every request makes prepared."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from heartbreaker.accounts.models import User
from heartbreaker.prepared import Prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _session.first(self.session_key or "")
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()


class Accounts(ModelBackend):
    """Each session stores this class's path, so moving it would sign everyone out."""

    def get_user(self, user_id: int) -> User | None:
        return _user.first(user_id)


@Prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@Prepared
def _user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
