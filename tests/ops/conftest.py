import json
import shutil

import pytest

from tests.postgres import Postgres
from tests.servers import Site

CLIENTS = 32
ACCOUNTS = f"""
import json
from heartbreaker.accounts.operator import issue_token
from heartbreaker.backup.upgrade import upgrade
upgrade()
print(json.dumps([issue_token(f"person{{number}}") for number in range({CLIENTS + 1})]))
"""


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A migrated data folder with accounts in it, which tests copy to save the migrating."""
    site = Site(tmp_path_factory.mktemp("original") / "data")
    site.tokens = json.loads(site.python(ACCOUNTS))
    return site


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def original_database(original, postgres):
    url = postgres.new_database()
    Site(original.folder, DATABASE_URL=url).run("move-to-postgres")
    return url


@pytest.fixture(scope="session")
def new_site(request, original, tmp_path_factory):
    def make(database="sqlite", **environment):
        folder = shutil.copytree(original.folder, tmp_path_factory.mktemp("site") / "data")
        if database == "postgres":
            (folder / "heartbreaker.sqlite3").unlink()
            like = request.getfixturevalue("original_database")
            environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(like)
        site = Site(folder, **environment)
        site.tokens = original.tokens
        return site

    return make
