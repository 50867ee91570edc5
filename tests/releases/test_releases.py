"""What any release wrote opens whole in this one. Never change a release's files: add new ones."""

import gzip
import json
from pathlib import Path

import pytest

from heartbreaker.data import DATABASE
from tests import clients
from tests.releases.reading import TOKEN, as_far_as, everything
from tests.servers import Api, Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def unpacked(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def assert_opens_whole(site, release):
    then = json.loads(unpacked(release, "said.json"))
    with site.serve() as server:
        api = Api(server, TOKEN)
        assert as_far_as(everything(api, 1), then) == then
        api.post("campaigns/1/undo/")
        assert api.get("characters/1/")["traits"][0]["checked"] == 0


def test_its_database_opens(release, tmp_path):
    (tmp_path / DATABASE).write_bytes(unpacked(release, DATABASE))
    assert_opens_whole(Site(tmp_path), release)


def test_its_backup_restores(release, tmp_path):
    site = Site(tmp_path / "data")
    site.run("restore", release / "backup.zip")
    assert_opens_whole(site, release)


@pytest.mark.parametrize(
    ("file", "into", "kind"),
    [
        ("export.json", "campaigns/import/", "campaigns"),
        ("character.json", "campaigns/{}/characters/import/", "characters"),
    ],
)
def test_its_exports_import(release, gm, file, into, kind):
    then, api = json.loads(unpacked(release, file)), clients.Api(gm)
    arrived = api.post(into.format(gm.campaign_id), **then)
    now = api.get(f"{kind}/{arrived['id']}/export/")
    del then["exported_at"], then["version"]
    assert as_far_as(now, then) == then
