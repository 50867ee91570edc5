"""An edit is joined to another made meanwhile, and the tab that saved it is told so."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import edit_passage
from campaigns.stories.commands.plots import edit_plot
from characters.commands.retirement import retire_character, write_epitaph
from tests.browser.checks import settle, wait_until_live
from tests.browser.test_lost_answers import lose

JOINED = "both edits were joined"


@pytest.mark.parametrize(
    ("theirs", "way_on"),
    [("Tam is tall. He hums.", "Try again"), ("Tam is thin. He hums.", "Save with mine")],
)
def test_a_join_is_told_after_a_lost_answer_or_a_clash(visit, gm, owner, theirs, way_on):
    passage = write_entry(actor=gm, name="Tam", text="Tam is tall. He sings.").passages.get()
    page = visit(owner, "entry", passage.entry_id)
    wait_until_live(page)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.locator(".passage summary").first.click()
    page.get_by_label("Passage", exact=True).fill("Tam is short. He sings. He lies.")
    edit_passage(actor=gm, passage=passage, text=theirs)
    expect(page.locator(".passage .prose")).to_contain_text("He hums.")
    if way_on == "Try again":
        lose(page, reverse("edit_passage", args=[passage.pk]))
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(way_on)
    settle(page)
    page.get_by_role("button", name=way_on).press("Enter")
    expect(page.get_by_text(JOINED)).to_be_visible()
    expect(other_tab.locator(".passage .prose")).to_have_text("Tam is short. He hums. He lies.")
    expect(other_tab.get_by_text(JOINED)).to_have_count(0)


def test_a_join_is_told_on_the_page_that_its_save_leads_to(visit, gm, owner, storman):
    pages = [visit(member, "edit_sheet", storman.pk) for member in (gm, owner)]
    for page, notes in zip(pages, ("Owes 40 crowns.", "Wants revenge."), strict=True):
        page.locator("[name=notes]").fill(notes)
        page.get_by_role("button", name="Save").first.press("Enter")
        page.wait_for_url("**" + reverse("sheet", args=[storman.pk]))
    expect(pages[1].get_by_text(JOINED)).to_be_visible()
    expect(pages[0].get_by_text(JOINED)).to_have_count(0)


@pytest.mark.parametrize(
    ("theirs", "told"),
    [("Old Tom lies. Ann hides.", JOINED), ("Old Tom sings.", "refused as you left")],
)
def test_the_answer_to_a_plot_that_was_left_by_a_link_is_told(visit, gm, draft, theirs, told):
    edit_plot(actor=gm, story=draft, notes="Old Tom lies.")
    page = visit(gm, "story", draft.pk)
    page.locator("#plot [name=notes]").fill("Old Tom steals.")
    edit_plot(actor=gm, story=draft, notes=theirs)
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.get_by_role("link", name="Journal", exact=True).hover()
        page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**/journal/")
    expect(page.get_by_text(told)).to_be_visible()


def test_back_shows_the_saved_text_that_an_edit_would_start_from(visit, gm, owner, storman):
    retire_character(actor=owner, character=storman)
    page = visit(owner, "memorial", storman.pk)
    box = page.locator("[name=epitaph]")
    box.press_sequentially("Bold.")
    page.get_by_role("button", name="Carve it").press("Enter")
    settle(page)
    page.get_by_role("link", name="Journal", exact=True).press("Enter")
    page.wait_for_url("**/journal/")
    write_epitaph(actor=gm, character=storman, epitaph="Bold. He saved the mill.")
    page.go_back()
    wait_until_live(page)
    assert box.input_value() == "Bold. He saved the mill."
