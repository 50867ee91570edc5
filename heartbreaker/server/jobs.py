"""Work that nobody asks for. It runs beside the workers, once for each `serve`.

Each job is safe to run on several machines at once, and to be cut off at any moment.
"""

import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from django.db import connection

from campaigns.cleanup import tidy
from campaigns.webhooks.outbox import send_waiting
from heartbreaker.backup import storage
from heartbreaker.server import locks, sqlite_file

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    name: str
    work: Callable[[], object]
    seconds: float


def back_up_daily() -> None:
    if backup := storage.add_daily():
        logger.info("Saved the daily backup, %s.", backup.name)


def make_checkpoint() -> None:
    if not locks.on_postgres():
        sqlite_file.checkpoint_if_due(connection.settings_dict["NAME"])


JOBS = [
    Job("The daily backup", back_up_daily, 600),
    Job("Sending webhooks", send_waiting, 1),
    Job("Erasing what is past keeping", tidy, 3600),
    Job("Marking the database as in use", locks.still_serving, 2),
    Job("SQLite’s checkpoint", make_checkpoint, 1),
]
# So that starting up has the machine to itself, while an evening's play still gets its backup.
FIRST_WAIT_SECONDS = 60


def start() -> None:
    # A thread each, so that a slow receiver of webhooks holds up nothing else.
    for job in JOBS:
        threading.Thread(target=_repeat, args=[job], name=job.name, daemon=True).start()


def attempt(job: Job, *, was_well: bool) -> bool:
    """A job that fails again and again is logged once, and again when it mends."""
    try:
        job.work()
    except Exception:
        if was_well:
            logger.exception("%s failed, and will be tried again.", job.name)
        connection.close()
        return False
    if not was_well:
        logger.info("%s works again.", job.name)
    return True


def _repeat(job: Job) -> None:
    well = True
    time.sleep(min(job.seconds, FIRST_WAIT_SECONDS))
    while True:
        well = attempt(job, was_well=well)
        time.sleep(job.seconds)
