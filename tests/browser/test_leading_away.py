"""A page can still be tapped while the one that an act leads to is on its way."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import Delayed, until, wait_until_live

SHEET = re.compile(r"/characters/\d+/$")


def test_an_act_with_two_forms_is_done_once_while_its_page_is_slow_to_come(visit, owner):
    page = visit(owner, "new_character", owner.campaign_id)
    card, asked = page.locator(".ready > li").first, []
    # No content leaves the browser where it is, as a page that has yet to come does.
    page.route(SHEET, lambda route: asked.append(route.fulfill(status=204)))
    card.get_by_role("button", name="See the sheet").press("Enter")
    page.get_by_role("button", name="Play this character").press("Enter")
    until(page, lambda: asked)
    page.keyboard.press("Escape")
    card.locator("button.primary").first.press("Enter")
    until(page, lambda: len(asked) == 2)
    assert owner.campaign.characters.count() == 1


def test_a_waiting_tap_for_what_was_just_done_is_not_called_undone(visit, owner):
    page = visit(owner, "new_character", owner.campaign_id)
    card = page.locator(".ready > li").first
    taking = Delayed(page, "**" + reverse("take_ready_made", args=[owner.campaign_id]))
    card.get_by_role("button", name="See the sheet").press("Enter")
    page.get_by_role("button", name="Play this character").press("Enter")
    page.keyboard.press("Escape")
    card.locator("button.primary").first.press("Enter")
    expect(card.locator(".tapped")).to_have_count(2)
    taking.let_go()
    page.wait_for_url(SHEET)
    wait_until_live(page)
    assert (owner.campaign.characters.count(), page.locator(".toast").count()) == (1, 0)


def test_an_act_on_a_page_whose_successor_was_stopped_goes_on_to_it(visit, gm, draft):
    page, asked = visit(gm, "story", draft.pk), []
    page.locator("#plot [name=notes]").fill("Tom lies.")

    def stop_the_first(route):
        if asked or not route.request.is_navigation_request():
            return route.fallback()
        return asked.append(route.fulfill(status=204))

    page.route("**/*", stop_the_first)
    page.get_by_role("button", name="Draft the story").press("Enter")
    until(page, lambda: asked)
    page.locator("#plot [name=notes]").fill("Tom sings.")
    with page.expect_navigation():
        page.locator("#plot .plot-head button").first.press("Enter")
    expect(page.locator("#plot [name=notes]")).to_have_value("Tom sings.")
    expect(page.get_by_text(draft.scenes.last().title).first).to_be_visible()
