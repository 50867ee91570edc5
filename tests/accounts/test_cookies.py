"""Another Django site on another port of this host has cookies of the usual names."""

import pytest
from django.conf import settings
from django.test import Client

from tests.clients import Pages

USUAL = {"sessionid", "csrftoken", "messages"}


def test_another_sites_cookies_and_ours_leave_each_other_alone(gm, owner):
    pages = Pages(gm)
    pages.cookies.load(dict.fromkeys(USUAL, "x" * 32))
    replies = [pages.get("/"), pages.act("remove_member", owner.pk), pages.get("/")]
    assert "Olive is removed" in replies[-1].text
    assert not USUAL & {name for reply in replies for name in reply.cookies}


@pytest.mark.parametrize("ours", [True, False])
def test_a_browser_from_1_0_0_stays_signed_in_and_gets_the_new_cookie(gm, ours):
    name, browser = settings.SESSION_COOKIE_NAME, Client(enforce_csrf_checks=True)
    key = Pages(gm).cookies[name].value if ours else "x" * 32
    browser.cookies.load({"sessionid": key, "csrftoken": "t" * 32})
    form = {"name": "Renamed", "csrfmiddlewaretoken": "t" * 32}
    assert browser.post("/account/name/", form).status_code == 303
    gm.user.refresh_from_db()
    assert (gm.user.name == "Renamed", name in browser.cookies) == (ours, ours)
    browser.cookies["sessionid"] = "y" * 32
    assert (browser.get("/account/").status_code == 200) == ours
