"""A save that outlives its page is neither made twice nor merged with its own correction."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import add_passage
from campaigns.models.journal import Entry, Passage
from campaigns.models.plot import Plot
from campaigns.stories.commands.plots import edit_plot
from characters.models import Character
from tests.browser.checks import Delayed, settle, until, wait_until_live
from tests.browser.test_lost_answers import lose


def hold(page, save):
    """Returns what lets it land, whatever has become of its page."""
    held = []

    def first_act(route):
        if held or route.request.method != "POST":
            route.fallback()
        else:
            held.append(route.request)

    page.route("**", first_act)
    save()
    until(page, lambda: held)
    return lambda: page.request.post(held[0].url, headers=held[0].headers, data=held[0].post_data)


def reload(page):
    page.reload()
    expect(page.locator(".unsent")).to_be_visible()


@pytest.mark.parametrize("corrected", ["before it lands", "between two reloads", "after it lands"])
def test_a_save_that_lands_after_a_reload_is_not_merged_with_its_correction(bench, corrected):
    notes = bench.locator("#plot [name=notes]")
    notes.fill("The miller lies. He ows 40.")
    land = hold(bench, lambda: bench.locator("#plot [name=villain]").press("Enter"))
    reload(bench)
    if corrected != "after it lands":
        notes.fill("The miller lies. He owes 40.")
    if corrected == "between two reloads":
        reload(bench)
    land()
    expect(bench.locator("#plot [name=was_notes]")).to_have_value("The miller lies. He ows 40.")
    notes.fill("The miller lies. He owes 40.")
    bench.locator("#plot [name=villain]").press("Enter")
    until(bench, lambda: "owes" in Plot.objects.get().notes)
    assert Plot.objects.get().notes == "The miller lies. He owes 40."


def land_after_a_reload(page, save):
    """Before the page has had time to ask about it."""
    land = hold(page, save)
    reload(page)
    page.route("**/arrived/*", lambda route: route.abort())
    land()


def test_a_correction_asks_about_the_save_that_its_page_was_loaded_with(bench):
    villain, notes = (bench.locator(f"#plot [name={name}]") for name in ("villain", "notes"))
    notes.fill("The miller lies. He ows 40.")
    land_after_a_reload(bench, lambda: villain.press("Enter"))
    notes.fill("The miller lies. He owes 40.")
    villain.press("Enter")
    expect(bench.get_by_text("your last save has had no answer")).to_be_visible()
    bench.unroute("**/arrived/*")
    villain.press("Enter")
    until(bench, lambda: "owes" in Plot.objects.get().notes)
    assert Plot.objects.get().notes == "The miller lies. He owes 40."
    expect(bench.get_by_text("your last save has had no answer")).to_have_count(0)


def test_a_kept_passage_whose_save_has_landed_is_not_added_again(visit, gm):
    entry = write_entry(actor=gm, name="The mill")
    page = visit(gm, "entry", entry.pk)
    box, add = page.locator("#new-passage [name=text]"), page.locator("#new-passage button.primary")
    box.fill("The miller lies.")
    land_after_a_reload(page, add.click)
    add.click()
    expect(page.get_by_text("your last save has had no answer")).to_be_visible()
    page.unroute("**/arrived/*")
    add.click()
    expect(box).to_have_value("")
    assert Passage.objects.count() == 1


def test_a_kept_draft_starts_where_it_did_in_a_text_that_its_save_did_not_edit(bench, gm, draft):
    villain, notes = (bench.locator(f"#plot [name={name}]") for name in ("villain", "notes"))
    lose(bench, "**/plot/**")
    villain.fill("Old Tom")
    villain.press("Enter")
    expect(bench.get_by_role("button", name="Try again")).to_be_visible()
    edit_plot(actor=gm, story=draft, notes="The miller lies. He owes 40.")
    expect(notes).to_have_value("The miller lies. He owes 40.")
    notes.fill("The miller lies. He owes 50.")
    bench.unroute("**/arrived/*")
    bench.reload()
    expect(notes).to_have_value("The miller lies. He owes 50.")
    villain.press("Enter")
    until(bench, lambda: "50" in Plot.objects.get().notes)
    assert Plot.objects.get().notes == "The miller lies. He owes 50."


@pytest.fixture
def new_entry(visit, gm):
    """Its page, loaded again while its save is held up, and what lets that land."""
    page = visit(gm, "new_entry", gm.campaign_id)
    page.locator("main [name=name]").fill("The mill")
    page.locator("main [name=text]").fill("The miler lies.")
    land = hold(page, page.get_by_role("button", name="Save the entry").click)
    reload(page)
    expect(page.get_by_text("may not have been done")).to_be_visible()
    return page, land


@pytest.mark.parametrize("text", ["", "The miller lies."])
def test_the_page_says_that_a_save_from_before_it_has_arrived(new_entry, text):
    page, land = new_entry
    if text:
        page.locator("main [name=text]").fill(text)
    land()
    expect(page.get_by_text("Your save did arrive" if text else "has arrived")).to_be_visible()
    expect(page.get_by_text("may not have been done")).to_have_count(0)
    expect(page.locator("main [name=text]")).to_have_value(text)


def test_an_entry_that_is_saved_again_before_it_lands_is_made_once(new_entry):
    page, land = new_entry
    page.get_by_role("button", name="Save the entry").press("Enter")
    until(page, Entry.objects.exists)
    land()
    assert Entry.objects.count() == 1


@pytest.mark.parametrize("lands", ["before the reload", "after it"])
def test_a_line_that_arrived_leaves_the_box_that_it_was_kept_in(visit, owner, campaign, lands):
    page = visit(owner, "feed", campaign.pk)
    wait_until_live(page)
    box = page.locator(".composer textarea")
    box.fill("I open the door.")
    land = hold(page, lambda: box.press("Enter"))
    page.keyboard.type(" Is it dark?")
    if lands == "before the reload":
        land()
    reload(page)
    if lands == "after it":
        land()
    expect(box).to_have_value("Is it dark?")
    reload(page)
    expect(box).to_have_value("Is it dark?")


def test_readers_chosen_after_a_save_still_count_when_it_lands(visit, gm):
    entry = write_entry(actor=gm, name="The mill")
    passage = add_passage(actor=gm, entry=entry, text="It turns.")
    page = visit(gm, "entry", entry.pk)
    form = page.locator(f"form[action='{reverse('edit_passage', args=[passage.pk])}']")
    page.locator("details", has=form).locator("summary").first.click()
    form.locator("[name=text]").fill("It turns slowly.")
    land = hold(page, form.locator("button.primary").click)
    form.get_by_label("GM only").press("Space")
    reload(page)
    land()
    expect(page.get_by_text("Your save did arrive")).to_be_visible()
    settle(page)
    form.locator("button.primary").press("Enter")
    until(page, Passage.objects.filter(secrecy="gm").exists)


def test_the_doubt_about_a_tap_goes_when_it_lands(visit, owner, conflict):
    page = visit(owner, "table", owner.campaign_id)
    land = hold(page, page.locator("button.trait").first.click)
    page.reload()
    expect(doubt := page.get_by_text("may not have been done")).to_be_visible()
    land()
    expect(doubt).to_have_count(0)


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_correction_that_outlives_its_page_goes_on_from_the_save_before_it(bench, reloaded):
    villain, notes = (bench.locator(f"#plot [name={name}]") for name in ("villain", "notes"))
    lose(bench, "**/plot/**")
    notes.fill("The miller lies. He owes 40.")
    villain.press("Enter")
    expect(bench.get_by_role("button", name="Try again")).to_be_visible()
    notes.fill("The miller lies. He owes 50.")
    if reloaded:
        bench.goto("about:blank")  # Or this page could be the one to hear of it.
    bench.unroute("**/arrived/*")
    if reloaded:
        bench.go_back()
        expect(bench.get_by_text("Your save did arrive")).to_be_visible()
    hold(bench, lambda: villain.press("Enter"))
    reload(bench)
    villain.press("Enter")
    until(bench, lambda: "50" in Plot.objects.get().notes)
    assert Plot.objects.get().notes == "The miller lies. He owes 50."


def test_a_sheet_whose_save_lands_under_its_correction_hands_that_back(visit, owner, storman):
    page = visit(owner, "edit_sheet", storman.pk)
    notes = page.locator("main [name=notes]")
    notes.fill("He ows 40.")
    land = hold(page, page.get_by_role("button", name="Save", exact=True).click)
    reload(page)
    notes.fill("He owes 40.")
    land()
    expect(page.get_by_label("What you had typed")).to_have_value(re.compile("He owes 40"))
    expect(notes).to_have_value("He ows 40.")
    notes.fill("He owes 40.")
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    until(page, Character.objects.filter(notes="He owes 40.").exists)


def test_a_line_that_was_typed_over_takes_nothing_from_the_next(visit, owner, campaign):
    page = visit(owner, "feed", campaign.pk)
    box = page.locator(".composer textarea")
    box.fill("No")
    land = hold(page, lambda: box.press("Enter"))
    box.press("Control+a")
    page.keyboard.type("Nobody moves.")
    land()
    reload(page)
    expect(box).to_have_value("Nobody moves.")


def test_waiting_lines_are_kept_apart(visit, owner, campaign):
    page = visit(owner, "feed", campaign.pk)
    box = page.locator(".composer textarea")
    hold(page, lambda: box.press_sequentially("Wait.\n"))
    page.keyboard.type("I pay 2\n5 guards follow\n")
    reload(page)
    expect(box).to_have_value("Wait.\nI pay 2\n5 guards follow")


def test_a_feed_that_is_opened_again_takes_over_the_lines_that_wait(visit, owner, campaign):
    page = visit(owner, "table", campaign.pk)
    wait_until_live(page)
    link, box = (
        page.get_by_role("link", name="Read back"),
        page.locator("dialog .composer textarea"),
    )
    link.press("Enter")
    slow = Delayed(page, "**/say/")
    box.press_sequentially("One\nTwo\n")
    page.keyboard.press("Escape")
    expect(box).to_have_count(0)
    link.press("Enter")
    expect(box).to_have_value("One\nTwo")
    slow.let_go()
    expect(box).to_have_value("Two")
    box.press("Enter")
    expect(box).to_have_value("")
    settle(page)
    assert sorted(campaign.messages.values_list("text", flat=True)) == ["One", "Two"]


def test_a_line_that_was_sent_by_a_tap_is_kept_apart_from_the_next(visit, owner, campaign):
    page = visit(owner, "feed", campaign.pk)
    box = page.locator(".composer textarea")
    box.fill("I pay 2")
    hold(page, page.locator(".composer button.primary").click)
    box.press_sequentially("5 guards follow")
    reload(page)
    expect(box).to_have_value("I pay 2\n5 guards follow")


def test_discarding_later_changes_goes_back_to_the_save_that_landed(bench):
    villain, notes = (bench.locator(f"#plot [name={name}]") for name in ("villain", "notes"))
    notes.fill("The miller lies. He ows 40.")
    land = hold(bench, lambda: villain.press("Enter"))
    reload(bench)
    notes.fill("The miller lies. He ows 40. And")
    land()
    expect(bench.get_by_text("Your save did arrive")).to_be_visible()
    bench.get_by_role("button", name="Discard it").press("Enter")
    notes.fill("The miller lies. He owes 40.")
    villain.press("Enter")
    until(bench, lambda: "owes" in Plot.objects.get().notes)
    assert Plot.objects.get().notes == "The miller lies. He owes 40."
