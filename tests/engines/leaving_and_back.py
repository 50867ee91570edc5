"""WebKit cuts requests short and keeps pages for Back. Only `make test-engines` runs this."""

import asyncio

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.templatetags.static import static
from django.urls import reverse

from campaigns.journal.commands.entries import edit_entry, write_entry
from tests.browser.stage import LiveServer
from tests.clients import Pages
from tests.engines.drivers import webkit
from tests.factories import StoryFactory
from tests.servers import eventually


class LosingServer(LiveServer):
    """A script's request for a path in `lost` goes no further, and is left waiting."""

    def application(self):
        application, self.lost = super().application(), set()

        async def serve(scope, receive, send):
            if scope["path"] not in self.lost or b"hx-request" not in dict(scope["headers"]):
                await application(scope, receive, send)
            else:
                while scope["path"] in self.lost:
                    await asyncio.sleep(0.05)

        return serve

    def stop(self):
        self.lost.clear()
        super().stop()


@pytest.fixture
def server(transactional_db):
    server = LosingServer()
    server.start()
    yield server
    server.stop()


def sign_in(browser, server, member):
    name = settings.SESSION_COOKIE_NAME
    browser.go(server.url + reverse("home"))
    cookie = {"name": name, "value": Pages(member).cookies[name].value, "path": "/"}
    browser.send("/cookie", cookie=cookie)


def test_back_from_a_correction_shows_what_was_saved(server, gm, ysolde):
    """WebKit keeps a page that it has left, even one that says not to store it."""
    rewards = "document.querySelector('[name=rewards]')"
    with webkit() as browser:
        sign_in(browser, server, gm)
        browser.go(server.url + reverse("correct_sheet", args=[ysolde.pk]))
        browser.run(f"{rewards}.value = ''")
        browser.type("[name=rewards]", "3")
        browser.tap(".foot-bar .primary")
        browser.sees("3 Reward points")
        browser.run("history.back()")
        eventually(lambda: browser.run(f"{rewards}?.defaultValue") == "3", 15)


def test_back_shows_what_was_typed_until_its_writer_signs_out(server, gm):
    form, home = reverse("new_entry", args=[gm.campaign_id]), server.url + reverse("home")
    typed = "['name', 'text'].map((name) => document.querySelector(`main [name=${name}]`).value)"
    with webkit() as browser:
        sign_in(browser, server, gm)
        browser.go(server.url + form)
        browser.type("main [name=name]", "Tom")
        browser.type("main [name=text]", "He lied.")
        browser.run("addEventListener('pageshow', () => setTimeout(() => (window.back = true)))")
        browser.go(home)
        browser.run("history.back()")
        eventually(lambda: browser.run("window.back"))
        assert browser.run(typed) == ["Tom", "He lied."]

        browser.go(home)
        pages = browser.run("history.length")  # Signing out may add one, or replace this.
        browser.run(f"document.querySelector('[action=\"{reverse('sign_out')}\"] button').click()")
        eventually(lambda: browser.run("document.querySelector('#toasts .signed-out') !== null"))
        browser.run(f"history.go({pages} - history.length - 1)")
        eventually(lambda: browser.run("location.search").endswith(form), 15)
        assert "lied" not in browser.run("Object.values(localStorage).join()")


def test_back_does_not_bring_again_what_a_later_page_has_saved(server, gm):
    form = server.url + reverse("new_entry", args=[gm.campaign_id])
    name = "document.querySelector('main [name=name]')?.value"
    with webkit() as browser:
        sign_in(browser, server, gm)
        browser.go(form)
        browser.type("main [name=name]", "Tom")
        pages = browser.run("history.length")
        browser.go(f"{form}?again")  # WebKit keeps only the last two pages.
        browser.sees("You had not sent this")
        browser.tap("main form .primary")
        eventually(lambda: browser.run("document.querySelector('h1')?.innerText") == "Tom", 15)
        browser.run(f"history.go({pages} - history.length)")
        eventually(lambda: browser.run(name) == "", 15)
        assert "Tom" not in browser.run("Object.values(localStorage).join()")


