"""Django's sessions and accounts."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    pass


class Accounts(ModelBackend):
    """Each session stores this class's path, so moving it would sign everyone out."""
