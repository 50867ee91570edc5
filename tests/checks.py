"""Assertions that many tests share."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.models.tracking import Tracked
from heartbreaker.accounts import rates
from heartbreaker.rules.errors import Problem


@contextmanager
def refused(code):
    with pytest.raises(Problem) as caught:
        yield caught
    assert caught.value.code == code, caught.value.detail


@contextmanager
def then_undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def queries_in(work):
    rates._minute = rates.Minute(0)  # Or the request that fills a batch would count for more.
    with CaptureQueriesContext(connection) as captured:
        work()
    return len(captured)


def state_of_play():
    """Every row that an undo answers for. A lapsed encounter holds nothing but prep."""
    tracked = [model for model in apps.get_models() if issubclass(model, Tracked)]
    rows = {model.__name__: model.objects.order_by("pk").values() for model in tracked}
    return {name: [row for row in found if not row.get("lapsed")] for name, found in rows.items()}


def race(times, attempt):
    """The results or problems of simultaneous attempts. It needs `transactional_db`."""
    start = Barrier(times)

    def run(number):
        start.wait()
        try:
            return attempt(number)
        except Problem as problem:
            return problem
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(run, range(times)))
