"""A dialog that is opened without its script is a page, which leads back where it would close."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.feed.commands import post_message
from campaigns.stories.commands.scenes import add_scene
from tests.browser.checks import check_screen, press, reload_without_scripts, wait_until_live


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
