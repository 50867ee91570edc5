"""What is left in a form never decides, unseen, where new words go or who reads them."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.models.plot import Plot
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.scenes import add_scene
from tests.browser.checks import press, settle, slow_answer, until, wait_until_live
from tests.browser.table_page import TablePage


def fight(play, who, title):
    conflict = play.open({who: [1]}, title=title)
    play.stand(who)
    play.resolve()
    return conflict


def tick(form, hearer):
    form.locator("summary").press("Enter")
    form.get_by_label(hearer).press("Space")
    form.locator("summary").press("Enter")


def say(form, line=""):
    form.locator("textarea").press_sequentially(line + "\n")
    expect(form.locator("textarea")).to_have_value("")
    settle(form.page)


def test_a_restored_field_is_unfolded(visit, gm, story):
    table = TablePage(visit, gm)
    stakes = table.dialog.get_by_label("At stake")
    table.tap("Improvise")
    table.dialog.get_by_text("Title and stakes").click()
    stakes.fill("The duke dies")
    table.page.reload()
    table.tap("Improvise")
    expect(stakes).to_have_value("The duke dies")
    expect(stakes).to_be_visible()


def test_each_of_a_players_conflicts_has_its_own_telling(visit, gm, other, play, ysolde, bjorn):
    join_story(actor=gm, story=play.story, character=bjorn)
    fought = [fight(play, ysolde, "The ford"), fight(play, bjorn, "The door")]
    page = TablePage(visit, other).page
    for conflict in fought:
        told = page.locator(".side", has_text=conflict.title).locator("+ .telling [name=text]")
        told.fill(f"At {conflict.title}.")
        told.press("Enter")
        until(page, conflict.narrations.exists)
        assert conflict.narrations.get().text == f"At {conflict.title}."


def test_a_box_that_was_emptied_adds_where_it_stands(visit, owner, play, storman, campaign):
    fight(play, storman, "The ford")
    page = visit(owner, "chronicle", campaign.pk)
    wait_until_live(page)
    add, book = page.locator("details.adding[id^=add]").last, page.locator(".book")
    add.locator("summary").click()
    for key in ("I", "Backspace"):
        add.locator("textarea").press(key)
    fight(play, storman, "The door")
    expect(book).to_contain_text("The door")
    settle(page)
    add.locator("textarea").fill("We went home.")
    add.get_by_role("button", name="Add it").press("Enter")
    expect(book).to_contain_text("We went home.")
    assert book.inner_text().index("We went home.") > book.inner_text().rindex("The door")


@pytest.mark.parametrize("left", ["a space", "words that are typed over", "a line that is sent"])
def test_a_leftover_in_one_box_ends_no_whisper(visit, owner, other, campaign, left):
    page = TablePage(visit, owner).page
    table, whole = page.locator("#composer-table"), page.locator("#composer-whole")
    table.locator("textarea").fill(" " if left == "a space" else "I think")
    page.get_by_role("link", name="Read back").press("Enter")
    tick(whole, "Piet")
    say(whole, "Psst.")
    page.keyboard.press("Escape")
    expect(whole).to_have_count(0)
    if left == "a line that is sent":
        say(table)
    elif left != "a space":
        table.locator("textarea").press("Control+a")
    say(table, "It was me.")
    assert campaign.messages.get(text="It was me.").hearers.get().member == other


def test_a_discarded_whisper_takes_its_hearers_with_it(visit, gm, owner, other):
    first = TablePage(visit, owner).page
    tick(first.locator(".composer"), "Gwen")
    second = first.context.new_page()
    second.goto(first.url)
    wait_until_live(second)
    tick(second.locator(".composer"), "Piet")
    second.locator(".composer textarea").fill("Half a")
    second.close()
    first.reload()
    expect(first.locator("[data-hearers]")).to_have_text("Whisper to Piet")
    first.get_by_role("button", name="Discard it").press("Enter")
    expect(first.locator("[data-hearers]")).to_have_text("Whisper to Gwen")


def test_an_entrys_unsaved_secrecy_comes_back_with_its_new_passage(visit, gm):
    entry = write_entry(actor=gm, name="Tom")
    page = visit(gm, "entry", entry.pk)
    page.locator("#edit-entry > summary").click()
    (secret := page.locator("#edit-entry").get_by_label("GM only")).check()
    page.locator("#new-passage textarea").fill("He is the killer.")
    page.reload()
    expect(secret).to_be_checked()
    expect(page.locator("#new-passage textarea")).to_have_value("He is the killer.")
    settle(page)
    press(page, "Add it")
    expect(page.get_by_text("Save or close your edit first")).to_be_visible()
    assert not entry.passages.exists()


def test_a_draft_of_several_lines_is_not_put_into_a_box_of_one(visit, owner, play, storman):
    conflict = fight(play, storman, "The ford")
    page = visit(owner, "conflict_dice", conflict.pk)
    page.get_by_text("Say what happened").click()
    page.locator("textarea[name=text]").fill("We took:\n- 3 ropes")
    table = page.context.new_page()
    table.goto(reverse("table", args=[owner.campaign_id]))
    wait_until_live(table)
    settle(table)
    expect(table.locator(".telling [name=text]")).to_have_value("")
    page.reload()
    page.get_by_text("Say what happened").click()
    expect(page.locator("textarea[name=text]")).to_have_value("We took:\n- 3 ropes")


def test_a_plot_that_was_only_put_back_is_neither_saved_nor_revealed(visit, gm, draft):
    draft_story(actor=gm, story=draft)
    page = visit(gm, "story", draft.pk)
    (servants := page.locator("#plot [name=servants]")).fill("Olive's own brothers")
    page.reload()
    expect(servants).to_have_value("Olive's own brothers")
    press(page, "Reveal")
    expect(page.get_by_text("First save or discard")).to_be_visible()
    expect(page.get_by_role("button", name="Discard it")).to_be_in_viewport()
    settle(page)
    assert "brothers" not in Plot.objects.get().servants
    assert not draft.scenes.filter(revealed=True).exists()


def test_a_closed_dialogs_refusal_goes_with_the_save_that_mends_it(visit, gm, story):
    scene = add_scene(actor=gm, story=story, title="Ford")
    page = visit(gm, reverse("story", args=[story.pk]) + f"?scene={scene.pk}")
    edit, title = page.get_by_role("link", name="Edit").first, page.get_by_label("Title")
    edit.press("Enter")
    title.fill("x" * 300)
    with slow_answer(
        page, "**" + reverse("edit_scene", args=[scene.pk]), lambda: title.press("Enter")
    ):
        page.keyboard.press("Escape")
    expect(page.locator(".toast.error")).to_contain_text("300 characters")
    edit.press("Enter")
    title.fill("Bridge")
    title.press("Enter")
    expect(page.get_by_role("heading", name="Bridge")).to_be_visible()
    expect(page.locator(".toast.error")).to_have_count(0)
