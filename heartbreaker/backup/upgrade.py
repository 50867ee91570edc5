"""Brings the database up to date, but never without a backup, and never a newer one."""

import logging

from django.core.management import call_command

from heartbreaker.backup import schema, storage
from heartbreaker.server import locks

logger = logging.getLogger(__name__)


def upgrade() -> None:
    with locks.migrating():
        schema.refuse_newer("The database")
        if schema.is_behind():
            back_up_first()
            call_command("migrate", verbosity=0)


def back_up_first() -> None:
    if not schema.is_empty():
        backup = storage.add(storage.Reason.BEFORE_UPGRADE)
        logger.info("Saved %s before migrating.", backup.path)
