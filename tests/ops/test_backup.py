import io
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from heartbreaker.backup import archive
from heartbreaker.server.errors import ServerError
from tests.ops.table import Table, sheet
from tests.pictures import picture
from tests.servers import Api, Site

EVERYTHING = """
import json
from django.apps import apps
from django.conf import settings
tables = {model._meta.label: list(model._base_manager.order_by("pk").values())
          for model in apps.get_models()}
plain = lambda value: bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)
print(json.dumps({"key": settings.SECRET_KEY, **tables}, default=plain))
"""


def everything(site):
    return json.loads(site.python(EVERYTHING))


@pytest.fixture(scope="module")
def played(new_site):
    """The demo and some more play, with its backup."""
    site = new_site()
    with site.serve("--demo") as server:
        table = Table(server)
        ada = table.add(sheet("Ada"))
        table.check(ada, key="kept")
        headers = {**table.gm.headers, "Content-Type": "image/png"}
        path = f"/api/v1/characters/{ada['id']}/portrait/"
        assert server.request("PUT", path, body=picture(), headers=headers).status < 300
    site.backup = site.folder.parent / "played.zip"
    site.run("backup", site.backup)
    site.rows = everything(site)
    assert len(site.rows["characters.Character"]) >= 4
    return site


def test_a_restore_into_an_empty_folder_is_equal_in_everything(played, tmp_path):
    site = Site(tmp_path / "empty")
    site.run("restore", played.backup)
    assert everything(site) == played.rows
    with site.serve("--demo") as server:
        assert len(Api(server, played.tokens[0]).every("campaigns/")) == 1
        assert "A server is using this data" in site.refusal("restore", played.backup)
    names = site.sql("SELECT name FROM campaigns_campaign")
    assert len(names) == len(played.rows["campaigns.Campaign"]), "The demo is added only once."


def test_a_server_moves_to_postgres_and_its_backup_comes_back(played, postgres, tmp_path):
    folder = shutil.copytree(played.folder, tmp_path / "moved")
    moved = Site(folder, DATABASE_URL=postgres.new_database())
    moved.run("move-to-postgres")
    assert everything(moved) == played.rows
    assert "has accounts already" in moved.refusal("move-to-postgres")
    moved.run("backup", tmp_path / "postgres.zip")
    back = Site(tmp_path / "back")
    back.run("restore", tmp_path / "postgres.zip")
    assert everything(back) == played.rows


def test_a_restore_replaces_a_postgres_that_no_machine_is_serving(played, new_site, tmp_path):
    url = new_site("postgres").environment["DATABASE_URL"]
    site, elsewhere = (Site(tmp_path / name, DATABASE_URL=url) for name in ("here", "elsewhere"))
    site.run("restore", played.backup)
    assert everything(site) == played.rows
    assert len(list(site.folder.glob("backups/*-before-restore.zip"))) == 1
    elsewhere.tokens = played.tokens
    with elsewhere.serve() as server:
        assert "HEARTBREAKER_SECRET_KEY" in server.output, "It has made a key of its own."
        assert Table(server).add(sheet("New"))["id"] > played.rows["characters.Character"][-1]["id"]
        assert "A server is using this data" in site.refusal("restore", played.backup)


def test_a_restore_keeps_what_it_replaces(played, new_site, tmp_path):
    site = new_site()
    site.sql("UPDATE accounts_user SET name = 'Replaced'")
    said = site.run("restore", played.backup)
    [kept] = site.folder.glob("backups/*-before-restore.zip")
    assert str(kept) in said
    ZipFile(kept).extractall(tmp_path)
    assert Site(tmp_path).sql("SELECT DISTINCT name FROM accounts_user") == [("Replaced",)]


def test_a_restore_mends_a_server_whose_database_is_ruined(played, new_site):
    site = new_site()
    (site.folder / "heartbreaker.sqlite3").write_bytes(b"ruined" * 1000)
    site.run("restore", played.backup)
    [kept] = site.folder.glob("backups/*-before-restore/heartbreaker.sqlite3")
    assert kept.read_bytes() == b"ruined" * 1000
    assert site.sql("SELECT 1 FROM characters_character WHERE name = 'Ada'")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_amid_play_is_of_one_moment(new_site, database, tmp_path):
    done = threading.Event()

    def play(table):
        while not done.wait(0.02):
            assert table.check(table.add(sheet("Ada"))).status == 200
            table = Table(table.server)

    with new_site(database).serve() as server, ThreadPoolExecutor() as threads:
        playing = threads.submit(play, Table(server))
        try:
            server.site.run("backup", tmp_path / "amid.zip")
        finally:
            done.set()
        playing.result()
    ZipFile(tmp_path / "amid.zip").extractall(tmp_path)
    [(boxes,)] = Site(tmp_path).sql("SELECT sum(checked) FROM characters_trait")
    assert (
        len(Site(tmp_path).sql("SELECT 1 FROM campaigns_event WHERE kind = 'box.checked'")) == boxes
    )


def rezipped(backup, folder="", **changes):
    with ZipFile(backup) as source, ZipFile(saved := io.BytesIO(), "w") as target:
        for name in source.namelist():
            if content := changes.get(name.partition(".")[0], bytes)(source.read(name)):
                target.writestr(folder + name, content)
    return saved.getvalue()


SPOILED = {
    "empty": (lambda backup: b"", "damaged"),
    "truncated": (lambda backup: backup.read_bytes()[:-500], "damaged"),
    "an export": (lambda backup: b'{"format": "heartbreaker"}', "not a Heartbreaker backup"),
    "another zip": (lambda backup: rezipped(backup, manifest=lambda _: b"[]"), "not a Heart"),
    "no database": (lambda backup: rezipped(backup, heartbreaker=lambda _: b""), "not a whole"),
    "half a database": (
        lambda backup: rezipped(backup, heartbreaker=lambda whole: whole[: len(whole) // 2]),
        "damaged",
    ),
    "no version": (
        lambda backup: rezipped(backup, manifest=lambda text: text.replace(b": 1,", b': "",')),
        "version is not a number",
    ),
    "newer": (
        lambda backup: rezipped(backup, manifest=lambda text: text.replace(b": 1,", b": 2,")),
        "newer Heartbreaker",
    ),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_spoiled_backup_is_refused_with_the_cause(played, how, tmp_path):
    spoil, cause = SPOILED[how]
    (tmp_path / "spoiled.zip").write_bytes(spoil(played.backup))
    with pytest.raises(ServerError, match=cause):
        archive.read(tmp_path / "spoiled.zip", database=tmp_path / "database")


def test_a_backup_that_was_unzipped_and_zipped_again_reads(played, tmp_path):
    (tmp_path / "again.zip").write_bytes(rezipped(played.backup, folder="played/"))
    key = archive.read(tmp_path / "again.zip", database=tmp_path / "database")
    assert key == played.rows["key"]


def test_a_refused_restore_changes_nothing(played, new_site, tmp_path):
    site = new_site()
    (tmp_path / "cut.zip").write_bytes(played.backup.read_bytes()[:5000])
    before = (site.folder / "heartbreaker.sqlite3").read_bytes()
    assert "damaged" in site.refusal("restore", tmp_path / "cut.zip")
    assert (site.folder / "heartbreaker.sqlite3").read_bytes() == before
