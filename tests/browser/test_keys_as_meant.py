"""A key goes to what had the focus, and a slow answer does not take that away."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.models.session import Holding, Session
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.scenes import add_scene
from campaigns.table.commands.sessions import take_seat
from tests.browser.checks import Delayed, press, settle, stop_the_clock, wait_until_live
from tests.browser.table_page import TablePage
from tests.clients import Pages


def write_through(answer, box):
    box.click()
    box.page.keyboard.type("The water")
    answer.let_go()
    settle(box.page)
    box.page.keyboard.type(" rises")
    assert box.input_value() == "The water rises"


def test_enter_on_a_hearer_ticks_them_and_sends_nothing(visit, gm, owner, conflict):
    page = TablePage(visit, gm).page
    page.get_by_label("What you say").fill("Piet is the killer.")
    for key in ("Shift+Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    settle(page)
    assert page.get_by_label("What you say").input_value() == "Piet is the killer."
    expect(page.locator("[data-hearers]")).to_have_text("Whisper to Olive")


def test_a_save_leaves_the_focus_in_the_next_passage(visit, gm):
    page = visit(gm, "entry", write_entry(actor=gm, name="Tam", text="A ferryman.").pk)
    page.locator(".rewording > summary").click()
    page.locator(".rewording textarea").fill("An old ferryman.")
    saving = Delayed(page, "**" + page.locator(".rewording > form").get_attribute("action"))
    press(page.locator(".rewording"), "Save")
    page.get_by_text("Add a passage").click()
    write_through(saving, page.get_by_label("New passage"))


def test_a_scene_that_opens_leaves_the_focus_in_the_feed(visit, gm, story):
    add_scene(actor=gm, story=story, encounters=[story.encounters.first().pk])
    page = TablePage(visit, gm).page
    playing = Delayed(page, "**" + page.locator("#play-scene").get_attribute("action"))
    page.locator("#play-scene button").click()
    write_through(playing, page.get_by_label("What you say"))


def test_a_refusal_leaves_the_focus_in_the_feed(visit, gm, play, conflict, storman):
    play.stand(storman)
    table = TablePage(visit, gm)
    table.page.locator("[name=narration]").fill("x" * 20_001)
    resolving = Delayed(table.page, "**/resolve/")
    table.button("Resolve all").click()
    write_through(resolving, table.page.get_by_label("What you say"))


@pytest.mark.parametrize("aim", ["Law die on the foe’s 2", "White stone"])
def test_the_focus_does_not_pass_to_another_cast(visit, owner, play, conflict, storman, aim):
    Holding.objects.update(count=1)
    table = TablePage(visit, owner)
    table.tap("Cast on yourself")
    table.button(aim).focus()
    play.cast(storman, "white", storman)
    play.cast(storman, "chaos", storman, replace=play.side(storman).opposition[0].id)
    expect(table.dialog.locator("[name=chaos]")).to_have_count(0)
    focused = table.dialog.locator("button:focus").all()
    assert [each.get_attribute("aria-label") for each in focused] == ([aim] if "Law" in aim else [])


def test_an_update_finishes_when_the_box_with_the_caret_becomes_a_number(visit, gm, story):
    Pages(gm).act("set_options", gm.campaign_id, option="dice", dice="typed")
    table = TablePage(visit, gm)
    table.tap("Improvise")
    table.dialog.get_by_label("Faces rolled against Storman").fill("6 6 6")
    for dice, box in [("server", "Stones against"), ("typed", "Faces rolled against")]:
        Pages(gm).act("set_options", gm.campaign_id, option="dice", dice=dice)
        expect(table.dialog.get_by_label(f"{box} Storman")).to_be_visible()


def test_enter_that_comes_with_the_names_makes_a_new_line(visit, gm):
    write_entry(actor=gm, name="Old Tom")
    page = visit(gm, "new_entry", gm.campaign_id)
    text = page.locator("[data-mentions]")
    stop_the_clock(page)
    text.fill("- @Tom")
    expect(page.get_by_role("option", name="Old Tom")).to_be_visible()
    text.press_sequentially("\n- the miller")
    expect(text).to_have_value("- @Tom\n- the miller")


def test_enter_in_a_field_ends_no_session_that_has_just_changed(
    visit, gm, play, storman, ysolde, bjorn
):
    join_story(actor=gm, story=play.story, character=bjorn)
    for character in (storman, ysolde):
        play.face(character, 1)
    session = Session.objects.get()
    page = visit(gm, "session", session.pk, viewport={"width": 390, "height": 300})
    wait_until_live(page)
    waivers = page.get_by_role("spinbutton")
    seated = waivers.count()
    waivers.first.fill("1")
    expect(page.get_by_role("button", name="End the session")).not_to_be_in_viewport()
    stop_the_clock(page)
    take_seat(actor=bjorn.owner, session=session, character=bjorn.pk)
    expect(waivers).to_have_count(seated + 1)
    page.keyboard.press("Enter")
    expect(page.get_by_text("That changed just as you tapped")).to_be_visible()
    assert Session.objects.get().ended_at is None
