"""Unsent text outlasts its dialog, its page and its tab, and nothing else that is done wipes it."""

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.core.commands.invitations import issue_reentry
from campaigns.core.commands.members import remove_member
from campaigns.core.commands.ruleset import add_category
from campaigns.feed.commands import post_message, remove_message
from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import add_passage, edit_passage
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.encounters import prepare_encounter, reveal_encounter
from campaigns.stories.commands.endings import abandon_story
from campaigns.stories.commands.scenes import add_scene
from campaigns.stories.commands.stories import reframe_story
from campaigns.table.commands.pausing import pause
from tests.browser.checks import Delayed, press, settle, until, wait_until_live
from tests.browser.stage import PHONE
from tests.browser.table_page import TablePage
from tests.browser.test_unsent_text import stored
from tests.clients import Api, Pages
from tests.heel.games import move, play_until, seated


def handed_back(page):
    return page.get_by_label("What you had typed")


def test_a_dialog_that_an_update_closes_hands_its_words_back_once(visit, gm, owner):
    line = post_message(actor=owner, text="Hello.\nBring rope.")
    page = visit(owner, "table", owner.campaign_id)
    wait_until_live(page)
    page.get_by_label("Mend or remove this line").first.click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Hello, all.")
    remove_message(actor=gm, message=line)
    expect(handed_back(page)).to_have_value("Hello, all.")
    page.set_viewport_size(PHONE)
    assert handed_back(page).bounding_box()["width"] > 300
    press(page, "Dismiss")
    assert "Hello" not in stored(page)
    press(page, "Bring it back")
    expect(handed_back(page)).to_have_value("Hello, all.")
    page.goto(reverse("log", args=[owner.campaign_id]))
    assert "Hello.\nBring rope." in page.locator("main").inner_text()


def test_a_closed_dialog_and_a_page_that_has_gone_hand_their_words_back(visit, gm, story):
    line = post_message(actor=gm, text="Hello.")
    page = visit(gm, "table", gm.campaign_id)
    page.get_by_label("Mend or remove this line").first.click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Hello, all.")
    page.keyboard.press("Escape")
    remove_message(actor=gm, message=line)
    page.goto(reverse("story_ending", args=[story.pk]))
    expect(handed_back(page)).to_have_value("Hello, all.")
    press(page, "Dismiss")
    wait_until_live(page)
    page.locator("[name=narration]").fill("They all went home.")
    abandon_story(actor=gm, story=story)
    page.wait_for_url(f"**{reverse('story', args=[story.pk])}")
    expect(handed_back(page)).to_have_value("They all went home.")


def test_unsaved_stones_are_handed_back_when_their_scenes_are_replaced(visit, gm, draft, storman):
    draft_story(actor=gm, story=draft, seed=1)
    lines = [
        f"Stones on {storman.name} in “{scene.title}”: {stones}"
        for scene, stones in zip(draft.scenes.all(), (17, 19), strict=False)
    ]
    page = visit(gm, "story_stones", draft.pk, phone=True)
    wait_until_live(page)
    page.get_by_label(storman.name).nth(0).fill("17")
    page.get_by_label(storman.name).nth(1).fill("19")
    draft_story(actor=gm, story=draft, seed=2)
    expect(handed_back(page)).to_have_value("\n\n".join(lines))
    page.reload()
    expect(handed_back(page)).to_have_count(2)
    assert {box.input_value() for box in handed_back(page).all()} == set(lines)


def test_unsaved_stones_outlast_a_cast_that_shrinks_to_one(visit, gm, draft, storman, ysolde):
    add_scene(actor=gm, story=draft, title="The mill")
    page = visit(gm, "story_stones", draft.pk)
    wait_until_live(page)
    page.get_by_label(storman.name).fill("17")
    page.get_by_label(ysolde.name).fill("3")
    reframe_story(actor=gm, story=draft, characters=[ysolde.pk])
    expect(handed_back(page)).to_have_value(f"Stones on {storman.name} in “The mill”: 17")
    press(page, "Dismiss")
    assert storman.name not in stored(page)
    page.reload()
    expect(page.get_by_label(ysolde.name)).to_have_value("3")

    # Nor are they dropped if their page was shut at the time.
    page.goto("about:blank")
    reframe_story(actor=gm, story=draft, characters=[storman.pk])
    page.go_back()
    expect(handed_back(page)).to_have_value(f"Stones on {ysolde.name} in “The mill”: 3")


