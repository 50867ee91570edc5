import shutil
from zipfile import ZipFile

from heartbreaker.backup import storage
from tests.browser.checks import check_screen
from tests.factories import UserFactory


def test_the_owner_takes_a_backup_home(visit):
    page = visit(UserFactory(is_owner=True), "backups", phone=True)
    page.get_by_role("button", name="Back up now").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert ZipFile(download.value.path()).testzip() is None
    page.get_by_text("What is kept").click()
    check_screen(page)
    shutil.rmtree(storage.folder())
