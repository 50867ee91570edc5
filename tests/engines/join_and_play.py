"""A guest joins and plays a conflict in Firefox and in WebKit. Only `make test-engines` runs it."""

import pytest
from django.urls import reverse

from campaigns.models.campaign import Invitation
from campaigns.stories.commands.casts import join_story
from tests.browser.stage import LiveServer
from tests.engines.drivers import firefox, webkit
from tests.servers import eventually


@pytest.fixture
def server(transactional_db):
    server = LiveServer()
    server.start()
    yield server
    server.stop()


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_guest_joins_and_plays_a_conflict(engine, server, gm, story, play, dice):
    link = Invitation.objects.create(campaign=gm.campaign, kind="join")
    with engine() as browser:
        browser.go(server.url + reverse("join", args=[link.code]))
        browser.type("[name=name]", "Rune")
        browser.tap("button", "Join")
        browser.sees("Bring a character")
        browser.go(server.url + reverse("new_character", args=[gm.campaign_id]))
        browser.tap("button[aria-label^=Play]")
        hero = eventually(gm.campaign.characters.filter(owner__name="Rune").first)
        eventually(lambda: browser.run("location.pathname") == reverse("sheet", args=[hero.pk]))
        browser.tap("nav a", "Table")
        browser.sees("is not in")
        eventually(lambda: browser.run("document.documentElement.dataset.connection") == "live")

        join_story(actor=gm, story=story, character=hero)
        play.open({hero: [5, 6]}, foe="the drowned pikemen")
        browser.sees("Stop: lose 2 Life")
        dice.append(6)
        browser.tap("button.trait")
        browser.sees("Stop: lose 1 Life")
        browser.type("[name=why]", "I hold the line")
        browser.tap("button", "Tell")
        eventually(lambda: play.side(hero).dice[0].why == "I hold the line")
        browser.tap(".cast-on a")
        browser.tap("dialog button", "White stone")
        browser.tap("button", "Stop and win")
        browser.sees("Stopped, and winning")
        play.resolve()
        browser.sees("Won")
