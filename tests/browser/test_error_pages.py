from playwright.sync_api import expect

from tests.browser.checks import check_screen


def test_a_missing_page_leads_somewhere(visit, owner):
    page = visit(owner, "/no/such/page/", phone=True)
    expect(page.get_by_role("heading", name="There is nothing here")).to_be_visible()
    expect(page.get_by_role("link", name="Go to your games")).to_have_attribute("href", "/")
    check_screen(page)


def test_the_chosen_theme_outlasts_the_page(visit):
    page = visit(None, "/no/such/page/", color_scheme="light")
    page.locator("#menu summary").click()
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(24, 20, 18)")
