"""An act whose answer was lost is done once, as it was meant, however the page has moved on."""

from urllib.parse import urljoin

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.stories.commands.scenes import add_scene, reveal_scene
from campaigns.table.commands.drawing import stand
from tests.browser.checks import press, settle, slow_answer, until, wait_until_live
from tests.browser.table_page import TablePage
from tests.browser.test_unsent_text import stored

MAGIC = "Control Necromantic Magic"


def lose(page, address, *, arrives=True):
    """The next post there gets no answer, and the page cannot find out what became of it."""

    def drop(route):
        if arrives:
            route.fetch()
        route.abort()

    page.route(address, drop, times=1)
    page.route("**/arrived/*", lambda route: route.abort())


def try_again(page):
    press(page, "Try again")
    expect(page.get_by_text("did not arrive")).to_have_count(0)
    settle(page)


def checked(character):
    return sum(character.traits.values_list("checked", flat=True))


@pytest.fixture
def olive(visit, owner, conflict):
    return TablePage(visit, owner)


@pytest.mark.parametrize("arrives", [True, False], ids=["answer lost", "act lost"])
def test_undo_again_undoes_nothing_else(visit, gm, play, conflict, storman, ysolde, arrives):
    play.draw(storman, MAGIC, 6)
    play.draw(storman, MAGIC, 6)
    table = TablePage(visit, gm)
    lose(table.page, "**/undo/", arrives=arrives)
    table.tap("Undo")
    play.draw(ysolde, "Rivers", 6)
    expect(table.page.locator("#undo")).to_contain_text("Rivers")
    try_again(table.page)
    assert (checked(storman), ysolde.traits.get(name="Rivers").checked) == (1, 1)


def test_standing_again_is_at_the_cost_that_was_seen(olive, play, storman):
    lose(olive.page, "**/stand/", arrives=False)
    olive.tap("Stop", olive.dock)
    play.spend(storman, 6)
    expect(olive.page.locator(".turn [name=cost]")).to_have_value("3")
    try_again(olive.page)
    expect(olive.page.locator(".refusal")).to_be_visible()
    assert not play.side(storman).standing


def test_an_edited_reason_draws_once_and_is_kept(olive, storman):
    lose(olive.page, "**/draw/")
    olive.why.fill("The dead obey me")
    olive.tap(MAGIC)
    expect(olive.dock.locator(".die")).to_have_count(4)
    olive.why.fill("The dead owe me")
    try_again(olive.page)
    expect(olive.why).to_have_value("The dead owe me")
    assert checked(storman) == 1


def test_hiding_again_does_not_reveal(visit, gm, story):
    scene = add_scene(actor=gm, story=story, title="The crypt")
    reveal_scene(actor=gm, scene=scene)
    page = visit(gm, "story_scenes", story.pk)
    wait_until_live(page)
    lose(page, "**/reveal/")
    press(page, "Hide again")
    expect(page.get_by_role("button", name="Reveal", exact=True)).to_be_visible()
    try_again(page)
    scene.refresh_from_db()
    assert not scene.revealed


def test_an_act_that_arrived_takes_back_its_notice_and_the_next_tap_counts(olive, storman):
    lose(olive.page, "**/draw/")
    olive.tap(MAGIC)
    expect(olive.page.get_by_text("did not arrive")).to_be_visible()
    olive.page.unroute("**/arrived/*")
    expect(olive.page.get_by_text("did not arrive")).to_have_count(0)
    settle(olive.page)
    olive.tap(MAGIC)
    assert checked(storman) == 2


def test_news_of_a_lost_line_leaves_the_next_to_be_said_once(visit, owner, campaign):
    page = visit(owner, "feed", campaign.pk)
    box, posts, asks = page.locator(".composer textarea"), [], []
    page.route("**/arrived/*", lambda route: asks.append(route))
    address = "**" + page.locator(".composer").get_attribute("action")
    page.route(address, lambda route: route.continue_() if posts[1:] else posts.append(route))
    box.fill("One")
    box.press("Enter")
    until(page, lambda: posts)
    box.fill("Two")
    posts[0].fetch()
    posts[0].abort()
    until(page, lambda: asks)
    asks[0].abort()
    expect(page.locator(".handed-back textarea")).to_have_value("One")
    settle(page)
    box.press("Enter")
    until(page, lambda: posts[1:] and asks[1:])
    asks[1].continue_()
    expect(page.locator(".handed-back")).to_have_count(0)
    box.press_sequentially("Three")
    box.press("Enter")
    posts[1].continue_()
    until(page, lambda: campaign.messages.count() == 3)
    assert sorted(line.text for line in campaign.messages.all()) == ["One", "Three", "Two"]


