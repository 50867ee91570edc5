"""What is typed and not yet saved comes back, until it is saved, discarded or signed out of."""

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.feed.commands import post_message
from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import edit_passage, remove_passage
from campaigns.models.journal import Entry
from campaigns.stories.commands.stories import start_story
from tests.browser.checks import Delayed, check_screen, press, settle, slow_answer, until

KEPT = "You had not sent this"


def stored(page):
    return page.evaluate("Object.entries(localStorage).join()")


def test_a_secret_passage_stays_secret_through_suggestions_and_a_reload(visit, gm, campaign):
    write_entry(actor=gm, name="Old Tom")
    page = visit(gm, "new_entry", campaign.pk)
    text = page.get_by_label("What do you know?")
    text.fill("The killer is ")
    text.press_sequentially("@Old Tom")
    expect(page.get_by_role("option", name="Old Tom")).to_be_visible()
    page.get_by_label("GM only").click(delay=150)
    expect(page.get_by_label("GM only")).to_be_checked()
    expect(page.get_by_role("listbox")).to_be_hidden()

    page.reload()
    expect(text).to_have_value("The killer is @Old Tom")
    press(page, "Discard it")
    expect(text).to_have_value("")
    assert "killer" not in stored(page)
    press(page, "Bring it back")
    expect(page.get_by_text(KEPT)).to_be_visible()
    press(page, "Save the entry")
    expect(page.locator(".field + .refusal")).to_have_text("The name cannot be empty.")
    check_screen(page)
    page.get_by_label("Name", exact=True).fill("The killer")
    press(page, "Save the entry")
    expect(page.get_by_role("heading", level=1)).to_have_text("The killer")
    assert Entry.objects.get(name="The killer").secrecy == "gm"
    assert "killer" not in stored(page)


