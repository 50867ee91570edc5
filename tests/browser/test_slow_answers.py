"""What someone does while they wait is done once, and the answer does not undo it."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models.message import Message
from campaigns.stories.commands.scenes import add_scene, move_scene, plan_stones, remove_scene
from tests.browser.checks import (
    Delayed,
    late_scripts,
    middle,
    press,
    reload_without_scripts,
    settle,
    slow_answer,
    stop_the_clock,
    until,
    wait_until_live,
)
from tests.browser.table_page import TablePage
from tests.browser.test_keys_as_meant import write_through
from tests.servers import eventually
from tests.table.play import with_options


def never_load(page, address):
    """After a 204 the old page stays, as it does while the next is on its way."""
    page.route(address, lambda route: route.fulfill(status=204))


def test_an_act_that_leads_to_a_slow_page_is_done_once(visit, gm, campaign):
    page = visit(gm, "new_entry", campaign.pk)
    page.locator("[name=name]").fill("Tam")
    never_load(page, re.compile(r"/journal/\d+/$"))
    loads = []
    for _ in range(2):
        with page.expect_response(lambda reply: reply.request.is_navigation_request()) as load:
            press(page, "Save the entry")
        loads.append(load.value.url)
    assert loads[0] == loads[1]
    assert campaign.entries.count() == 1


def test_a_form_is_not_sent_again_while_its_answer_may_be_loading(visit, owner):
    page = visit(owner, "tokens")
    page.get_by_role("textbox").first.fill("A bot")
    never_load(page, "**" + page.locator("main form.card").get_attribute("action"))
    page.evaluate("addEventListener('submit', (e) => (window.sent = !e.defaultPrevented))")
    for is_sent in (True, False):
        press(page, "Make the token")
        assert page.evaluate("sent") is is_sent
    page.evaluate("later => { Date.now = () => later }", page.evaluate("Date.now() + 15000"))
    press(page, "Make the token")
    assert page.evaluate("sent")


def test_a_tap_is_done_once_while_the_scripts_are_late_or_lost(visit, gm, conflict):
    page = TablePage(visit, gm).page
    stone = page.get_by_role("button", name="Spend another stone").last
    with late_scripts(page):
        stone.dblclick()
    expect(stone).to_contain_text("2 of")
    settle(page)

    with late_scripts(page):
        page.mouse.move(*middle(stone))
        page.mouse.down(click_count=2)  # The first click was on the page before.
        page.mouse.up(click_count=2)
        assert not page.locator(".tapped").count()

    for lost in ("**/js/turns.js", "**/htmx-2.min.js", "**/js/table.js"):
        page.route(lost, lambda route: route.abort(), times=1)
        page.reload()
        expect(page.get_by_text("Part of this page did not load")).to_be_visible()
    page.route("**/js/turns.js", lambda route: route.abort())
    page.reload()
    stone.click()
    expect(stone).to_contain_text("3 of")


def test_no_tap_that_waits_for_the_scripts_is_dropped_in_silence(visit, owner, conflict):
    table = TablePage(visit, owner)
    page, trait = table.page, table.page.locator("button.trait:enabled").first
    with late_scripts(page):
        trait.click()
        table.why.fill("Because.")
        trait.click()
        table.button("Stop").click()
    expect(page.locator(".toast")).to_contain_text("was not done")
    settle(page)
    assert not owner.campaign.events.filter(actor=owner, text__contains="stopped").exists()

    script = reload_without_scripts(page)
    trait.click()
    page.reload()
    script.held[0].abort()
    expect(page.locator(".toast")).to_contain_text("you left its page while it waited")
    trait.press("Enter")
    settle(page)
    assert page.get_by_text("you left its page").is_visible()  # Until it has been read.
    expect(page.get_by_text("you left its page")).to_have_count(0)

    script = reload_without_scripts(page)
    page.evaluate("stop()")
    script.held[0].abort()
    expect(page.get_by_text("Part of this page did not load")).to_be_visible()
    with page.expect_navigation():
        trait.click()


def test_a_reveal_before_the_scripts_came_shows_no_draft_that_they_put_back(visit, gm, story):
    encounter = story.encounters.first()
    page = visit(gm, "encounter_prep", encounter.pk)
    page.locator("#prep [name=notes]").fill("Tom did it.")
    with late_scripts(page):
        press(page, "Reveal this prep")
    expect(page.locator(".toast")).to_contain_text("was not done")
    encounter.refresh_from_db()
    assert not encounter.revealed


def test_an_option_chosen_before_the_scripts_came_is_saved(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    with late_scripts(page):
        page.locator("[name=dice][value=typed]").check()
    eventually(lambda: campaign.refresh_from_db() or campaign.rules.dice == "typed", 20)


def test_a_line_sent_before_the_scripts_came_is_no_less_a_whisper(visit, gm, owner):
    page = TablePage(visit, gm).page
    page.get_by_text("To everyone").click()
    page.get_by_label(owner.name).check()
    with late_scripts(page):
        page.get_by_label("What you say").fill("Hello.")
        press(page, "Send")
    expect(page.locator(".toast")).to_contain_text("was not done")
    expect(page.locator("[data-hearers]")).to_have_text(f"Whisper to {owner.name}")
    page.get_by_label("What you say").press("Enter")
    expect(page.locator("#feed-lines .said")).to_have_count(1)
    assert Message.objects.get().whispered


def test_a_slow_dialog_waits_for_someone_who_has_begun_to_write(visit, gm, conflict):
    table = TablePage(visit, gm)
    opening = Delayed(table.page, "**" + table.button("Improvise").get_attribute("href"))
    table.button("Improvise").click()
    write_through(opening, table.page.get_by_label("What you say"))
    table.tap("Open it")
    expect(table.dialog).to_contain_text("Improvise a conflict")


def test_a_slow_dialog_is_the_one_that_was_tapped(visit, gm, campaign, story, storman):
    with_options(campaign, dice="typed")
    crypt, tower = (add_scene(actor=gm, story=story, title=title) for title in ("Crypt", "Tower"))
    for scene in (crypt, tower):
        plan_stones(actor=gm, scene=scene, stones={storman.pk: 2})
    table = TablePage(visit, gm)
    link = table.button("Play this scene")
    tapped = link.get_attribute("href")
    opening = Delayed(table.page, "**" + tapped)
    link.click()
    move_scene(actor=gm, scene=tower, number=1)
    expect(link).not_to_have_attribute("href", tapped)
    asked = []
    table.page.on("request", lambda sent: "?scene=" in sent.url and asked.append(sent.url))
    opening.let_go()
    until(table.page, lambda: asked)  # It catches up at once.
    assert asked[-1].endswith(tapped)
    expect(table.dialog).to_contain_text("Crypt")

    table.page.keyboard.press("Escape")
    opening = Delayed(table.page, "**" + link.get_attribute("href"))
    link.press("Enter")
    remove_scene(actor=gm, scene=tower)
    expect(link).to_have_attribute("href", tapped)
    opening.let_go()
    expect(table.page.locator(".toast")).to_contain_text("changed just as you tapped")
    expect(link).to_be_visible()


def test_a_dialog_that_was_closed_stays_closed(visit, gm, conflict):
    table = TablePage(visit, gm)
    table.tap("A name")
    others = table.button("Others").element_handle()
    opening = Delayed(table.page, "**" + others.get_attribute("href"))
    others.click()
    table.page.keyboard.press("Escape")
    opening.let_go()
    table.page.wait_for_function("link => !link.matches('.tapped')", arg=others)
    assert not table.dialog.count()


@pytest.mark.parametrize("first_key", ["End", "ControlOrMeta+a"])
def test_send_takes_its_turn_with_the_next_line_whole(visit, gm, first_key):
    page = TablePage(visit, gm).page
    box = page.get_by_label("What you say")
    sending = Delayed(page, "**" + page.locator(".composer").get_attribute("action"))
    box.fill("No")
    press(page, "Send")
    box.press(first_key)
    page.keyboard.type("Nobody moves")
    press(page, "Send")
    sending.let_go()
    expect(page.locator("#feed-lines .said .prose")).to_have_text(["No", "Nobody moves"])
    expect(box).to_be_empty()
    assert Message.objects.count() == 2


def test_trying_a_line_again_leaves_whole_what_was_typed_over_it(visit, gm):
    page = TablePage(visit, gm).page
    box, address = (
        page.get_by_label("What you say"),
        page.locator(".composer").get_attribute("action"),
    )
    page.route(f"**{address}", lambda route: route.abort(), times=1)
    box.fill("No")
    press(page, "Send")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    box.select_text()
    page.keyboard.type("Nobody moves")
    press(page, "Try again")
    expect(page.locator("#feed-lines .said")).to_have_count(1)
    settle(page)
    assert box.input_value() == "Nobody moves"


def test_a_late_drag_moves_no_other_scene(visit, gm, draft):
    scenes = [add_scene(actor=gm, story=draft, title=title) for title in "ABC"]
    page = visit(gm, "story_scenes", draft.pk)
    wait_until_live(page)
    first, last = (middle(page.get_by_label(f"Reorder {title}")) for title in "AC")
    page.mouse.move(*first)
    stop_the_clock(page)
    move_scene(actor=gm, scene=scenes[1], number=1)
    expect(page.locator(".stop strong")).to_have_text(list("BAC"))
    page.mouse.down()
    page.mouse.move(*last, steps=3)
    page.mouse.up()
    settle(page)
    assert page.locator(".stop strong").all_inner_texts() == list("BAC")
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")


def test_a_number_that_was_typed_follows_its_limit(visit, gm, play, conflict, storman):
    play.stand(storman)
    table = TablePage(visit, gm)
    table.tap("Spare…")
    table.dialog.get_by_label("Life to spare").fill("1")
    play.spend(storman, 6)
    play.stand(storman)
    table.sees("owe 3 Life", table.dialog)
    table.dialog.get_by_label("Life to spare").fill("3")
    table.tap("Spare and resolve")
    assert play.side(storman).resolved


def test_the_next_page_says_that_a_waiting_tap_was_not_done(visit, owner, conflict):
    table = TablePage(visit, owner)
    Delayed(table.page, "**/draw/")
    table.page.locator("button.trait").first.click()
    table.button("Stop").click()
    expect(table.page.locator(".tapped")).to_have_count(2)
    table.page.goto(reverse("home"))
    expect(table.page.locator(".toast")).to_contain_text("Your last tap was not done")
    table.page.reload()
    assert not table.page.locator(".toast").count()


def test_an_impatient_click_does_not_undo_a_roll_that_came_meanwhile(
    visit, gm, play, conflict, storman, ysolde
):
    play.draw(storman, "Arrogant", 6)
    table = TablePage(visit, gm)
    page = table.page
    page.evaluate("document.fonts.ready")  # They move the button.
    with slow_answer(page, "**/undo/", table.button("Undo").click):
        play.draw(ysolde, "Rivers", 6)
        stop_the_clock(page)
    table.sees("Rivers", page.locator("#undo"))
    settle(page)
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    assert ysolde.traits.get(name="Rivers").checked == 1
