"""Tells a database or disk that has failed from a fault in our own code."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

DISK = {errno.ENOSPC, errno.EFBIG, errno.EIO, errno.EROFS, errno.EDQUOT}


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in DISK
    # SQLite reports a damaged file as a DatabaseError of no narrower kind.
    damaged = error is not None and sqlite3.DatabaseError in (type(error), type(error.__cause__))
    return damaged or isinstance(
        error, OperationalError | InterfaceError | sqlite3.OperationalError
    )