def test_a_line_of_prose_in_a_conflict_survives_a_reload(visit, gm, owner, conflict):
    for who, label in ((gm, "What happened?"), (owner, "How the trait applies")):
        page = visit(who, "table", gm.campaign_id)
        page.get_by_label(label).fill("The bell fell.")
        page.reload()
        expect(page.get_by_label(label)).to_have_value("The bell fell.")


def test_the_chronicle_is_added_to_while_play_goes_on(visit, gm, story):
    abandon_story(actor=gm, story=story)
    page = visit(gm, "chronicle", gm.campaign_id)
    wait_until_live(page)
    adding = page.locator("details[id^=add-]").last
    adding.locator("summary").click()
    adding.get_by_role("textbox").fill("It rained.")
    post_message(actor=gm, text="Night fell.", kind="narration")
    expect(page.get_by_text("Night fell.").first).to_be_visible()
    expect(adding.get_by_role("textbox")).to_have_value("It rained.")
    page.reload()
    expect(adding.get_by_role("textbox")).to_have_value("It rained.")


def test_a_sheet_that_is_being_built_outlasts_a_pause_and_a_new_category(visit, gm, campaign):
    pause(actor=gm)
    page = visit(gm, "builder", campaign.pk)
    page.get_by_role("button", name="Add a trait to Knowledge").click()
    page.keyboard.type("Bees")
    press(page, "Lift the pause")
    expect(page.locator("#paused")).to_be_hidden()
    expect(page.get_by_label("Knowledge trait").last).to_have_value("Bees")
    page.goto("about:blank")  # A tally on its way would count a category that the page lacks.
    add_category(actor=gm, name="Faith", boxes=2)
    page.goto(reverse("builder", args=[campaign.pk]))
    expect(page.get_by_label("Knowledge trait").last).to_have_value("Bees")
    expect(page.get_by_role("button", name="Add a trait to Faith")).to_be_visible()


def test_a_pasted_sheet_outlasts_the_late_answer_to_a_notice_that_has_gone(visit, gm, campaign):
    pause(actor=gm)
    page = visit(gm, "paste_sheet", campaign.pk)
    page.get_by_label("The sheet").fill("Tam\nLife [ ][ ]")
    press(page, "Preview")
    page.locator("#previewed").wait_for()
    page.route("**/*?key=*", lambda route: route.abort())
    lifting = page.locator("#paused form").get_attribute("hx-post")
    page.route(f"**{lifting}", lambda route: (route.fetch(), route.abort()), times=1)
    page.evaluate(
        "addEventListener('act:done', () => addEventListener('act:over', () => (window.over = 1)))"
    )
    press(page, "Lift the pause")
    expect(page.locator("#paused")).to_be_hidden()
    page.unroute("**/*?key=*")
    page.wait_for_function("() => window.over")
    expect(page.get_by_label("The sheet")).to_have_value("Tam\nLife [ ][ ]")


def test_a_late_answer_empties_no_form_that_has_taken_its_place(visit, gm, conflict):
    page, asked = visit(gm, "table", gm.campaign_id), []
    wait_until_live(page)
    page.route("**/*?key=*", lambda route: asked.append(route))
    voiding = reverse("void_conflict", args=[conflict.pk])
    page.route(f"**{voiding}", lambda route: (route.fetch(), route.abort()), times=1)
    page.evaluate("document.addEventListener('act:done', () => (window.done = 1))")
    # Safari gives a button no focus.
    page.get_by_role("button", name="Call it off").dispatch_event("click")
    telling = page.locator(".telling [name=text]")
    telling.fill("They fled.")
    for route in asked:
        route.continue_()
    page.unroute("**/*?key=*")
    page.wait_for_function("() => window.done")
    expect(telling).to_have_value("They fled.")


