"""Django's sessions and accounts, with the two reads that every request makes in plain SQL."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from heartbreaker import sql
from heartbreaker.accounts.models import User


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = sql.first(Session, "session_key = %s", key) if key.isalnum() else None
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()


class Accounts(ModelBackend):
    """Each session stores this class's path, so moving it would sign everyone out."""

    def get_user(self, user_id: int) -> User | None:
        return sql.first(User, "id = %s", user_id)
