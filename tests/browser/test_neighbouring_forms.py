"""An act takes account of what was begun in the forms beside it."""

from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.models.journal import Secrecy
from campaigns.stories.commands.drafts import draft_story
from tests.browser.checks import press, settle


def test_an_entry_is_not_revealed_past_an_unsaved_edit(visit, gm):
    entry = write_entry(actor=gm, name="Tom", secrecy=Secrecy.GM, text="A ferryman. The killer.")
    page = visit(gm, "entry", entry.pk)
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


def test_the_feather_does_not_hand_the_focus_to_the_roll(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    roll = page.get_by_role("button", name="Roll the villain again")
    page.get_by_role("button", name="Add the villain to the journal").press("Enter")
    expect(page.get_by_role("link", name="The villain in the journal")).to_be_visible()
    expect(roll).not_to_be_focused()
    roll.press("Enter")
    expect(page.get_by_role("button", name="Add the villain to the journal")).to_be_visible()
    expect(roll).to_be_focused()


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
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": b"a map"}
    page.locator("dialog [type=file]").set_input_files(picture)
    press(page, "Show the entry")
    expect(page.locator("#handouts")).to_contain_text("The abbey")
    expect(page.locator("dialog [type=file]")).not_to_have_value("")
