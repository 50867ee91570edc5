"""Try again after the server's process has died and come back."""

from playwright.sync_api import expect

from tests.browser.checks import press, settle, wait_until_live
from tests.browser.launching import chromium
from tests.browser.test_lost_answers import lose
from tests.ops.table import Table, sheet


def test_undo_again_after_a_restart_undoes_nothing_else(new_site):
    with new_site().serve() as server, chromium() as browser:
        table = Table(server)
        ann, bo = (table.add(sheet(name)) for name in ("Ann", "Bo"))
        for _ in range(2):
            table.check(ann)
        page, (name, value) = browser.new_page(), table.cookie()
        page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        page.goto(f"{server.url}/{table.path}table/")
        wait_until_live(page)
        lose(page, "**/undo/")
        page.locator("#undo").get_by_role("button").click()
        expect(page.get_by_text("did not arrive")).to_be_visible(timeout=20_000)

        server.kill()
        server.start()
        table.check(bo)
        expect(page.locator("#undo")).to_contain_text("Bo checked", timeout=20_000)
        press(page, "Try again")
        expect(page.get_by_text("did not arrive")).to_have_count(0, timeout=20_000)
        settle(page)
        assert (table.checked(ann), table.checked(bo)) == (1, 1)
        expect(page.locator(".refusal")).to_have_count(0)
