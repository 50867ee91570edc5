from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import edit_passage
from tests.browser.checks import Delayed, check_screen, settle, wait_until_live
from tests.journal.memories import a_journal, an_evening, an_interlude
from tests.pictures import picture


def test_a_player_writes_an_entry_with_mentions_a_secret_and_a_portrait(visit, gm, owner, storman):
    write_entry(actor=gm, name="Stórisvil")
    page = visit(owner, "new_entry", owner.campaign_id, phone=True)
    page.get_by_label("Name", exact=True).fill("Hobble")
    text = page.get_by_label("What do you know?")
    text.press_sequentially("Of @stori")
    expect(page.get_by_role("option")).to_have_count(1)
    page.wait_for_timeout(400)  # Time to see it.
    text.press("Enter")
    text.press_sequentially("with @bo")
    expect(page.get_by_role("option", name="Storman")).to_be_visible()
    check_screen(page)
    page.get_by_role("option", name="Storman").click()
    expect(text).to_have_value("Of @Stórisvil with @Storman the Bold ")
    text.press("@")
    expect(page.get_by_role("listbox")).to_be_visible()
    text.press_sequentially(" \n")
    expect(text).to_have_value("Of @Stórisvil with @Storman the Bold @ \n")
    text.fill("Of @Stórisvil with @Storman the Bold ")
    # On a slow line, the list is still that of an earlier letter.
    text.press_sequentially("or @bo")
    expect(page.get_by_role("option", name="Storman")).to_be_visible()
    page.route("**/suggestions/*", lambda route: None)
    text.press_sequentially("ld, who fled.\n")
    expect(text).to_have_value("Of @Stórisvil with @Storman the Bold or @bold, who fled.\n")
    page.get_by_role("button", name="Save the entry").click()

    page.get_by_text("Add a passage").click()
    page.get_by_label("New passage").fill("I distrust him.")
    page.locator("#new-passage").get_by_label("Only me").check()
    slow = Delayed(page, "**/passages/")
    page.get_by_role("button", name="Add it").click()
    page.get_by_label("New passage").fill("I distrust him. A lot.")
    slow.let_go()
    expect(page.locator(".passage.secret")).to_contain_text("I distrust him.")
    expect(page.locator("#new-passage").get_by_label("Only me")).to_be_checked()
    page.get_by_text("Add a portrait").click()
    file = {"name": "hobble.png", "mimeType": "image/png", "buffer": picture()}
    page.get_by_label("Picture").set_input_files(file)
    page.get_by_role("button", name="Use this picture").click()
    expect(page.get_by_alt_text("Portrait of Hobble")).to_have_js_property("naturalWidth", 40)
    check_screen(page)
    page.get_by_role("link", name="Stórisvil").click()
    expect(page.locator("#backlinks")).to_contain_text("Hobble")


def test_a_clash_keeps_what_was_typed_until_it_is_settled(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(owner, "entry", entry.pk)
    wait_until_live(page)
    page.locator(".passage summary").first.click()
    page.get_by_label("Passage", exact=True).fill("He is short.")
    edit_passage(actor=gm, passage=entry.passages.get(), text="He is thin.")
    expect(page.locator(".prose")).to_have_text("He is thin.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("but it is now “He is thin.”")
    settle(page)
    expect(page.locator("[name=was_text]")).to_have_value("He is tall.")
    page.get_by_role("button", name="Save with mine").press("Enter")
    expect(page.locator(".prose")).to_have_text("He is short.")


def test_looking_back_over_an_evening(visit, campaign, play, storman, gm, owner):
    a_journal(gm, owner)
    an_evening(play, storman)
    an_interlude(owner)
    page = visit(gm, "chronicle", campaign.pk)
    page.get_by_text("Add to the chronicle").first.click()
    page.get_by_label("What should be remembered?").first.fill("It rained.")
    page.get_by_role("button", name="Add it").click()
    expect(page.locator(".recollection .prose").last).to_have_text("It rained.")
    check_screen(page)
    page.get_by_role("link", name="The log").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#events")).to_contain_text("Gwen undid this")
    check_screen(page)
    home = f"campaigns/{campaign.pk}"
    for path in ("journal/", "journal/map/", "search/?q=storman", "rules/"):
        page.goto(f"/{home}/{path}")
        check_screen(page)
    page.goto(f"/characters/{storman.pk}/history/")
    check_screen(page)
