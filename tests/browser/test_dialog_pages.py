"""A dialog that is opened without its script is a page, which leads back where it would close."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.feed.commands import post_message, remove_message
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.scenes import add_scene
from tests.browser.checks import (
    Delayed,
    check_screen,
    press,
    reload_without_scripts,
    until,
    wait_until_live,
)

# However slow the machine, the page was drawn a moment ago.
JUST_DRAWN = """const entries = performance.getEntriesByType.bind(performance);
performance.getEntriesByType = (type) =>
  type === "paint" ? [{ startTime: performance.now() }] : entries(type);"""


def open_early(page, name):
    reload_without_scripts(page)
    page.get_by_role("link", name=name).first.press("Enter")
    expect(page.get_by_role("link", name="Close")).to_be_visible()
    wait_until_live(page)


def test_not_yet_leads_back_to_the_table(visit, owner, campaign, play, storman):
    play.face(storman, 6, 6, 6, 6)
    page = visit(owner, "table", campaign.pk)
    open_early(page, "Check the last Life box")
    check_screen(page)
    page.get_by_role("button", name="Not yet").press("Enter")
    page.wait_for_url("**" + reverse("table", args=[campaign.pk]))


def test_an_act_leads_back_to_the_page_that_it_was_opened_from(visit, gm, story):
    scene = add_scene(actor=gm, story=story, title="Ford")
    workbench = reverse("story", args=[story.pk]) + f"?scene={scene.pk}"
    page = visit(gm, workbench)
    open_early(page, "Edit")
    page.get_by_label("Title").fill("Bridge")
    post_message(actor=gm, text="Ready?")
    page.get_by_role("button", name="Save the scene").press("Enter")
    page.wait_for_url(lambda url: url.endswith(workbench))
    expect(page.get_by_role("heading", name="Bridge")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_one_with_no_referrer_leads_to_the_table_and_not_to_what_has_gone(
    visit, owner, campaign, scripts
):
    message = post_message(actor=owner, text="Helo")
    page = visit(owner, "mend_message", message.pk, java_script_enabled=scripts)
    press(page, "Remove it for good")
    page.wait_for_url("**" + reverse("table", args=[campaign.pk]))
    expect(page.get_by_text("Helo")).to_have_count(0)


def test_it_stays_for_the_refusal_of_an_act_that_followed_its_save(visit, gm, story):
    encounter = story.encounters.first()
    page = visit(gm, "encounter_prep", encounter.pk)
    wait_until_live(page)
    page.locator("#prep [name=notes]").fill("The bell is cracked.")
    prepare_encounter(actor=gm, encounter=encounter, notes="Tom did it.")
    page.get_by_role("button", name="Reveal this prep").press("Enter")
    expect(page.locator(".refusal, .toast", has_text="That was not done")).to_be_visible()
    expect(page.get_by_text("both edits were joined")).to_be_visible()
    page.wait_for_timeout(600)  # Or it would be a tap at what has just changed.
    page.get_by_role("button", name="Reveal this prep").press("Enter")
    page.wait_for_url("**/table/*")
    encounter.refresh_from_db()
    assert encounter.revealed


def test_it_takes_no_more_taps_once_it_is_leading_back(visit, gm, story):
    page = visit(gm, "encounter_prep", story.encounters.first().pk)
    page.route("**/table/*", lambda route: route.fulfill(status=204))  # As if it were stopped.
    page.locator("#prep [name=notes]").fill("One.")
    page.get_by_role("button", name="Save the prep").press("Enter")
    expect(page.locator("#prep")).to_be_hidden()
    expect(page.get_by_role("link", name="Close")).to_be_visible()


def test_it_leads_back_once_its_subject_has_gone(visit, gm, story):
    page = visit(gm, "scene_prep", add_scene(actor=gm, story=story, title="Ford").pk)
    page.get_by_text("Remove this scene").click()
    page.get_by_role("button", name="Remove it").press("Enter")
    page.wait_for_url("**/table/*")


def test_a_refusal_is_told_on_the_page_that_takes_its_place(visit, gm, play, conflict, storman):
    play.stand(storman)
    page = visit(gm, "table", gm.campaign_id)
    open_early(page, "Spare")
    spare = Delayed(page, "**/resolve/")
    page.get_by_role("button", name="Spare and resolve").press("Enter")
    until(page, lambda: spare.held)
    play.resolve(storman)
    spare.let_go()
    page.wait_for_url("**/table/")
    expect(page.get_by_text("refused as you left")).to_be_visible()


def test_a_tap_meant_for_a_page_that_left_unasked_does_nothing_on_the_next(visit, owner, conflict):
    message = post_message(actor=owner, text="Helo")
    page = visit(owner, "mend_message", message.pk)
    wait_until_live(page)
    page.add_init_script(JUST_DRAWN)
    remove_message(actor=owner, message=message)
    page.wait_for_url("**/table/")
    wait_until_live(page)
    page.locator("button.trait:enabled").first.click()
    expect(page.get_by_text("just as you tapped")).to_be_visible()
    assert not owner.campaign.events.filter(text__contains="drew on").exists()
