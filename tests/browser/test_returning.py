"""A guest comes back, and open pages follow what is hidden or taken away."""

from playwright.sync_api import expect

from campaigns.core.commands.invitations import invite
from campaigns.core.commands.members import remove_member
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import add_passage, edit_passage
from heartbreaker.accounts.people import new_guest
from tests.browser.checks import check_screen, wait_until_live
from tests.factories import CharacterFactory, MemberFactory


def test_a_guest_is_back_at_their_sheet_in_two_taps_and_the_gms_one(visit, gm, campaign):
    guest = MemberFactory(campaign=campaign, name="Gil", user=new_guest("Gil"))
    character, code = CharacterFactory(owner=guest), invite(actor=gm).code
    laptop = visit(gm, "table", campaign.pk)
    wait_until_live(laptop)
    phone = visit(None, "join", code, phone=True)
    phone.get_by_role("button", name="Gil").click()
    shown = phone.locator(".return-code").inner_text()
    check_screen(phone)
    expect(laptop.get_by_role("alert")).to_contain_text(shown)
    laptop.get_by_role("button", name="Let them in").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text(character.name)
    expect(laptop.get_by_role("button", name="Let them in")).to_be_hidden()


def test_open_pages_follow_a_hiding_and_a_removal(visit, gm, owner, campaign):
    entry = write_entry(actor=gm, name="Tam", text="A ferryman.")
    passage = add_passage(actor=gm, entry=entry, text="The killer.")
    page, index = visit(owner, "entry", entry.pk), visit(owner, "journal", campaign.pk)
    for each in (page, index):
        wait_until_live(each)
    edit_passage(actor=gm, passage=passage, secrecy="gm")
    expect(page.locator("body")).not_to_contain_text("The killer.")
    edit_entry(actor=gm, entry=entry, secrecy="gm")
    expect(page.get_by_role("heading", level=1)).to_have_text("There is nothing here")
    expect(index.locator("body")).not_to_contain_text("Tam")
    remove_member(actor=gm, member=owner)
    expect(index.get_by_text("The GM removed you from")).to_be_visible()
