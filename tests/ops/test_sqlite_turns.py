"""A write holds its turn to the end, and gives it up however it ends."""

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction
from filelock import FileLock, Timeout

from heartbreaker.accounts.models import ApiToken, User
from heartbreaker.server.sqlite import base

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has locks of its own."),
]


def another_process():
    return FileLock(f"{connection.settings_dict['NAME']}.lock", timeout=0)


def test_commits_reach_the_disk():
    with connection.cursor() as cursor:
        settings = [
            cursor.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "journal_mode")
        ]
    assert settings == [(2,), ("wal",)]


def test_a_transaction_keeps_other_processes_out():
    with transaction.atomic(), pytest.raises(Timeout):
        another_process().acquire()


def test_a_lone_write_waits_its_turn_and_a_read_does_not(monkeypatch):
    monkeypatch.setattr(base, "PATIENCE_SECONDS", 0.01)
    with another_process():
        assert not User.objects.exists()
        with pytest.raises(OperationalError, match="locked"):
            User.objects.create(username="early")
    assert User.objects.create(username="late") == User.objects.get()


def test_a_commit_that_fails_gives_up_its_turn():
    with pytest.raises(IntegrityError), transaction.atomic():
        ApiToken.objects.create(user_id=404)
    with another_process():
        assert not ApiToken.objects.exists()
