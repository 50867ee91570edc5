"""A conflict opens, and is shown, for those whom the GM meant."""

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.feed.commands import post_message
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.scenes import add_scene, plan_stones
from tests.browser.checks import wait_until_live
from tests.browser.table_page import TablePage


def test_someone_who_is_ticked_again_faces_their_planned_stones(visit, gm, story, ysolde):
    plan_stones(actor=gm, scene=add_scene(actor=gm, story=story), stones={ysolde.pk: 3})
    table = TablePage(visit, gm)
    table.tap("Left to play")
    table.tap("Play…", table.dialog)
    row = table.dialog.locator(".opposed", has_text=ysolde.name)
    row.get_by_role("checkbox").uncheck()
    row.get_by_role("checkbox").check()
    expect(row.get_by_role("spinbutton")).to_have_value("3")


def test_each_of_a_players_docks_says_whose_it_is(visit, gm, other, play, ysolde, bjorn):
    join_story(actor=gm, story=play.story, character=bjorn)
    play.open({ysolde: [5], bjorn: [4]})
    page = TablePage(visit, other).page
    expect(page.locator(".dock .eyebrow")).to_have_text([ysolde.name, bjorn.name])


def test_a_scene_is_played_from_its_own_page_out_of_order(visit, gm, story, ysolde):
    first, second = (add_scene(actor=gm, story=story, title=name) for name in ("Ford", "Door"))
    plan_stones(actor=gm, scene=second, stones={ysolde.pk: 3})
    page = visit(gm, reverse("story", args=[story.pk]) + f"?scene={second.pk}")
    page.get_by_role("link", name="Play at the table").click()
    page.wait_for_url("**/table/*")
    wait_until_live(page)
    post_message(actor=gm, text="Ready?")
    expect(page.get_by_text("Ready?").first).to_be_visible()
    page.get_by_role("button", name="Play this scene").press("Enter")
    expect(page.get_by_role("button", name="Next: Ford")).to_be_visible()
    assert (story.conflicts.get().scene, first.conflicts.exists()) == (second, False)
