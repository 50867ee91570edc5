"""An act takes account of what was begun in the forms beside it."""

from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.models.journal import Secrecy
from campaigns.stories.commands.drafts import draft_story
from tests.browser.checks import press, settle, slow_answer, stop_the_clock
from tests.pictures import picture

PICTURE = {"name": "mask.png", "mimeType": "image/png", "buffer": picture()}


def test_an_entry_is_not_revealed_past_an_unsaved_edit(visit, gm):
    entry = write_entry(actor=gm, name="Tom", secrecy=Secrecy.GM, text="A ferryman. The killer.")
    page = visit(gm, "entry", entry.pk)
    stop_the_clock(page)  # However soon the mouse comes back to a button, that is a new aim.
    page.locator(".rewording > summary").click()
    page.locator(".rewording textarea").fill("A ferryman.")
    page.locator("#edit-entry > summary").click()
    page.locator("#edit-entry").get_by_label("Everyone").check()
    for button in ("Save the changes", "Reveal it, and show the table"):
        press(page, button)
        settle(page)
        entry.refresh_from_db()
        assert entry.secrecy == Secrecy.GM
        expect(page.locator(".rewording textarea")).to_be_focused()
    expect(page.locator("#toasts")).to_contain_text("Save or close your edit first")

    press(page, "Save")
    settle(page)
    press(page, "Save the changes")
    press(page, "Show the table")
    expect(page.locator("#toasts")).to_contain_text("It is on show")
    expect(page.locator("#passages")).not_to_contain_text("killer")


def test_an_entry_is_not_revealed_before_its_new_portrait_is_in(visit, gm):
    entry = write_entry(actor=gm, name="Tom", secrecy=Secrecy.GM)
    page = visit(gm, "entry", entry.pk)
    page.locator("#portrait-form > summary").click()
    page.locator("[type=file]").set_input_files(PICTURE)
    page.locator("#edit-entry > summary").click()
    page.locator("#edit-entry").get_by_label("Everyone").check()
    press(page, "Save the changes")
    expect(page.locator("[type=file]")).to_be_focused()

    page.locator("#edit-entry > summary").click()
    with slow_answer(page, "**/portrait/set/", lambda: press(page, "Use this picture")):
        press(page, "Reveal it, and show the table")
        expect(page.locator("[type=file]")).to_be_focused()
    settle(page)
    press(page, "Reveal it, and show the table")
    expect(page.locator("#toasts")).to_contain_text("It is on show")


def test_nothing_is_added_to_an_entry_past_its_unsaved_hiding(visit, gm):
    entry = write_entry(actor=gm, name="Tom", text="A ferryman.")
    page = visit(gm, "entry", entry.pk)
    for part in ("#edit-entry", ".rewording", "#new-passage", "#portrait-form"):
        page.locator(f"{part} > summary").click()
    page.locator("#edit-entry").get_by_label("GM only").check()
    page.locator(".rewording textarea").fill("The killer.")
    page.locator("#new-passage textarea").fill("He did it for gold.")
    page.locator("[type=file]").set_input_files(PICTURE)
    for button in ("Save", "Add it", "Use this picture"):
        press(page, button)
        expect(page.locator("#edit-entry :focus")).to_have_count(1)

    for button in ("Save the changes", "Save", "Add it"):
        press(page, button)
        settle(page)
    entry.refresh_from_db()
    assert entry.secrecy == Secrecy.GM
    assert [each.text for each in entry.passages.all()] == ["The killer.", "He did it for gold."]


def test_a_scene_is_not_revealed_past_a_plot_that_failed_to_save(visit, gm, draft):
    draft_story(actor=gm, story=draft)
    page = visit(gm, "story", draft.pk)
    page.locator("#plot [name=villain]").fill("the Mask")
    page.locator("#plot [name=servants]").fill("rats " * 60)
    for button in ("Save the plot", "Reveal"):
        press(page, button)
        settle(page)
    assert not draft.scenes.filter(revealed=True)
    expect(page.locator("#toasts")).to_contain_text("once your text is saved")


def test_a_dialog_stays_for_what_is_chosen_in_its_other_form(visit, gm, draft):
    draft_story(actor=gm, story=draft)
    page = visit(gm, "story", draft.pk)
    dialog = page.get_by_role("dialog")
    page.get_by_role("link", name="Edit the prep").first.click()
    [chosen] = dialog.get_by_label("Move to").select_option(index=1)
    dialog.get_by_label("Title").fill("Moved along")
    press(dialog, "Save the prep")
    settle(page)
    press(dialog, "Move")
    expect(dialog).to_have_count(0)
    assert draft.encounters.get(title="Moved along").scene_id == int(chosen)

    write_entry(actor=gm, name="The abbey")
    page = visit(gm, "table", gm.campaign_id)
    page.get_by_role("link", name="Show the table").click()
    page.locator("dialog [type=file]").set_input_files(PICTURE)
    press(page, "Show the entry")
    expect(page.locator("#handouts")).to_contain_text("The abbey")
    expect(page.locator("dialog [type=file]")).not_to_have_value("")
