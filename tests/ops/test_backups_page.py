import io
import os
import shutil
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone

from heartbreaker.backup import save, storage
from tests.checks import race
from tests.clients import Api, Pages
from tests.factories import UserFactory


@pytest.fixture(autouse=True)
def empty_shelf(transactional_db):
    yield
    shutil.rmtree(storage.folder())


@pytest.fixture
def admin():
    return UserFactory(is_owner=True)


def names_in(response):
    return ZipFile(io.BytesIO(response.getvalue())).namelist()


def test_the_owner_makes_a_backup_and_downloads_it(admin):
    pages = Pages(admin)
    assert "No backups yet" in pages.read("backups")
    assert pages.act("back_up_now").status_code == 204
    [backup] = storage.backups()
    address = reverse("download_backup", args=[backup.name])
    assert address in pages.read("backups")
    assert names_in(pages.get(address)) == ["manifest.json", "secret-key", "heartbreaker.sqlite3"]


def test_the_api_does_the_same(admin):
    api = Api(admin)
    made = api.post("server/backups/")
    address = f"server/backups/{made['name']}/"
    assert api.get("server/backups/")["results"] == [made] == [api.get(address)]
    assert len(api.send("GET", f"{address}download/").getvalue()) == made["size"]
    assert Api(admin, read_only=True).send("GET", f"{address}download/").status_code == 403
    assert api.send("GET", "server/backups/.lock/download/").status_code == 404


def test_nobody_else_sees_makes_or_downloads_one(gm):
    name = storage.add(storage.Reason.DAILY).name
    api, pages = Api(gm), Pages(gm)
    replies = [
        api.send("GET", "server/backups/"),
        api.send("POST", "server/backups/"),
        api.send("GET", f"server/backups/{name}/download/"),
        pages.get(reverse("backups")),
        pages.get(reverse("download_backup", args=[name])),
        pages.act("back_up_now"),
    ]
    assert [reply.status_code for reply in replies] == [403] * 6
    assert len(storage.backups()) == 1


def test_workers_make_one_daily_backup_between_them():
    race(4, lambda _: storage.add_daily())
    assert len(storage.backups()) == 1


def test_a_new_day_has_a_new_backup_and_the_oldest_goes():
    by_hand = storage.add(storage.Reason.BEFORE_RESTORE)
    for days in range(1, 15):
        made = timezone.now() - timedelta(days=days)
        (storage.folder() / f"heartbreaker-{made:{storage.STAMP}}-daily.zip").touch()
    before = storage.backups(storage.Reason.DAILY)
    today = storage.add_daily()
    assert storage.backups() == [today, by_hand, *before[:13]]


def test_what_a_crashed_backup_left_is_swept_up():
    file, folder, fresh = (storage.folder() / f".partial-{name}" for name in "abc")
    file.touch(), folder.mkdir(), fresh.touch()
    os.utime(file, (0, 0)), os.utime(folder, (0, 0))
    storage.add_daily()
    assert list(storage.folder().glob(".partial-*")) == [fresh]


def test_with_the_disk_full_a_backup_is_made_wholly_on_the_other(tmp_path, monkeypatch):
    full, copy, copies = shutil.disk_usage(tmp_path)._replace(free=0), save.copy_sqlite, []
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    monkeypatch.setattr(save, "copy_sqlite", lambda old, new: copies.append(new) or copy(old, new))
    save.save(tmp_path / "saved.zip")
    assert copies[0].is_relative_to(tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / "saved.zip"]
