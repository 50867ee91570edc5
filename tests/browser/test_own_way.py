"""A table's own categories, and playing with only a sheet, on a phone."""

from playwright.sync_api import expect

from tests.browser.checks import check_screen

PIOUS = "Ann\nPersönlichkeit: Calm (Strength) [ ][ ]\nFaith: The Sun [ ][ ][ ]\nLife [ ][ ]"


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_from_the_home_page_to_a_sheet_and_through_a_story(visit, outsider):
    page = visit(outsider, "home", phone=True)
    press(page, "Take a sheet")
    page.get_by_role("link", name="Paste or upload").click()
    page.get_by_label("The sheet").fill(PIOUS)
    press(page, "Preview")
    page.get_by_role("combobox", name="Persönlichkeit").select_option(
        label="File under Personality"
    )
    check_screen(page)
    press(page, "Preview")
    expect(page.locator("#previewed")).to_contain_text("The Sun")
    press(page, "Add to the party")

    press(page, "The Sun")
    expect(page.locator("#undo")).to_contain_text("checked a box of The Sun")
    press(page, "Lose a Life box")
    expect(page.get_by_role("button", name="Lose the last box")).to_be_visible()
    check_screen(page)
    press(page, "End the story")
    expect(page.get_by_role("heading", name="2 Reward points")).to_be_visible()
    page.get_by_text("Heal.").click()
    page.locator("#offer-heal").get_by_role("button").last.click()
    expect(page.locator("#undo")).to_contain_text("healing for 1 Life box")


def test_a_gm_reshapes_the_categories(visit, gm, campaign, storman):
    page = visit(gm, "campaign_options", campaign.pk, phone=True)
    page.get_by_label("New category").fill("Faith")
    page.locator("#categories").get_by_role("button", name="Add").click()
    press(page, "Move Faith up")
    expect(page.locator(".categories > li").nth(6)).to_have_id("category-faith")
    press(page, "Rename or remove Personality")
    page.get_by_role("dialog").get_by_label("Name").fill("Temper")
    page.get_by_role("dialog").get_by_role("button", name="Rename").click()
    expect(page.locator("#budget")).to_contain_text("Temper")
    check_screen(page)


def test_a_budget_that_is_being_typed_outlasts_changes_to_the_categories(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    budget = page.locator("#budget")
    budget.get_by_label("Knowledge").fill("9")
    page.get_by_label("New category").fill("Faith")
    page.locator("#categories").get_by_role("button", name="Add").click()
    expect(budget.get_by_label("Faith")).to_be_visible()
    press(page, "Move Knowledge up")
    expect(budget.locator("label").nth(4)).to_contain_text("Knowledge")
    press(page, "Save the budget")
    expect(page.locator("#toasts")).to_contain_text("Knowledge 9, Connections 4")
