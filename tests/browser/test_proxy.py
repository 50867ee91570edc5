"""Behind a real nginx that ends TLS, and tells browsers to send no referrer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import wait_until_live
from tests.browser.stage import Visitors
from tests.nginx import nginx
from tests.postgres import free_port
from tests.servers import Site

NO_REFERRER = "add_header Referrer-Policy no-referrer always;"
PASSWORD = "eleven lanterns of ash"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    site = Site(folder / "data", HEARTBREAKER_URL=f"https://localhost:{port}")
    with (
        site.serve(port=free_port()) as server,
        nginx(folder, port=port, upstream=server.port, also=NO_REFERRER),
    ):
        yield server


@pytest.fixture
def visit(browser, proxied):
    visitors = Visitors(browser, proxied)
    yield lambda url, **options: visitors(None, url, ignore_https_errors=True, **options)
    visitors.close()
    assert visitors.errors == []


def enter_account(page, button):
    page.get_by_label("Username", exact=True).fill("gwen")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_label("Username", exact=True)).to_have_count(0)


def test_sign_in_forms_invitations_and_sockets_work(proxied, visit):
    public = proxied.site.environment["HEARTBREAKER_URL"]
    gm = visit(re.search(rf"{public}/\S+", proxied.output)[0])
    enter_account(gm, "Become the owner")
    assert "no-referrer" in gm.goto(public).headers["referrer-policy"]
    gm.get_by_label("Campaign name").fill("Behind the Wall")
    gm.get_by_role("button", name="Start the campaign").click()
    invitation = gm.get_by_label("Invitation link").input_value()
    assert invitation.startswith(f"{public}/")
    wait_until_live(gm)

    # With no script the browser posts the form itself, and then obeys the referrer policy.
    guest = visit(invitation, java_script_enabled=False)
    guest.get_by_label("Your name").fill("Olive")
    guest.get_by_role("button", name="Join").click()
    expect(gm.locator("main")).to_contain_text("Olive")

    again = visit(f"{public}/sign-in/", java_script_enabled=False)
    enter_account(again, "Sign in")
    expect(again.locator("main")).to_contain_text("Behind the Wall")
    assert {cookie["secure"] for cookie in again.context.cookies()} == {True}


def test_plain_http_is_sent_to_the_public_address(proxied):
    public = proxied.site.environment["HEARTBREAKER_URL"]
    assert proxied.request("GET", "/rules/").headers["Location"] == f"{public}/rules/"


def test_the_deployment_checks_find_nothing(proxied, settings):
    said = proxied.site.run("manage", "check", "--deploy", "--fail-level", "DEBUG")
    assert "no issues" in said
    assert [name for name in settings.SILENCED_SYSTEM_CHECKS if name.startswith("security")] == []