def test_restored_text_still_clashes_and_is_forgotten_on_signing_out(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(owner, "entry", entry.pk)
    page.locator(".passage summary").first.click()
    page.get_by_label("Passage", exact=True).fill("He is short.")
    page.goto(reverse("account"))
    page.get_by_label("Current password").fill("swordfish")
    assert "swordfish" not in stored(page)
    edit_passage(actor=gm, passage=entry.passages.get(), text="He is thin.")
    page.go_back()
    expect(page.get_by_label("Passage", exact=True)).to_have_value("He is short.")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("He is thin.")
    settle(page)
    page.locator("#menu summary").click()
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    page.wait_for_load_state()
    assert "short" not in stored(page)


def test_text_that_someone_has_saved_as_it_was_kept_is_kept_no_more(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(owner, "entry", entry.pk)
    page.locator(".passage summary").first.click()
    page.get_by_label("Passage", exact=True).fill("He is short.")
    page.goto(reverse("account"))
    edit_passage(actor=gm, passage=entry.passages.get(), text="He is short.")
    page.go_back()
    until(page, lambda: "short" not in stored(page))


def test_words_whose_place_has_gone_are_handed_back(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(owner, "entry", entry.pk)
    page.locator(".passage summary").first.click()
    page.get_by_label("Passage", exact=True).fill("He is short.")
    page.goto(reverse("account"))
    remove_passage(actor=gm, passage=entry.passages.get())
    page.go_back()
    expect(page.get_by_label("What you had typed")).to_have_value("He is short.")
    press(page, "Dismiss")
    assert "short" not in stored(page)


def test_the_builder_the_paste_box_and_a_frame_come_back(visit, owner, campaign, storman):
    page = visit(owner, "builder", campaign.pk, phone=True)
    page.get_by_label("Name", exact=True).fill("Wren")
    page.get_by_role("button", name="Add a trait to Knowledge").click()
    page.keyboard.type("Bees")
    knowledge = page.get_by_label("Knowledge trait")
    rows = knowledge.count()
    page.locator("[name=row_name]").first.fill("Ferrywoman")
    page.get_by_role("button", name="One more").first.click()
    boxes = page.get_by_role("spinbutton").first.input_value()
    page.reload()
    expect(knowledge).to_have_count(rows)
    expect(knowledge.last).to_have_value("Bees")
    expect(page.get_by_role("spinbutton").first).to_have_value(boxes)
    with slow_answer(page, "**/tally/", lambda: knowledge.last.fill("Bees and wasps")):
        press(page, "Discard it")  # The count comes back to rows that have gone.
        expect(knowledge).to_have_count(rows - 1)
    press(page, "Bring it back")
    press(page, "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text("Wren")

    page.goto(reverse("paste_sheet", args=[campaign.pk]))
    page.get_by_label("The sheet").fill("Ann\nKnowledge: Fire [ ]")
    press(page, "Preview")
    page.get_by_role("link", name="Read the rule").click()
    page.go_back()
    expect(page.get_by_label("The sheet")).to_have_value("Ann\nKnowledge: Fire [ ]")
    page.get_by_label("The sheet").fill("Ann\nKnowledge: Fire [ ]\nLife [ ]")
    press(page, "Preview")
    press(page, "Add to the party")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann")
    assert "unsent" not in stored(page)

    page.goto(reverse("new_story", args=[campaign.pk]))
    page.locator("[name=title]").fill("Bells")
    page.locator("[name=premise]").fill("The bells ring by themselves.")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.locator("main form .primary").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert "The bells ring" in stored(page)


def test_a_form_that_was_restored_still_follows_the_page(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    plot = page.locator("#plot")
    plot.locator("[name=notes]").fill("He lies.")
    page.reload()
    expect(plot.locator("[name=notes]")).to_have_value("He lies.")
    villain = plot.locator("[name=villain]")
    before = villain.input_value()
    plot.get_by_label("Roll the villain again").click()
    expect(villain).not_to_have_value(before)
    expect(plot.locator("[name=notes]")).to_have_value("He lies.")


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("builder", "name"),
        ("paste_sheet", "sheet"),
        ("edit_sheet", "notes"),
        ("new_story", "premise"),
        ("new_entry", "text"),
    ],
)
def test_a_form_outlasts_a_reload_and_a_visit_elsewhere(visit, owner, storman, route, field):
    page = visit(owner, route, storman.pk if route == "edit_sheet" else owner.campaign_id)
    typed = page.locator(f"main [name={field}]").first
    typed.fill("Not yet sent")
    page.reload()
    expect(typed).to_have_value("Not yet sent")
    page.goto(reverse("account"))
    page.go_back()
    expect(typed).to_have_value("Not yet sent")
    if route == "edit_sheet":  # Saving leads to another page, which hands back what came too late.
        slow = Delayed(page, "**/edit/save/")
        press(page, "Save")
        typed.fill("Not yet sent. Nor this.")
        slow.let_go()
        expect(page.get_by_label("What you had typed")).to_have_value("Not yet sent. Nor this.")


def test_an_edit_and_a_correction_outlast_the_start_of_a_first_story(visit, gm, storman, draft):
    page = visit(gm, "correct_sheet", storman.pk)
    page.locator("[name=rewards]").fill("3")
    page.goto(reverse("edit_sheet", args=[storman.pk]))
    page.locator("[name=notes]").fill("Owes forty crowns.")
    start_story(actor=gm, story=draft)
    page.reload()
    expect(page.locator("[name=notes]")).to_have_value("Owes forty crowns.")
    page.locator(".sheet-form .primary").click()
    page.wait_for_url(f"**{reverse('sheet', args=[storman.pk])}")
    expect(page.locator("main")).to_contain_text("Owes forty crowns.")
    page.goto(reverse("correct_sheet", args=[storman.pk]))
    expect(page.locator("[name=rewards]")).to_have_value("3")


def mending(page):
    page.get_by_label("Mend or remove this line").first.click()
    return page.get_by_role("dialog").get_by_role("textbox")


def shut(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog[data-loaded]")).to_have_count(0)


def test_a_closed_dialogs_words_outlast_an_earlier_save_and_another_tab(visit, gm):
    line = post_message(actor=gm, text="Hello.")
    page = visit(gm, "table", gm.campaign_id)
    mending(page).fill("Hello, all.")
    saving = Delayed(page, f"**{reverse('edit_message', args=[line.pk])}")
    page.get_by_role("dialog").locator(".primary").click()
    shut(page)
    expect(text := mending(page)).to_have_value("Hello, all.")
    text.fill("Bring rope.")
    saving.let_go()
    expect(page.locator("#feed-lines")).to_contain_text("Hello, all.")
    second = page.context.new_page()
    second.goto(page.url)
    mending(second).wait_for()
    shut(page)
    second.wait_for_function("() => Object.values(localStorage).join().includes('rope')")
    second.get_by_role("dialog").get_by_role("textbox").fill("Bring a lamp.")
    second.reload()
    expect(second.get_by_label("What you had typed")).to_have_value("Bring rope.")


def test_a_choice_or_a_change_of_mind_while_saving_stays(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    villain, terrain = (page.locator(f"#plot [name={name}]") for name in ("villain", "terrain"))
    first = villain.input_value()
    villain.fill("Mab")
    saving = Delayed(page, f"**{reverse('edit_plot', args=[draft.pk])}")
    villain.press("Enter")
    villain.fill(first)
    [chosen] = terrain.select_option(terrain.locator(":not(:checked)").last.get_attribute("value"))
    saving.let_go()
    expect(page.locator("#plot [name=was_villain]")).to_have_value("Mab")
    for _ in ("answered", "reloaded"):
        expect(terrain).to_have_value(chosen)
        expect(villain).to_have_value(first)
        page.reload()