def test_back_takes_up_a_choice_that_a_later_page_has_changed(server, gm):
    form = server.url + reverse("new_entry", args=[gm.campaign_id])
    readers = "document.querySelector('main [name=secrecy]:checked')?.value"
    with webkit() as browser:
        sign_in(browser, server, gm)
        browser.go(form)
        browser.type("main [name=text]", "He lied.")
        pages = browser.run("history.length")
        browser.go(server.url + reverse("home"))
        browser.go(form)
        browser.sees("You had not sent this")
        browser.tap("main label", "GM only")
        browser.run(f"window.later = true, history.go({pages} - history.length)")
        eventually(lambda: browser.run(f"!window.later && {readers}") == "gm", 15)


def test_a_link_is_followed_whatever_it_cuts_short(server, owner, conflict):
    """WebKit fails every request as soon as a link is tapped, well before the page is left."""
    table, journal = (reverse(name, args=[owner.campaign_id]) for name in ("table", "journal"))
    server.lost |= {reverse(name, args=[conflict.pk]) for name in ("casting", "draw_on_trait")}
    press = "[...document.querySelectorAll('a, button')].find((one) => one.{}).click()".format
    draw, stop = "matches('.trait')", "textContent.includes('Stop:')"
    with webkit() as browser:
        sign_in(browser, server, owner)
        for taps, told in [
            (["matches('.cast-on a')"], ""),
            ([draw], "A tap on the last page may not have been done"),
            ([draw, stop], "Your last tap was not done"),
        ]:
            browser.go(server.url + table)
            for tap in [*taps, f"pathname === '{journal}'"]:
                browser.run(press(tap))
            eventually(lambda: browser.run("location.pathname") == journal, 15)
            eventually(lambda told=told: told in browser.run("document.body?.innerText ?? ''"), 15)


def test_back_shows_nothing_until_the_page_has_caught_up(server, gm, owner):
    entry = write_entry(actor=gm, name="Tom", text="He lied.")
    opacity = "getComputedStyle(document.querySelector('main')).opacity"
    with webkit() as browser:
        sign_in(browser, server, owner)
        browser.go(server.url + reverse("journal", args=[gm.campaign_id]))
        browser.sees("Tom")
        browser.run(f"addEventListener('pageshow', () => (window.atFirst = {opacity}))")
        browser.go(server.url + reverse("home"))
        edit_entry(actor=gm, entry=entry, secrecy="gm")
        browser.run("history.back()")
        assert eventually(lambda: browser.run("window.atFirst")) == "0"
        eventually(lambda: browser.run(opacity) == "1")
        assert "Tom" not in browser.run("document.body.innerText")


@pytest.mark.parametrize("then", ["view as player", "lose the session"])
def test_back_shows_no_unsent_text_until_the_server_has_answered(server, gm, then):
    hand_back = f"import('{static('js/typing.js')}').then((one) => one.handBack('He fled.'))"
    opacities = """[...document.querySelectorAll('main, .handed-back')]
      .map((each) => getComputedStyle(each).opacity).join()"""
    with webkit() as browser:
        sign_in(browser, server, gm)
        browser.go(server.url + reverse("new_entry", args=[gm.campaign_id]))
        browser.type("main [name=text]", "He lied.")
        browser.run(hand_back)
        browser.run(f"addEventListener('pageshow', () => (sessionStorage.atFirst = {opacities}))")
        pages = browser.run("history.length")
        browser.go(server.url + reverse("story", args=[StoryFactory(campaign=gm.campaign).pk]))
        if then == "view as player":
            browser.tap("button", "View as player")
            browser.sees("Back to the GM")
        else:
            Session.objects.all().delete()
        browser.run(f"history.go({pages} - history.length)")
        assert eventually(lambda: browser.run("sessionStorage.atFirst")) == "0,0"
        eventually(lambda: browser.run(opacities) == ("1" if then == "view as player" else "1,1"))
        typed = browser.run("document.querySelector('main [name=text]')?.value")
        assert bool(typed) == (then == "lose the session")