def hold(page, address):
    """The next post there waits, and the function that is returned loses it."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)

    def drop():
        until(page, lambda: held)
        held[0].abort()

    return drop


def test_lines_that_waited_behind_a_lost_one_stay_apart(visit, owner, campaign):
    page = visit(owner, "feed", campaign.pk)
    box = page.locator(".composer textarea")
    drop = hold(page, "**" + page.locator(".composer").get_attribute("action"))
    box.press_sequentially("One\nTwo\nThree\nFo")
    drop()
    expect(box).to_have_value("One\nTwo\nThree\nFo")
    try_again(page)
    expect(box).to_have_value("\nTwo\nThree\nFo")
    assert campaign.messages.get().text == "One"


def test_a_tap_that_waited_behind_a_lost_one_says_that_it_was_not_done(olive):
    drop = hold(olive.page, "**/draw/")
    for trait in (MAGIC, "Arrogant"):
        olive.button(trait).click()
    drop()
    expect(olive.page.get_by_text("after that was not done either")).to_be_visible()


def test_a_lost_act_says_so_whatever_is_closed_or_tapped_next(visit, gm, owner, campaign):
    page = visit(gm, "campaign_settings", campaign.pk)
    lost = page.get_by_text("did not arrive")
    drop = hold(page, "**/invite/")
    page.get_by_text("Invite spectators").click()
    page.locator("#invite-spectators").get_by_role("button", name="Make a link").click()
    page.get_by_text("Invite spectators").click()
    drop()
    expect(lost).to_be_visible()

    drop = hold(page, f"**/members/{owner.pk}/")
    press(page, "Manage Olive")
    page.locator("dialog[open] [name=name]").fill("Olivia")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    drop()
    expect(lost).to_have_count(2)
    press(page.locator("#toasts"), "Try again")
    expect(page.locator(f"#member-{owner.pk}")).to_contain_text("Olivia")
    expect(lost).to_have_count(1)


def test_trying_again_gives_no_more_readers_than_are_ticked(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tom")
    page = visit(gm, "entry", entry.pk)
    stopped = page.locator(".toast", has_text="chosen fewer readers")
    lose(page, f"**{reverse('add_passage', args=[entry.pk])}", arrives=False)
    page.get_by_label("New passage").fill("He did it.")
    press(page, "Add it")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    page.locator("#new-passage").get_by_label("GM only").check()
    press(page, "Try again")
    expect(stopped).to_be_visible()
    page.unroute("**/arrived/*")
    press(page, "Add it")
    expect(page.locator(".passage")).to_have_count(1)
    assert entry.passages.get().secrecy == "gm"

    page.goto(urljoin(page.url, reverse("table", args=[gm.campaign_id])))
    lose(page, f"**{reverse('post_message', args=[gm.campaign_id])}", arrives=False)
    page.locator(".composer textarea").fill("Tom did it.")
    press(page, "Send")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    page.get_by_text("To everyone").click()
    page.locator(".composer").get_by_label("Olive").check()
    page.get_by_text("Whisper to Olive").click()
    press(page, "Try again")
    expect(stopped).to_be_visible()
    press(page, "Send")
    until(page, lambda: gm.campaign.messages.exists())
    assert gm.campaign.messages.get().whispered


def test_a_networks_own_sign_in_page_is_no_answer(olive, owner):
    def ask_to_sign_in(route):
        route.fulfill(content_type="text/html", body="<h1>Sign in to the hotel’s Wi-Fi</h1>")

    page, said = olive.page, owner.campaign.messages
    page.route(f"**{reverse('post_message', args=[owner.campaign_id])}", ask_to_sign_in, times=1)
    page.route("**/arrived/*", ask_to_sign_in)
    page.locator("textarea[name=text]").fill("Bring rope.")
    press(page, "Send")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    assert "Bring rope." in stored(page)
    try_again(page)
    assert said.get().text == "Bring rope."


@pytest.mark.parametrize("more", ["", " And then some."], ids=["as sent", "typed on"])
def test_a_late_answer_leaves_handed_back_only_what_it_did_not_save(visit, gm, play, storman, more):
    conflict = play.open({storman: [1]})
    stand(actor=gm, conflict=conflict, character=storman.pk)
    page = TablePage(visit, gm).page
    told, handed_back = page.get_by_label("What happened?"), page.locator(".handed-back textarea")
    told.fill("They fled.")
    page.route("**/arrived/*", lambda route: route.abort())
    held = []
    page.route("**/resolve/", lambda route: held.append(route), times=1)
    page.locator("button[form^=resolve-]").click()
    until(page, lambda: held)
    if more:
        told.fill(f"They fled.{more}")
    held[0].fetch()
    held[0].abort()
    expect(handed_back).to_have_count(1)
    page.evaluate("document.addEventListener('act:done', () => (window.done = 1))")
    page.unroute("**/arrived/*")
    page.wait_for_function("() => window.done")
    expect(handed_back).to_have_count(1 if more else 0)
    if more:
        page.reload()
        expect(handed_back).to_have_value(f"They fled.{more}")


def test_a_correction_is_never_merged_with_a_save_that_arrived_unheard(visit, owner, storman):
    entry = write_entry(actor=owner, name="Tam", text="He is tall.")
    page = visit(owner, "entry", entry.pk)

    def correct(box):
        lose(page, box.evaluate("box => box.form.action"))
        for crowns, told in [(40, "did not arrive"), (50, "That was not sent")]:
            box.fill(f"He is tall. He owes {crowns}.")
            page.locator("form", has=box).locator("button.primary").press("Enter")
            expect(page.get_by_text(told)).to_be_visible()
        page.route("**/arrived/*", lambda route: route.continue_())
        page.locator("form", has=box).locator("button.primary").press("Enter")

    page.evaluate("for (const one of document.querySelectorAll('main details')) one.open = true")
    correct(page.get_by_label("Passage", exact=True))
    until(page, lambda: "50" in entry.passages.get().text)
    settle(page)
    assert entry.passages.get().text == "He is tall. He owes 50."

    page.goto(urljoin(page.url, reverse("edit_sheet", args=[storman.pk])))
    correct(page.locator("[name=notes]"))
    expect(page.locator(".handed-back textarea")).to_have_value("He is tall. He owes 50.")
    storman.refresh_from_db()
    assert storman.notes == "He is tall. He owes 40."


@pytest.mark.parametrize("saved", ["from another tab", "unheard"])
def test_a_correction_goes_on_from_a_draft_that_was_saved(visit, owner, storman, saved):
    entry = write_entry(actor=owner, name="Tam", text="He is tall.")
    page = visit(owner, "entry", entry.pk)
    first, corrected = "He is tall. He owes 40.", "He is tall. He owes 50."

    def save(box):
        box.locator("xpath=ancestor::form").locator("button.primary").press("Enter")

    def save_in_another_tab(find, text):
        second = page.context.new_page()
        second.goto(page.url)
        expect(find(second)).to_have_value(find(page).input_value())
        find(second).fill(text)
        save(find(second))

    def passage(tab):
        return tab.get_by_label("Passage", exact=True)

    page.evaluate("for (const one of document.querySelectorAll('main details')) one.open = true")
    passage(page).fill(first)
    if saved == "unheard":
        lose(page, passage(page).evaluate("box => box.form.action"))
        save(passage(page))
        expect(page.get_by_text("did not arrive")).to_be_visible()
        passage(page).fill(corrected)
        page.unroute("**/arrived/*")
        page.reload()
        expect(passage(page)).to_have_value(corrected)
    else:
        save_in_another_tab(passage, first)
        expect(page.locator("[name=was_text]")).to_have_value(first)
        passage(page).fill(corrected)
    save(passage(page))
    until(page, lambda: "50" in entry.passages.get().text)
    assert entry.passages.get().text == corrected

    if saved != "unheard":
        page.goto(urljoin(page.url, reverse("edit_sheet", args=[storman.pk])))
        page.locator("[name=notes]").fill("He owes")
        save_in_another_tab(lambda tab: tab.locator("[name=notes]"), "He owes 40.")
        expect(page.locator("[name=notes]")).to_have_value("He owes 40.")


def test_a_second_thought_waits_to_hear_of_a_save_that_it_cannot_go_on_from(visit, gm):
    entry = write_entry(actor=gm, name="Tam")
    gm.user.is_owner = True
    gm.user.save()
    page = visit(gm, "entry", entry.pk)

    def think_again(field, first, second):
        save = page.locator("form", has=field).locator("button.primary")
        lose(page, field.evaluate("field => field.form.action"))
        first()
        save.press("Enter")
        expect(page.get_by_text("did not arrive")).to_be_visible()
        second()
        questions = []
        page.route("**/arrived/*", lambda route: questions.append(route))
        save.press("Enter")
        until(page, lambda: questions)
        page.route("**/arrived/*", lambda route: route.continue_())
        for question in questions:
            question.continue_()
        expect(page.get_by_text("your last save did arrive")).to_be_visible()
        expect(page.get_by_role("button", name="Try again")).to_have_count(0)
        settle(page)

    box = page.get_by_label("New passage", exact=True)
    think_again(box, lambda: box.fill("He owes 40."), lambda: box.fill("He owes 50."))
    assert entry.passages.get().text == "He owes 40."
    expect(box).to_have_value("He owes 50.")

    page.goto(urljoin(page.url, reverse("clocks", args=[gm.campaign_id])))
    name = page.locator("[name=name]")
    think_again(name, lambda: name.fill("Flod"), lambda: name.fill("Flood"))
    assert gm.campaign.clocks.get().name == "Flod"
    expect(name).to_have_value("Flood")

    page.goto(urljoin(page.url, reverse("server")))
    tick = page.get_by_label("Anyone may create an account")
    think_again(tick, tick.check, tick.uncheck)
    expect(tick).to_be_checked()


def test_a_choice_that_is_made_again_after_another_is_a_new_act(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    lose(page, page.locator("#dice form").evaluate("form => form.action"))
    typed, rolled = page.locator("#dice [value=typed]"), page.locator("#dice [type=radio]").first
    typed.press(" ")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    rolled.press(" ")
    expect(page.locator(".toast", has_text="Rolled for you")).to_be_visible()
    typed.press(" ")
    until(page, lambda: campaign.refresh_from_db() or campaign.rules.dice == "typed")


def test_the_next_page_tells_of_a_name_that_was_corrected_too_late(visit, gm):
    page = visit(gm, "home")
    name = page.locator("form.inline-form [name=name]")
    name.evaluate("name => name.closest('details')?.setAttribute('open', '')")
    name.fill("Flod")
    address = name.evaluate("name => name.form.action")
    with slow_answer(page, address, lambda: name.press("Enter")):
        name.fill("Flood")
    expect(page.get_by_text("Your last change was not saved")).to_be_visible()


def test_a_purchase_that_is_corrected_unheard_is_made_once(visit, owner, storman):
    type(storman).objects.update(rewards=3)
    page = visit(owner, "rewards", storman.pk)
    wait_until_live(page)
    item, better = page.locator("#buy-new_item"), page.locator("#buy-improve_item")
    page.locator("details", has=item).locator("summary").first.click()
    item.get_by_label("The item’s name").fill("Lamp")
    item.get_by_label("First trait").fill("Glow")
    item.get_by_label("First trait").press("Enter")
    expect(better).to_contain_text("Lamp")
    settle(page)
    page.locator("details", has=better).evaluate("offer => { offer.open = true }")
    trait = better.get_by_label("Trait to improve")
    lose(page, better.evaluate("form => form.action"))
    trait.fill("Swrod")
    trait.press("Enter")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    settle(page)
    trait.fill("Sword")
    page.wait_for_timeout(400)  # The page has caught up, and its form with it.
    trait.press("Enter")
    expect(page.get_by_text("your last save has had no answer")).to_be_visible()
    assert not storman.traits.filter(name="Sword").exists()


def test_a_scene_that_is_corrected_in_a_reopened_dialog_is_added_once(visit, gm, story):
    page = visit(gm, "story_scenes", story.pk)
    wait_until_live(page)
    add, title = page.get_by_role("link", name="Add a scene"), page.locator("dialog [name=title]")
    lose(page, "**/scenes/add/")
    add.press("Enter")
    title.fill("Flod")
    title.press("Enter")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    expect(page.locator("#scenes")).to_contain_text("Flod")
    settle(page)
    title.press("Escape")
    expect(title).to_have_count(0)
    add.press("Enter")
    expect(title).to_have_value("Flod")
    title.fill("Flood")
    title.press("Enter")
    expect(page.get_by_text("your last save has had no answer")).to_be_visible()
    expect(title).to_have_value("Flood")
    assert story.scenes.get().title == "Flod"


def test_a_telling_that_is_corrected_unheard_is_told_once(visit, gm, play, storman):
    conflict = play.open({storman: [1]})
    play.stand(storman)
    play.resolve()
    page = visit(gm, "table", gm.campaign_id)
    told = page.get_by_label("What happened? It goes in the chronicle")
    lose(page, told.evaluate("field => field.form.action"))
    told.fill("The bel fell.")
    told.press("Enter")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    told.fill("The bell fell.")
    told.press("Enter")
    expect(page.get_by_text("your last save has had no answer")).to_be_visible()
    assert conflict.narrations.get().text == "The bel fell."
