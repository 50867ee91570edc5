"""Tells a database or disk that has failed from a fault in our own code."""

import errno
import sqlite3

from django.db import DatabaseError, InterfaceError, OperationalError

DISK = {errno.ENOSPC, errno.EFBIG, errno.EIO, errno.EROFS, errno.EDQUOT}


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in DISK
    # SQLite reports a damaged file as a DatabaseError of no narrower kind.
    damaged = type(error) is DatabaseError and isinstance(error.__cause__, sqlite3.DatabaseError)
    return damaged or isinstance(
        error, OperationalError | InterfaceError | sqlite3.OperationalError
    )