def test_what_is_typed_while_saving_is_not_merged_with_itself(visit, gm):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page, held = visit(gm, "entry", entry.pk), []
    page.locator(".passage summary").first.click()
    text = page.get_by_label("Passage", exact=True)
    text.fill("He is tall. He lies")
    page.route(
        f"**{reverse('edit_passage', args=[entry.passages.get().pk])}",
        lambda r: held.append(r),
        times=1,
    )
    with page.expect_request(lambda request: request.method == "POST"):
        press(page, "Save")
    text.fill("He is tall. He lies often.")
    held[0].continue_()
    settle(page)
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(text).to_be_hidden()
    assert entry.passages.get().text == "He is tall. He lies often."


@pytest.mark.parametrize("reloaded", [True, False])
def test_a_correction_goes_on_from_a_save_whose_answer_was_lost(visit, gm, reloaded):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(gm, "entry", entry.pk)
    page.locator(".passage summary").first.click()
    text = page.get_by_label("Passage", exact=True)
    text.fill("He is tall. He owes 40.")
    lose_the_answer(page, reverse("edit_passage", args=[entry.passages.get().pk]))
    text.fill("He is tall. He owes 50.")
    page.unroute("**/*?key=*")
    if reloaded:
        page.reload()
        expect(text).to_have_value("He is tall. He owes 50.")
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(text).to_be_hidden()
    assert entry.passages.get().text == "He is tall. He owes 50."


def test_a_correction_waits_for_the_answer_that_is_being_fetched_again(visit, gm):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(gm, "entry", entry.pk)
    page.locator(".passage summary").first.click()
    text = page.get_by_label("Passage", exact=True)
    text.fill("He owes 40.")
    lose_the_answer(page, address := reverse("edit_passage", args=[entry.passages.get().pk]))
    text.fill("He owes 50.")
    asked, again = [], Delayed(page, f"**{address}")
    page.route("**/*?key=*", lambda route: asked.append(route))
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    with page.expect_request("**/*?key=*"):
        page.evaluate("dispatchEvent(new Event('online'))")
    until(page, lambda: len(asked) > 1)
    asked.pop().continue_()
    until(page, lambda: again.held)
    for route in list(asked):
        with page.expect_response(route.request.url):
            route.continue_()
    again.let_go()
    expect(text).to_be_hidden()
    assert entry.passages.get().text == "He owes 50."


def test_a_sheet_that_was_saved_unheard_hands_back_its_correction(visit, owner, storman):
    page = visit(owner, "edit_sheet", storman.pk)
    page.locator("[name=notes]").fill("He owes 40.")
    lose_the_answer(page, reverse("save_edit", args=[storman.pk]))
    page.locator("[name=notes]").fill("He owes 50.")
    editor = page.url
    page.goto("about:blank")
    page.unroute("**/*?key=*")
    page.goto(editor)
    expect(handed_back(page)).to_have_value("He owes 50.")
    expect(page.locator("[name=notes]")).to_have_value("He owes 40.")


def test_a_late_answer_that_leads_away_hands_back_what_a_later_save_failed_to_send(visit, owner):
    page = visit(owner, "new_entry", owner.campaign_id)
    address = page.locator("main form").get_attribute("action")
    page.locator("main [name=name]").fill("Tam")
    page.locator("main [name=text]").fill("He owes 40.")
    lose_the_answer(page, address, "Save the entry")
    page.locator("main [name=text]").fill("He owes 50.")
    page.get_by_role("button", name="Save the entry").press("Enter")
    expect(page.get_by_text("That was not sent")).to_be_visible()
    page.unroute("**/*?key=*")  # It asks again by itself.
    expect(handed_back(page)).to_have_value("He owes 50.")


