"""A tap acts exactly once, or says where it was made why it did not."""

from urllib.parse import urljoin

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.table.commands.pausing import lift_pause, pause
from tests.browser.checks import settle, wait_until_live
from tests.browser.table_page import TablePage

MAGIC = "Control Necromantic Magic"


@pytest.fixture
def olive(visit, owner, conflict):
    return TablePage(visit, owner)


def checked(character):
    return character.traits.get(name=MAGIC).checked


@pytest.mark.parametrize("pause", [0, 150], ids=["before the answer", "after the answer"])
def test_a_double_tap_acts_once(olive, storman, pause):
    olive.button(MAGIC).dblclick(delay=pause)
    expect(olive.dock.locator(".die")).to_have_count(4)
    settle(olive.page)
    assert checked(storman) == 1
    olive.tap(MAGIC)
    assert checked(storman) == 2


def test_a_tap_whose_answer_was_lost_can_be_sent_again_and_acts_once(olive, storman):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    olive.page.route("**/draw/", lose_the_answer, times=1)
    olive.page.route("**/arrived/*", lambda route: route.abort())
    olive.why.fill("The dead obey me")
    olive.tap(MAGIC)
    expect(olive.page.locator(".trait + .refusal")).to_contain_text("did not arrive")
    expect(olive.why).to_have_value("The dead obey me")
    olive.tap("Try again")
    expect(olive.why).to_have_value("")
    assert checked(storman) == 1


def test_a_refusal_marks_its_field_and_outlasts_an_update(olive, play, ysolde, storman):
    olive.why.fill("x" * 5000)
    olive.tap(MAGIC)
    expect(olive.why).to_have_attribute("aria-invalid", "true")
    play.draw(ysolde, "Rivers", 6)
    olive.sees("Rivers", olive.side(ysolde))
    expect(olive.page.locator(".trait + .refusal")).to_be_visible()
    expect(olive.why).to_have_value("x" * 5000)
    assert checked(storman) == 0


def test_enter_checks_no_box_from_the_justification_and_one_when_held(olive, storman):
    olive.why.fill("Because")
    olive.why.press("Enter")
    olive.button(MAGIC).focus()
    for _ in range(2):
        olive.page.keyboard.down("Enter")
        settle(olive.page)
    assert {trait.name: trait.checked for trait in storman.traits.exclude(checked=0)} == {MAGIC: 1}


def test_the_table_plays_without_scripts(visit, owner, campaign, conflict, storman):
    page = visit(owner, "table", campaign.pk, java_script_enabled=False)
    page.get_by_role("button", name=MAGIC).press("Enter")
    expect(page.locator("#feed")).to_contain_text(f"drew on {MAGIC}")
    assert checked(storman) == 1
    page.goto(urljoin(page.url, reverse("campaign_keeping", args=[campaign.pk])))
    expect(page.locator("#notices noscript p")).to_be_visible()
    page.get_by_role("button", name="Leave").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_refusal_for_the_pause_ends_with_the_pause(visit, gm, owner, storman):
    page = visit(owner, "sheet", storman.pk, phone=True)
    wait_until_live(page)
    page.route("**/check/", lambda route: (pause(actor=gm), route.continue_()), times=1)
    page.get_by_role("button", name=MAGIC).click()
    expect(page.locator(".refusal")).to_contain_text("The table is paused")
    lift_pause(actor=gm)
    expect(page.get_by_text("The table is paused")).to_have_count(0)
