"""The first minutes of a server: an owner, a campaign, a guest, and a lost phone."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from heartbreaker.accounts import operator
from tests.browser.checks import check_screen, press, settle, wait_until_live
from tests.factories import AWKWARD_NAMES

PASSWORD = "salt and seven bells"


def link_in(page, label):
    return urlsplit(page.get_by_label(label).input_value()).path


def test_an_owner_starts_a_campaign_and_a_guest_joins_and_comes_back(visit):
    gm = visit(None, operator.owner_link())
    gm.get_by_label("Username", exact=True).fill("Gwen")
    gm.get_by_label("Password").fill("password")
    press(gm, "Become the owner")
    expect(gm.get_by_role("alert")).to_contain_text("too common")
    check_screen(gm)
    gm.get_by_label("Password").fill(PASSWORD)
    press(gm, "Become the owner")
    gm.get_by_label("Campaign name").fill(AWKWARD_NAMES[0])
    press(gm, "Start the campaign")
    expect(gm.get_by_role("heading", level=1)).to_have_text(AWKWARD_NAMES[0])
    wait_until_live(gm)

    phone = visit(None, link_in(gm, "Invitation link"), phone=True)
    check_screen(phone)
    phone.get_by_label("Your name").fill("龍")
    press(phone, "Join")
    expect(phone.get_by_role("heading", name="Bring a character")).to_be_visible()
    expect(gm.locator("main")).to_contain_text("龍 joined as a player.")

    gm.get_by_role("link", name="Manage people").click()
    press(gm, "Manage 龍")
    press(gm, "Make a re-entry link")
    new_phone = visit(None, link_in(gm, "Re-entry link"), phone=True)
    check_screen(gm)
    press(new_phone, "Take my place")
    expect(new_phone.get_by_role("heading", name="Bring a character")).to_be_visible()
    expect(phone.get_by_role("heading", name="Bring a character")).to_be_hidden()

    new_phone.get_by_role("link", name="Add a password").click()
    new_phone.get_by_label("Username").fill("long")
    new_phone.get_by_label("Password").fill(PASSWORD)
    press(new_phone, "Keep my account")
    expect(new_phone.locator("main")).to_contain_text("Signed in as long")


def test_an_option_is_saved_as_it_is_chosen(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    page.get_by_label("Grim").check()
    expect(page.locator("#foe_target")).to_contain_text("House rule")
    settle(page)
    campaign.refresh_from_db()
    assert campaign.rules.foe_target == 3
    check_screen(page)