def test_a_selection_stays_on_its_words_when_anothers_edit_arrives(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tam", text="He is old. He lies.")
    page = visit(owner, "entry", entry.pk)
    wait_until_live(page)
    page.locator(".passage summary").first.click()
    text = page.get_by_label("Passage", exact=True)
    text.evaluate("box => { box.focus(); box.setSelectionRange(6, 9) }")
    edit_passage(actor=gm, passage=entry.passages.get(), text="Tam fishes. He is old. He lies.")
    expect(text).to_have_value("Tam fishes. He is old. He lies.")
    page.keyboard.type("young")
    assert text.input_value() == "Tam fishes. He is young. He lies."


def lose_the_answer(page, address, save="Save"):
    page.route("**/*?key=*", lambda route: route.abort())
    page.route(f"**{address}", lambda route: route.fetch() and route.abort(), times=1)
    page.get_by_role("button", name=save, exact=True).press("Enter")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_each_tab_keeps_its_own_text_until_one_signs_out(visit, gm, campaign):
    first = visit(gm, "new_entry", campaign.pk)
    first.get_by_label("What do you know?").fill("Tam is tall.")
    second = first.context.new_page()
    second.goto(first.url)
    press(second, "Discard it")
    second.get_by_label("What do you know?").fill("Ann is short.")
    first.reload()
    expect(first.get_by_label("What do you know?")).to_have_value("Tam is tall.")
    second.goto("about:blank")
    first.reload()
    expect(first.get_by_label("What do you know?")).to_have_value("Tam is tall.")
    expect(handed_back(first)).to_have_value("Ann is short.")
    second.goto(first.url)
    first.locator("#menu summary").click()
    press(first, "Sign out")
    expect(first.get_by_text("You are signed out.")).to_be_visible()
    first.wait_for_load_state()
    second.get_by_label("What do you know?").fill("Ann is very short.")
    second.reload()
    assert "Ann" not in stored(second)
    assert "Tam" not in stored(second)


def set_hidden(page, hidden):
    page.evaluate(
        f"Object.defineProperty(document, 'hidden', {{ value: {hidden}, configurable: true }})"
    )
    page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")


@pytest.mark.parametrize("copied", [False, True])
def test_a_tab_out_of_sight_may_be_killed_without_losing_its_text(visit, gm, campaign, copied):
    first = visit(gm, "new_entry", campaign.pk)
    second = first.context.new_page()
    second.goto(first.url)
    wait_until_live(second)
    first.get_by_label("What do you know?").fill("Tam is tall.")
    set_hidden(first, "true")
    if copied:
        second.reload()
        expect(second.get_by_label("What do you know?")).to_have_value("Tam is tall.")
    second.get_by_label("What do you know?").fill("Ann is short.")
    assert "Tam is tall." in stored(second)
    kept_once = stored(second).count("Tam is tall.")
    set_hidden(first, "false")
    assert stored(first).count("Tam is tall.") == kept_once


def test_a_guest_who_comes_back_to_the_same_browser_finds_their_text(visit, gm, owner):
    owner.user.is_guest = True
    owner.user.set_unusable_password()
    owner.user.save()
    page = visit(owner, "new_entry", gm.campaign_id)
    page.get_by_label("What do you know?").fill("Tam is tall.")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.goto(reverse("join", args=[issue_reentry(actor=gm, member=owner).code]))
    with page.expect_navigation():
        page.locator("main form .primary").click()
    page.goto(reverse("new_entry", args=[gm.campaign_id]))
    expect(page.get_by_label("What do you know?")).to_have_value("Tam is tall.")


def test_a_whisper_whose_hearer_has_left_is_not_restored_for_everyone(visit, gm, owner, other):
    page = visit(owner, "table", gm.campaign_id)
    composer = page.locator("form.composer").first
    composer.locator("summary").click()
    composer.get_by_label("Piet").check()
    composer.locator("textarea").fill("I took it.")
    page.goto(reverse("account"))
    remove_member(actor=gm, member=other)
    page.goto(reverse("table", args=[gm.campaign_id]))
    expect(handed_back(page)).to_have_value("I took it.")
    expect(composer.locator("textarea")).to_have_value("")


def test_a_line_sent_from_the_whole_feed_leaves_what_is_typed_at_the_table(visit, gm, owner):
    page = visit(owner, "table", gm.campaign_id)
    wait_until_live(page)
    page.locator("form.composer textarea").fill("A long speech.")
    page.locator("#feed a[data-dialog][href*=feed]").first.click()
    whole = page.locator("#composer-whole textarea")
    whole.fill("Brb")
    whole.press("Enter")
    expect(whole).to_have_value("")
    page.reload()
    expect(page.locator("form.composer textarea")).to_have_value("A long speech.")


def test_what_a_retry_does_not_carry_outlasts_its_page(visit, owner):
    page = visit(owner, "table", owner.campaign_id)
    box, address = (
        page.locator("form.composer textarea"),
        reverse("post_message", args=[owner.campaign_id]),
    )
    page.route(f"**{address}", lambda route: route.abort(), times=1)
    box.fill("First.")
    box.press("Enter")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    box.fill("First. Second.")
    # The retry arrives, but the page is left before it has heard so.
    page.route(f"**{address}", lambda route: (route.fetch(), route.abort()), times=1)
    page.route("**/arrived/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        press(page, "Try again")
    page.goto("about:blank")
    page.unroute("**/arrived/*")
    page.go_back()
    expect(box).to_have_value("Second.")


def test_a_pasted_sheet_is_kept_while_its_new_category_is_filed(visit, owner):
    page, sheet = visit(owner, "paste_sheet", owner.campaign_id), "Ann\nFaith: Fire [ ]\nLife [ ]"
    page.get_by_label("The sheet").fill(sheet)
    press(page, "Preview")
    page.locator("[name=file_under]").select_option("knowledge")
    page.reload()
    expect(page.get_by_label("The sheet")).to_have_value(sheet)


def test_a_previewed_sheet_outlasts_another_tabs_until_it_is_added(visit, owner):
    first, sheet = visit(owner, "paste_sheet", owner.campaign_id), "Ann\nLife [ ]"
    first.get_by_label("The sheet").fill(sheet)
    press(first, "Preview")
    expect(first.get_by_role("heading", name="Ann")).to_be_focused()
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_label("The sheet")).to_have_value(sheet)
    second.get_by_label("The sheet").fill("Bea\nLife [ ]")
    first.reload()
    expect(first.get_by_label("The sheet")).to_have_value(sheet)
    press(first, "Preview")
    press(first, "Add to the party")
    expect(first.get_by_role("heading", level=1)).to_have_text("Ann")
    assert "Ann" not in stored(first)


def test_dismissing_some_words_leaves_all_others(visit, owner, other):
    game = seated(owner, other)
    page = visit(owner, "new_entry", owner.campaign_id)
    page.locator("textarea").first.fill("He sells cheese.")
    page.goto(reverse("heel_game", args=[game.pk]))
    wait_until_live(page)
    page.get_by_label("Slip 1", exact=True).fill("cheese")
    page.get_by_label("Slip 2", exact=True).fill("moths")
    move(game, owner, other)
    page.get_by_role("button", name="Dismiss").first.click()
    page.reload()
    expect(handed_back(page)).to_have_value("moths")
    assert "He sells cheese." in stored(page)


def test_a_single_line_that_is_handed_back_stays_until_it_is_dismissed(visit, owner, other):
    game = seated(owner, other)
    page = visit(owner, "heel_game", game.pk)
    wait_until_live(page)
    page.get_by_text("Rename the hero").click()
    page.get_by_label("The hero’s persona").fill("Moth Man")
    move(game, owner, other)
    expect(handed_back(page)).to_have_value("Moth Man")
    page.reload()
    expect(handed_back(page)).to_have_value("Moth Man")
    press(page, "Dismiss")
    assert "Moth Man" not in stored(page)


def test_words_outlast_a_form_that_another_window_sent(visit, owner, other):
    page = visit(owner, "heel_game", seated(owner, other).pk)
    wait_until_live(page)
    second = page.context.new_page()
    second.goto(page.url)
    page.get_by_label("Slip 1", exact=True).fill("moths")
    press(second, "Deal")
    expect(handed_back(page)).to_have_value("moths")
    page.reload()
    expect(handed_back(page)).to_have_value("moths")


def test_narration_meets_what_was_told_meanwhile(visit, owner, other):
    game = seated(owner, other)
    play_until("stake", game, owner, other, episode=5)
    page = visit(other, "heel_game", game.pk)
    wait_until_live(page)
    page.locator("#line-scenario-5").fill("A flood.")
    Api(other).post(f"heel/{game.pk}/stake/", tokens=[5, 0], text="A fire.")
    page.locator("#tell-scenario-5").get_by_role("button", name="Save").press("Enter")
    expect(page.locator("#step .caption")).to_contain_text("A flood.")
    expect(page.locator("#step .caption")).to_contain_text("A fire.")
    assert "A flood." not in stored(page)

    move(game, owner, other)
    page.locator("#line-setting-0").fill("The moon")
    Api(owner).post(f"heel/{game.pk}/narrate/", part="setting", text="A barn")
    expect(page.locator("#setting .caption")).to_have_text("A barn")
    page.locator("#setting").get_by_role("button", name="Save").press("Enter")
    expect(page.get_by_role("button", name="Save with mine")).to_be_visible()
    Api(owner).post(f"heel/{game.pk}/strike/", text="Biff.")
    expect(page.locator("#blows")).to_contain_text("Biff.")
    expect(page.get_by_role("button", name="Save with mine")).to_be_visible()


def test_what_is_typed_before_the_scripts_come_is_kept(visit, gm, owner):
    entry, page, held = write_entry(actor=gm, name="Tom"), visit(owner), []
    box = page.get_by_label("New passage")
    page.goto(reverse("entry", args=[entry.pk]))
    box.fill("An older draft.")
    page.route("**/js/page*.js", lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    box.fill("Typed early.")
    held[0].continue_()
    wait_until_live(page)
    add_passage(actor=gm, entry=entry, text="He is tall.")
    expect(page.locator(".prose")).to_have_text("He is tall.")
    assert box.input_value() == "Typed early."
    page.reload()
    expect(box).to_have_value("Typed early.")
    expect(handed_back(page)).to_have_value("An older draft.")


def test_a_discarded_draft_is_brought_back_beside_newer_words(visit, gm):
    page = visit(gm, "new_entry", gm.campaign_id)
    box = page.get_by_label("What do you know?")
    box.fill("Tam is tall.")
    page.reload()
    press(page, "Discard it")
    box.fill("Ann")
    press(page, "Bring it back")
    expect(handed_back(page)).to_have_value("Tam is tall.", timeout=5000)
    page.reload()
    expect(box).to_have_value("Ann")
    expect(handed_back(page)).to_have_value("Tam is tall.")


def test_a_stopped_whisper_is_kept_until_it_is_dismissed(visit, gm, owner, other):
    page = visit(owner, "table", gm.campaign_id)
    wait_until_live(page)
    composer = page.locator("form.composer").first
    composer.locator("summary").click()
    composer.get_by_label("Piet").check()
    composer.locator("textarea").fill("I took it.")
    remove_member(actor=gm, member=other)
    expect(handed_back(page)).to_have_value("I took it.")
    page.reload()
    assert "I took it." in stored(page)
    expect(handed_back(page)).to_have_value("I took it.")
    press(page, "Dismiss")
    assert "I took it." not in stored(page)


def test_a_tab_keeps_text_again_once_its_writer_has_signed_in_again(visit, gm):
    page = visit(gm, "new_entry", gm.campaign_id)
    second = page.context.new_page()
    second.goto(page.url)
    second.locator("#menu summary").click()
    press(second, "Sign out")
    expect(second.get_by_text("You are signed out.")).to_be_visible()
    second.wait_for_load_state()
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": Pages(gm).cookies[name].value, "url": visit.server.url}
    page.context.add_cookies([cookie])
    second.goto(page.url)
    page.get_by_label("What do you know?").fill("Tam is tall.")
    page.reload()
    assert "Tam is tall." in stored(page)


def test_each_window_brings_back_the_draft_that_it_discarded(visit, gm):
    first = visit(gm, "new_entry", gm.campaign_id)
    box = first.get_by_label("What do you know?")
    box.fill("Tam is tall.")
    first.reload()
    second = first.context.new_page()
    second.goto(first.url)
    second.get_by_label("What do you know?").fill("Ann is short.")
    press(first, "Discard it")
    press(first, "Bring it back")
    expect(box).to_have_value("Tam is tall.", timeout=5000)


def test_settling_a_clash_still_hides_the_prep(visit, gm, draft):
    encounter = draft.encounters.first()
    prepare_encounter(actor=gm, encounter=encounter, notes="A door.")
    reveal_encounter(actor=gm, encounter=encounter)
    page = visit(gm, "encounter_prep", encounter.pk)
    page.locator("[name=notes]").fill("A trapped door.")
    prepare_encounter(actor=gm, encounter=encounter, notes="A red door.")
    press(page, "Hide this prep")
    expect(page.get_by_role("alert")).to_contain_text("A red door.")
    settle(page)
    press(page, "Save with mine")
    page.wait_for_url("**/table/")
    encounter.refresh_from_db()
    assert (encounter.notes, encounter.revealed) == ("A trapped door.", False)


def test_a_waiting_line_that_is_typed_over_is_handed_back(visit, owner):
    page = visit(owner, "table", owner.campaign_id)
    wait_until_live(page)
    page.route("**/feed/say/", lambda route: None)  # The first line is never answered.
    box = page.locator("form.composer textarea")
    for line in ("I open the door.", "Then I run."):
        box.fill(line)
        box.press("Enter")
    box.fill("Wait")
    expect(handed_back(page)).to_have_value("Then I run.")


def test_a_line_that_is_typed_over_on_its_way_is_handed_back_until_it_arrives(visit, gm):
    page = visit(gm, "table", gm.campaign_id)
    wait_until_live(page)
    box, slow = page.get_by_label("What you say"), Delayed(page, "**/feed/say/")
    box.fill("The door opens.")
    box.press("Enter")
    box.fill("Wait")
    until(page, lambda: slow.held)
    slow.held[0].abort()
    expect(handed_back(page)).to_have_value("The door opens.")
    press(page, "Try again")
    expect(page.locator("#feed-lines .said")).to_contain_text("The door opens.")
    expect(handed_back(page)).to_have_count(0)
    assert "door" not in stored(page)


@pytest.mark.parametrize("reloaded", [False, True])
def test_reasons_that_are_typed_over_outlast_their_draws(visit, gm, owner, conflict, reloaded):
    table = TablePage(visit, owner)
    slow = Delayed(table.page, "**/draw/")
    for trait in ("Arrogant", "Talkative"):
        table.why.fill(f"Ever so {trait}")
        table.button(trait).click()
    table.why.fill("Next")
    if reloaded:
        table.page.reload()
    else:
        pause(actor=gm)
        slow.let_go()
    expect(handed_back(table.page)).to_have_count(2)
    words = {box.input_value() for box in handed_back(table.page).all()}
    assert words == {"Ever so Arrogant", "Ever so Talkative"}


def test_a_waiting_passage_that_is_typed_over_outlasts_a_refusal(visit, gm):
    entry = write_entry(actor=gm, name="Tom", text="He is old.")
    page = visit(gm, "entry", entry.pk)
    for summary in (".rewording > summary", "#new-passage > summary"):
        page.locator(summary).click()
    edit, new = page.locator(".rewording > form"), page.locator("#new-passage form")
    slow = Delayed(page, "**" + edit.get_attribute("action"))
    edit.locator("textarea").fill("")
    press(edit, "Save")
    new.locator("textarea").fill("He owes us.")
    new.get_by_role("button").last.click()
    new.locator("textarea").fill("He lies.")
    slow.let_go()
    expect(handed_back(page)).to_have_value("He owes us.")


def test_a_save_that_was_lost_is_not_taken_for_arrived(visit, gm, draft):
    type(draft).objects.filter(pk=draft.pk).update(setting="A fen.", premise="One. Two.")
    page = visit(gm, "edit_story", draft.pk)
    title, setting, premise = (page.get_by_label(name) for name in ("Title", "Setting", "Premise"))
    title.fill("A new title")
    premise.fill("One.\n\nTwo.")
    page.route("**/reframe/", lambda route: route.abort(), times=1)
    press(page, "Save the frame")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    setting.fill("A cold fen.")
    page.reload()
    expect(setting).to_have_value("A cold fen.")
    press(page, "Save the frame")
    expect(premise).to_have_count(0)
    draft.refresh_from_db()
    assert (draft.title, draft.premise) == ("A new title", "One.\n\nTwo.")
