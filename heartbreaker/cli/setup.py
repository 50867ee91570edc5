"""Starting Django from the command line."""

import os
import tempfile

from heartbreaker import data
from heartbreaker.server.errors import ServerError


def load_django() -> None:
    try:
        tempfile.TemporaryFile(dir=data.folder()).close()
    except OSError as error:
        raise ServerError(
            f"Cannot write to the data folder {data.location()}: {error.strerror}. "
            "Choose another with --data."
        ) from error
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "heartbreaker.settings"
    django.setup()


def open_database() -> None:
    """Starts Django on a database that is up to date."""
    load_django()
    from heartbreaker.backup.upgrade import upgrade

    upgrade()
