"""An act that is interrupted, or thought better of, does what was last meant and loses no words."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.clocks.commands import add_clock
from campaigns.core.commands.members import change_member
from campaigns.core.commands.undo import undo
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import add_passage, edit_passage
from campaigns.models.session import Holding
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.prompts import pass_over_prompt
from campaigns.table.commands.sessions import take_seat
from tests.browser.checks import press, settle, until, wait_until_live
from tests.browser.table_page import TablePage
from tests.browser.test_lost_answers import lose
from tests.browser.test_unsent_text import stored


@pytest.mark.parametrize("last", ["Take it", "Save the prep"])
def test_settling_a_clash_finishes_the_act_that_met_it(visit, gm, draft, last):
    encounter = draft.encounters.first()
    prepare_encounter(actor=gm, encounter=encounter, notes="A door.")
    page = visit(gm, "encounter_prep", encounter.pk)
    page.locator("[name=notes]").fill("A trapped door.")
    prepare_encounter(actor=gm, encounter=encounter, notes="A red door.")
    for name in ("Take it", last, "Save with mine"):
        with page.expect_response("**/prepare/"):
            press(page, name)
        settle(page)
    encounter.refresh_from_db()
    mine, *idea = encounter.notes.split("\n")
    assert (mine, bool(idea)) == ("A trapped door.", last == "Take it")


@pytest.mark.parametrize("waits_for", ["a clash", "a lost save"])
def test_an_act_that_is_finished_later_takes_no_other_idea(visit, gm, draft, waits_for):
    encounter = draft.encounters.first()
    prepare_encounter(actor=gm, encounter=encounter, notes="A door.")
    page = visit(gm, "encounter_prep", encounter.pk)
    wait_until_live(page)
    notes, idea = page.locator("[name=notes]"), page.locator("#idea strong")
    notes.fill("A trapped door.")
    if waits_for == "a clash":
        prepare_encounter(actor=gm, encounter=encounter, notes="A red door.")
    else:
        lose(page, "**/prepare/", arrives=False)
        press(page, "Save the prep")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        page.route("**/arrived/*", lambda route: None)
        notes.fill("A red door.")
    seen = idea.inner_text()
    press(page, "Take it")
    settle(page)
    pass_over_prompt(actor=gm, encounter=encounter)
    expect(idea).not_to_have_text(seen)
    if waits_for == "a clash":
        page.get_by_role("button", name="Save with mine").press("Enter")
        expect(page.locator("[data-code=out_of_date]")).to_be_visible()
    else:
        page.unroute("**/arrived/*")
        expect(page.locator(".toast")).to_contain_text("was not done")
    encounter.refresh_from_db()
    assert not encounter.prompt


def test_an_act_goes_without_the_button_that_was_tapped_before(visit, gm):
    clock = add_clock(actor=gm, name="Flood", shown=True)
    page = visit(gm, "clocks", gm.campaign_id)
    # In Safari a tap gives a button no focus, so the next takes none away.
    page.evaluate("addEventListener('mousedown', (press) => press.preventDefault())")
    for name in ("Tick", "Hide"):
        with page.expect_response("**" + reverse("change_clock", args=[clock.pk])):
            press(page, name)
        settle(page)
    clock.refresh_from_db()
    assert (clock.filled, clock.shown) == (1, False)


def test_a_correction_that_waits_for_word_of_the_last_save_goes_as_tapped(visit, gm, story):
    page = visit(gm, "story", story.pk)
    page.locator("a[data-dialog][href*='/encounters/']").first.click()
    notes, asked = page.locator("#prep [name=notes]"), []
    notes.fill("A door.")
    lose(page, "**/prepare/", arrives=False)
    press(page, "Save the prep")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.route("**/arrived/*", lambda route: asked.append(route))
    notes.fill("A red door.")
    press(page, "Save the prep")
    notes.fill("A red door. Behind it")
    page.keyboard.press("Escape")
    expect(page.locator("[data-loaded]")).to_have_count(0)
    until(page, lambda: asked)
    with page.expect_response("**/prepare/"):
        page.unroute("**/arrived/*")
    assert story.encounters.filter(notes="A red door.").exists()


def test_a_name_is_completed_from_its_middle_and_takes_no_other_word(visit, gm):
    write_entry(actor=gm, name="Old Tom the Miser", kind="person")
    page = visit(gm, "new_entry", gm.campaign_id)
    box = page.locator("[data-mentions]")
    for typed, after, left in [
        ("@Ol", "d Tom lied.", "lied."),
        ("@Ol", "d lied.", "lied."),
        ("@Ol", "dest", "dest"),
        ("@", "Old Tom the Miser lied.", "lied."),
        ("@", "is dead.", "is dead."),
        ("@Old ", "to blame", "to blame"),
        ("@Old Tom", " the thief", " the thief"),
    ]:
        box.fill(after)
        box.press("Home")
        box.press_sequentially(typed)
        page.get_by_role("option", name="Old Tom").click()
        expect(box).to_have_value(f"@Old Tom the Miser {left}")
    box.press("ControlOrMeta+z")
    expect(box).to_have_value("@Old Tom the thief")
    box.press("ControlOrMeta+Shift+z")
    expect(box).to_have_value("@Old Tom the Miser  the thief")
    for address in ("https://a.test/@ol", "a.test/@ol", "rené@ol"):
        box.fill("@ol")
        expect(page.get_by_role("option", name="Old Tom")).to_be_visible()
        box.fill(address)
        expect(page.get_by_role("option", name="Old Tom")).to_be_hidden()
        box.press("Enter")
        expect(box).to_have_value(f"{address}\n")


def test_a_hand_that_empties_or_refills_does_not_pass_the_cast_to_another(
    visit, gm, other, play, conflict, storman, ysolde, bjorn
):
    join_story(actor=gm, story=play.story, character=bjorn)
    take_seat(actor=gm, session=conflict.session, character=bjorn.pk)
    table = TablePage(visit, other)
    table.tap("Cast", table.side(storman))
    hands = table.dialog.get_by_role("radio")
    first = {ysolde.pk: ysolde, bjorn.pk: bjorn}[int(hands.first.get_attribute("value"))]
    expect(hands.first).to_be_checked()
    Holding.objects.filter(seat__character=first).delete()
    Holding.objects.create(seat=conflict.session.seats.get(character=first), kind="white", count=1)
    play.cast(first, "white", storman)
    expect(hands).to_have_count(1)
    assert not hands.is_checked()

    hands.check()
    undo(actor=gm)
    expect(hands).to_have_count(2)
    expect(hands.last).to_be_checked()


def test_a_premise_that_was_passed_over_is_handed_back(visit, owner, storman, campaign):
    page = visit(owner, "play_here", campaign.pk)
    page.get_by_text("Frame your own instead").click()
    page.locator("[name=premise]").fill("The well has gone dry.")
    page.locator("#frames label").last.click()
    press(page, "Begin")
    page.wait_for_url(lambda url: "/table/?story=" in url)
    expect(page.get_by_label("What you had typed")).to_have_value("The well has gone dry.")


def test_a_draft_that_another_tab_finished_is_not_restored(visit, gm):
    first = visit(gm, "new_entry", gm.campaign_id)
    first.locator("[name=name]").fill("Tam")
    first.get_by_label("What do you know?").fill("Tam is tall.")
    second = first.context.new_page()
    second.goto(first.url)
    expect(text := second.get_by_label("What do you know?")).to_have_value("Tam is tall.")
    text.fill("Tam is tall. He stoops.")
    second.locator("main button.primary").click()
    second.get_by_role("heading", name="Tam").wait_for()
    first.wait_for_function("() => !Object.values(localStorage).join().includes('stoops')")
    first.reload()
    assert "tall" not in stored(first)


@pytest.mark.parametrize("form", ["#new-passage", ".composer"])
def test_a_draft_that_another_tab_sent_cannot_be_sent_twice(visit, gm, form):
    entry = write_entry(actor=gm, name="Tam")
    where = ("table", gm.campaign_id) if form == ".composer" else ("entry", entry.pk)
    first = visit(gm, *where)
    first.locator(f"{form} textarea").fill("Tam is tall.")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator(f"{form} textarea")).to_have_value("Tam is tall.")
    second.locator(f"{form} button.primary").press("Enter")
    expect(first.get_by_text("You sent that from another tab.")).to_be_visible()
    expect(first.locator(f"{form} textarea")).to_have_value("")


@pytest.mark.parametrize("how", ["hidden", "hidden and reloaded", "made a GM"])
def test_words_that_were_secret_for_a_while_are_stopped(visit, gm, owner, how):
    entry, by_role = write_entry(actor=gm, name="Tom"), how == "made a GM"
    page = visit(owner if by_role else gm, "entry", entry.pk)
    wait_until_live(page)
    words = page.get_by_label("New passage")
    gm_only = page.locator("#new-passage [name=secrecy][value=gm]")

    def keep_secret(secret):
        if by_role:
            change_member(actor=gm, member=owner, role="gm" if secret else "player")
        else:
            edit_entry(actor=gm, entry=entry, secrecy="gm" if secret else "public")
        expect(gm_only if by_role else page.get_by_text("Nobody else reads")).to_have_count(secret)

    words.fill("Tom is")
    keep_secret(1)
    if how == "hidden and reloaded":
        page.reload()
        expect(words).to_have_value("Tom is")
        wait_until_live(page)
    words.fill("Tom is the killer.")
    if by_role:
        gm_only.check()
    keep_secret(0)
    with page.expect_response("**/passages/"):
        press(page, "Add it")
    assert not entry.passages.exists()
    settle(page)
    expect(page.locator("#new-passage")).to_contain_text("Look at who reads it.")
    page.get_by_role("radio", name="Everyone").first.check()
    page.get_by_role("button", name="Add it").press("Enter")
    expect(page.locator(".passage .prose")).to_have_text("Tom is the killer.")


def test_a_draft_keeps_the_readers_that_were_ticked_again(visit, gm):
    entry = write_entry(actor=gm, name="Tom")
    passage = add_passage(actor=gm, entry=entry, text="He is tall.", secrecy="gm")
    page = visit(gm, "entry", entry.pk)
    wait_until_live(page)
    page.locator(".rewording > summary").click()
    form = page.locator(".rewording > form")
    for readers in ("Everyone", "GM only"):
        form.get_by_label(readers).check()
    form.locator("textarea").fill("He is the killer.")
    edit_passage(actor=gm, passage=passage, secrecy="public")
    expect(page.locator(".passage.secret")).to_have_count(0)
    page.reload()
    expect(form.locator("textarea")).to_have_value("He is the killer.")
    expect(form.get_by_label("GM only")).to_be_checked()


def test_a_second_tabs_copy_of_a_draft_takes_its_readers(visit, gm, owner, other):
    first = visit(gm, "entry", write_entry(actor=gm, name="Tom").pk)
    second = first.context.new_page()
    for address, form, choices in [
        (first.url, "#new-passage", ["GM only"]),
        (reverse("table", args=[gm.campaign_id]), ".composer", ["Olive", "Piet"]),
    ]:
        first.goto(address)
        wait_until_live(first)
        first.locator(f"{form} textarea").fill("Tom is the killer.")
        second.goto(address)
        expect(second.locator(f"{form} textarea")).to_have_value("Tom is the killer.")
        if form == "#new-passage":
            first.locator(f"{form} textarea").fill("Old Tom did it.")
        first.locator(f"{form} .menu").evaluate_all("all => all.map((menu) => menu.open = true)")
        for readers in choices:
            first.locator(form).get_by_label(readers).check()
            expect(second.locator(form).get_by_label(readers)).to_be_checked()
    second.reload()
    expect(second.locator("[data-hearers]")).to_have_text("Whisper to Olive, Piet")
