"""The real settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

_folder = os.environ["HEARTBREAKER_DATA"] = tempfile.mkdtemp(prefix="heartbreaker-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from heartbreaker.settings import *  # noqa: E402, F403
from heartbreaker.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file rather than memory, so that threads race as they would in a server.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
