"""A page can still be tapped while the one that an act leads to is on its way."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import Delayed, settle, until, wait_until_live

SHEET = re.compile(r"/characters/\d+/$")


def stop_pages(page, address):
    """No content leaves the browser where it is, as a page that has yet to come does."""
    asked = []

    def stop(route):
        if not route.request.is_navigation_request():
            return route.fallback()
        route.fulfill(status=204)
        return asked.append(route.request.url)

    page.route(address, stop)
    return asked


def test_an_act_with_two_forms_is_done_once_while_its_page_is_slow_to_come(visit, owner):
    page = visit(owner, "new_character", owner.campaign_id)
    card, asked = page.locator(".ready > li").first, stop_pages(page, SHEET)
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
    page = visit(gm, "story", draft.pk)
    asked = stop_pages(page, "**/*")
    page.get_by_role("button", name="Draft the story").press("Enter")
    until(page, lambda: asked)
    page.unroute_all()
    page.locator("#plot [name=notes]").fill("Tom sings.")
    with page.expect_navigation():
        page.locator("#plot .plot-head button").first.press("Enter")
    expect(page.locator("#plot [name=notes]")).to_have_value("Tom sings.")
    expect(page.get_by_text(draft.scenes.last().title).first).to_be_visible()


def test_tapping_again_asks_for_the_page_of_the_latest_act(visit, owner):
    page = visit(owner, "new_character", owner.campaign_id)
    asked = stop_pages(page, SHEET)
    for done, card in enumerate((0, 1, 1)):
        page.locator(".ready > li").nth(card).locator("button.primary").first.press("Enter")
        until(page, lambda done=done: len(asked) > done)
    assert asked[0] != asked[1] == asked[2]
    assert owner.campaign.characters.count() == 2


def test_a_further_act_of_a_form_that_has_acted_meanwhile_is_said_not_to_be_done(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    asked = stop_pages(page, "**/*")
    for done, name in enumerate(("Draft the story", "Roll the prize")):
        page.get_by_role("button", name=name).press("Enter")
        until(page, lambda done=done: len(asked) > done)
    page.unroute_all()
    page.get_by_role("button", name="Add the villain").press("Enter")
    expect(page.get_by_text("Your last tap was not done")).to_be_visible()
    assert not gm.campaign.entries.exists()


def test_a_second_copy_of_the_form_that_led_away_is_said_not_to_be_sent(visit, gm, story):
    page = visit(gm, "story", story.pk)
    asked = stop_pages(page, "**/*")
    for title in ("The mill", "The crypt"):
        if asked:
            page.keyboard.press("Escape")
            page.unroute_all()
        page.get_by_role("link", name="Add a scene").first.press("Enter")
        page.get_by_label("Title").fill(title)
        page.get_by_label("Title").press("Enter")
        until(page, lambda: asked)
    expect(page.get_by_text("Your last tap was not done")).to_be_visible()


def test_save_waits_for_the_answer_to_settling_its_clash(visit, gm, owner, storman):
    pages = [visit(member, "edit_sheet", storman.pk) for member in (gm, owner)]
    for page, name in zip(pages, ("Theirs", "Mine"), strict=True):
        page.locator("[name=name]").fill(name)
        (save := page.get_by_role("button", name="Save", exact=True)).press("Enter")
        settle(page)
    settling = Delayed(page, "**" + save.evaluate("save => save.form.getAttribute('action')"))
    page.get_by_role("button", name="Save with mine").press("Enter")
    expect(save).to_contain_class("tapped")
    save.press("Enter")
    settling.let_go()
    page.wait_for_url(SHEET)
    wait_until_live(page)
    expect(page.get_by_role("heading", name="Mine")).to_be_visible()
    assert page.locator(".toast").count() == 0


def test_the_same_button_with_other_ticks_is_said_not_to_be_done(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    asked = stop_pages(page, "**/*")
    page.get_by_role("link", name="Add a scene").first.press("Enter")
    page.get_by_label("Title").fill("The mill")
    page.get_by_label("Title").press("Enter")
    until(page, lambda: asked)
    page.keyboard.press("Escape")
    page.locator("#uncovered").evaluate("folded => folded.open = true")
    for done in (0, 1):
        if done:
            page.unroute_all()
        page.locator("#uncovered [type=checkbox]").nth(done).press("Space")
        page.get_by_role("button", name="Weave").press("Enter")
        until(page, lambda: len(asked) > 1)
    expect(page.get_by_text("Your last tap was not done")).to_be_visible()
