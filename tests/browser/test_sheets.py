"""Making, editing and printing a sheet, as a person does it."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.resources import SEEDS
from heartbreaker.rules import notation
from tests.browser.checks import check_screen, press
from tests.factories import CharacterFactory


def test_the_builder_counts_down_as_it_is_filled_in(visit, owner, campaign):
    page = visit(owner, "builder", campaign.pk, phone=True)
    page.get_by_label("Name", exact=True).fill("龍")
    page.get_by_label("Personality trait").first.fill("Patient")
    press(page.locator("[data-row]").first, "One more")
    expect(page.locator("#left-personality")).to_have_text("2 boxes left")
    expect(page.locator("#tally")).to_contain_text("2 encounters, 6 stones")
    press(page, "Add a trait to Profession")
    page.keyboard.type("Smith")
    expect(page.locator("#left-profession")).to_have_text("1 box left")
    check_screen(page)
    press(page, "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text("龍")
    assert notation.write(sheet_of(Character.objects.get())) == (
        "龍\nPersonality: Patient (Strength) [ ][ ]\nProfession: Smith [ ]\nLife [ ][ ][ ][ ]\n"
    )


def test_without_scripts_the_builder_has_spare_rows_and_no_idle_buttons(visit, owner, campaign):
    page = visit(owner, "builder", campaign.pk, java_script_enabled=False)
    expect(page.locator(".form-section").get_by_role("button")).to_have_count(0)
    page.get_by_label("Name", exact=True).fill("Ann")
    for at, name in enumerate(("Smith", "Cook")):
        page.get_by_label("Profession trait").nth(at).fill(name)
    press(page, "Create")
    expect(page.locator(".trait")).to_contain_text(["Smith", "Cook"])


def test_every_fault_of_a_sheet_shows_in_its_own_row(visit, gm, storman):
    page = visit(gm, "correct_sheet", storman.pk, phone=True)
    first, second = (page.locator(".trait-row").nth(index) for index in (0, 1))
    first.get_by_label("Personality trait").fill("")
    second.get_by_role("spinbutton", name="Boxes").fill("0")
    page.get_by_role("spinbutton", name="Good").fill("41")
    press(page, "Save")
    expect(first.get_by_role("alert")).to_contain_text("The name cannot be empty.")
    expect(second.get_by_role("alert")).to_contain_text("a trait has from 1 to 200")
    expect(page.locator("[aria-invalid=true]")).to_have_count(3)
    expect(first.get_by_label("Personality trait")).to_be_focused()
    check_screen(page)


def test_a_fault_keeps_the_text_and_an_upload_brings_a_party(visit, owner, campaign):
    page = visit(owner, "paste_sheet", campaign.pk, phone=True)
    page.get_by_label("The sheet").fill("Ann\nSpells: Fire [ ]")
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("Line 2: “Spells” is not a category.")
    expect(page.get_by_label("The sheet")).to_have_value("Ann\nSpells: Fire [ ]")
    upload = page.get_by_label("Or a text file")
    page.route("**/preview/", lambda route: route.abort(), times=1)
    upload.set_input_files(SEEDS / "sheets/party.txt")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.get_by_label("The sheet").fill("Ann\nLife [ ]")
    press(page, "Preview")
    expect(page.get_by_role("heading", name="Ann")).to_be_visible()
    upload.set_input_files(SEEDS / "sheets/party.txt")
    expect(page.get_by_label("Add Bjørn Ó Néill")).to_be_checked()
    expect(page.get_by_label("What you had typed")).to_have_value("Ann\nLife [ ]")
    check_screen(page)
    press(page, "Add to the party")
    expect(page).to_have_url(re.compile(r"/campaigns/\d+/$"))
    assert Character.objects.count() == 2


def test_a_file_can_be_chosen_the_moment_that_a_preview_shows(visit, owner, campaign):
    page = visit(owner, "paste_sheet", campaign.pk)
    page.get_by_label("The sheet").fill("Ann\nLife [ ]")
    page.evaluate("""() => new MutationObserver((_, watching) => {
      if (!document.getElementById("previewed")) return;
      watching.disconnect();
      const [upload, chosen] = [document.querySelector("[name=upload]"), new DataTransfer()];
      chosen.items.add(new File(["Bea\\nLife [ ]"], "bea.txt"));
      upload.files = chosen.files;
      upload.dispatchEvent(new Event("change", { bubbles: true }));
    }).observe(document.body, { childList: true, subtree: true })""")
    press(page, "Preview")
    expect(page.get_by_role("heading", name="Bea")).to_be_visible()


def test_two_editors_keep_their_changes_and_are_shown_a_clash(visit, gm, other, ysolde):
    theirs = visit(gm, "correct_sheet", ysolde.pk)
    mine = visit(other, "edit_sheet", ysolde.pk, phone=True)
    theirs.get_by_label("Name", exact=True).fill("Theirs")
    press(theirs, "Add an item")
    theirs.keyboard.type("Rope")
    theirs.get_by_label("Treasure trait").last.fill("Long")
    press(theirs, "Save")
    expect(theirs.get_by_role("heading", level=1)).to_have_text("Theirs")

    mine.get_by_label("Name", exact=True).fill("Mine")
    press(mine.get_by_role("group", name="Wry"), "Remove this trait")
    press(mine, "Save")
    expect(mine.get_by_role("alert")).to_contain_text("you wrote “Mine”, but it is now “Theirs”")
    check_screen(mine)
    press(mine, "Save with mine")
    expect(theirs.get_by_role("heading", level=1)).to_have_text("Mine")
    expect(theirs.get_by_role("button", name="Long 0 of 1 checked")).to_be_visible()
    expect(theirs.get_by_role("button", name="Wry")).to_have_count(0)


def test_retiring_leads_to_a_memorial_and_on_to_a_ready_made_character(visit, owner, storman):
    page = visit(owner, "character_more", storman.pk, phone=True)
    page.get_by_text("Retire", exact=True).click()
    check_screen(page)
    press(page, "Retire Storman the Bold")
    page.get_by_label("A line to remember them by").fill("He talked.")
    press(page, "Carve it")
    expect(page.locator(".epitaph")).to_have_text("He talked.")
    check_screen(page)
    page.get_by_role("link", name="Make a new character").click()
    check_screen(page)
    press(page, "Play Brother Oshu")
    page.get_by_role("button", name="Wrestle ").click()
    expect(page.get_by_role("button", name="Wrestle 1 of 2 checked")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("button", name="Wrestle 0 of 2 checked")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_blank_sheet_and_an_ordinary_one_each_print_on_one_page(visit, other, ysolde, paper):
    for route, pk in [("sheet", ysolde.pk), ("blank_sheet", ysolde.campaign_id)]:
        assert b"/Count 1\n" in visit(other, route, pk).pdf(format=paper)


def test_a_printed_sheet_of_sixty_traits_splits_no_row(visit, owner):
    """Columns break by the same rules as pages do, and a row that broke would be in two."""
    traits = ", ".join(f"{'Long lore ' * (number % 9)}{number} [ ][ ]" for number in range(60))
    character = CharacterFactory(owner=owner, sheet=f"Ann\nKnowledge: {traits}\nLife [ ]")
    page = visit(owner, "sheet", character.pk)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    pieces = page.locator(".trait").evaluate_all("rows => rows.map(r => r.getClientRects().length)")
    assert pieces == [1] * 60
