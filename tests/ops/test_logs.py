import logging

import pytest
from django.db import IntegrityError

from heartbreaker.accounts.views import backups
from heartbreaker.server import jobs
from heartbreaker.server.logs import Discreet
from tests.clients import Pages


def test_a_fault_gets_a_friendly_page_and_a_trace_with_no_secret(gm, monkeypatch, caplog):
    secret = "MARKER"

    def fail(user, name):
        raise IntegrityError(f"duplicate key\nDETAIL:  Key (code)=({secret}) already exists.")

    monkeypatch.setattr(backups.owner, "download", fail)
    pages = Pages(gm)
    pages.raise_request_exception = False
    reply = pages.get(f"/server/backups/{secret}/download/")
    [logged] = [Discreet().format(record) for record in caplog.records if record.exc_info]
    assert (reply.status_code, "Something broke" in reply.text) == (500, True)
    assert "/server/backups/<str:name>/download/" in logged
    assert "IntegrityError: duplicate key" in logged
    assert secret not in logged


@pytest.mark.django_db(transaction=True)
def test_a_failing_job_is_logged_once_and_again_when_it_mends(caplog):
    caplog.set_level(logging.INFO)
    divisors, well = iter([0, 0, 0, 1, 1]), True
    job = jobs.Job("Dividing", lambda: 1 / next(divisors), 0)
    for _ in range(5):
        well = jobs.attempt(job, was_well=well)
    assert caplog.messages == ["Dividing failed, and will be tried again.", "Dividing works again."]
