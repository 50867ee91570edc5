"""From an empty server to a second story, with a GM on a laptop and a guest on a phone."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from campaigns.models.campaign import Invitation
from tests.browser.checks import check_screen, press, settle
from tests.factories import STORMAN_TEXT, UserFactory


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def join(visit, link):
    guest = visit(None, urlsplit(link).path, phone=True)
    guest.get_by_label("Your name").fill("Olive")
    press(guest, "Join")
    follow(guest, "Make a character")
    return guest


def frame(gm, title):
    follow(gm, "Stories")
    follow(gm, "Frame a story")
    gm.get_by_label("Title").fill(title)
    gm.get_by_label("Storman the Bold").check()
    press(gm, "Plan the story")
    return gm.locator("#plan")


def test_storman_plays_a_story_and_spends_his_rewards(visit):
    gm = visit(UserFactory(), "home")
    gm.get_by_label("Campaign name").fill("D&D / Achilles’ <b>")
    press(gm, "Start the campaign")
    guest = join(visit, gm.get_by_label("Invitation link").input_value())
    follow(guest, "Paste or upload a sheet")
    guest.get_by_label("The sheet").fill(STORMAN_TEXT)
    press(guest, "Preview")
    press(guest, "Add to the party")
    expect(guest.get_by_role("heading", level=1)).to_have_text("Storman the Bold")

    expect(frame(gm, "The Drowned Bell")).to_contain_text(
        "6 encounters, 15 stones (4×2 + 3 + 4), cap 4"
    )
    press(gm, "Start the story")
    expect(guest.get_by_role("link", name="The Drowned Bell")).to_be_visible()
    for checked, trait in enumerate(["Intimidate", "Dark Lore"], start=1):
        guest.get_by_role("button", name=trait).click()
        expect(guest.locator("#traits .box.checked")).to_have_count(checked)
        settle(guest)
    check_screen(guest)

    follow(gm, "End the story")
    gm.get_by_label("End it even so").check()
    press(gm, "End the story")
    expect(guest.locator("#traits .box.checked")).to_have_count(0)
    follow(guest, "Spend Rewards")
    expect(guest.get_by_role("heading", name="4 Reward points")).to_be_visible()
    guest.get_by_text("Add a box.").click()
    expect(guest.get_by_text("Intimidate becomes an encounter: +2 stones")).to_be_visible()
    check_screen(guest)
    press(guest, "Buy a box of Intimidate")
    expect(guest.get_by_role("heading", name="3 Reward points")).to_be_visible()
    guest.get_by_text("A new item.").click()
    guest.get_by_label("The item’s name").fill("龍")
    guest.get_by_label("First trait").fill("---")
    press(guest, "Buy the item")
    expect(guest.get_by_role("cell", name="Bought the new item 龍")).to_be_visible()

    expect(frame(gm, "The Second Bell")).to_contain_text("7 encounters, 17 stones")


def test_an_invitation_leads_to_a_checked_box_in_four_screens(visit, gm, campaign):
    guest = join(visit, f"/join/{Invitation.objects.create(campaign=campaign).code}/")
    press(guest, "Play Tamsin Greyfell")
    guest.get_by_role("button", name="Longbow").click()
    expect(guest.get_by_role("button", name="Longbow 1 of 3 checked")).to_be_visible()
    assert guest.evaluate("navigation.entries().length") <= 4
