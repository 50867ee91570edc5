"""Taps made while an answer is slow are done in their order, or said not to be."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.clocks.commands import add_clock
from campaigns.journal.commands.entries import write_entry
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.scenes import add_scene, reveal_scene
from campaigns.table.commands.opening import Opposition, open_conflict
from campaigns.table.commands.pausing import pause
from campaigns.table.commands.resolving import void_conflict
from tests.browser.checks import Delayed, press, settle, until, wait_until_live
from tests.browser.table_page import TablePage
from tests.browser.test_lost_answers import MAGIC, lose
from tests.pictures import picture
from tests.table.play import with_options


def hold(form):
    return Delayed(form.page, "**" + form.get_attribute("action"))


def test_stop_does_not_overtake_the_draws_before_it(visit, owner, play, conflict, storman, dice):
    dice.extend([1, 1])
    table = TablePage(visit, owner)
    first = hold(table.page.locator("form.draw"))
    for name in ("Arrogant", "Talkative", "Stop"):
        table.button(name).click()
    first.let_go()
    settle(table.page)
    side = play.side(storman)
    assert (len(side.dice), side.standing) == (2, True)


def test_trying_again_does_not_overtake_a_draw(visit, owner, play, conflict, storman):
    table = TablePage(visit, owner)
    lose(table.page, "**/stand/", arrives=False)
    table.tap("Stop", table.dock)
    drawing = hold(table.page.locator("form.draw"))
    table.button("Arrogant").click()
    press(table.page, "Try again")
    assert table.page.locator("form.htmx-request").count() == 1
    with table.page.expect_response("**/stand/"):
        drawing.let_go()


def test_closing_a_dialog_drops_no_tap(visit, gm, play, conflict, storman, dice):
    dice.extend([1, 1])
    table = TablePage(visit, gm)
    table.tap("Roll for them", table.side(storman))
    first = hold(table.dialog.locator("form.draw"))
    for name in ("Arrogant", "Talkative", "Stop"):
        table.button(name, table.dialog).click()
    table.page.keyboard.press("Escape")
    expect(table.page.locator("[data-loaded]")).to_have_count(0)
    first.let_go()
    table.sees("Stopped", table.side(storman))
    assert len(play.side(storman).dice) == 2


@pytest.mark.parametrize("closed", [False, True])
def test_prep_is_revealed_after_a_slow_save(visit, gm, story, closed):
    page = visit(gm, "story", story.pk)
    page.locator("a[data-dialog][href*='/encounters/']").first.click()
    page.locator("#prep [name=notes]").fill("A monk.")
    saving = hold(page.locator("#prep"))
    if not closed:
        press(page, "Save the prep")
    press(page, "Reveal this prep")
    if closed:
        page.keyboard.press("Escape")
        expect(page.locator("[data-loaded]")).to_have_count(0)
    with page.expect_response("**/reveal/"):
        saving.let_go()
    assert story.encounters.get(notes="A monk.").revealed


@pytest.mark.parametrize("title", ["", "The monk"])
def test_a_reveal_that_waits_shows_nothing_written_meanwhile(visit, gm, story, title):
    encounter = story.encounters.first()
    page = visit(gm, "story", story.pk)
    page.locator(f"a[data-dialog][href*='/encounters/{encounter.pk}/']").first.click()
    first = hold(page.locator("#another-idea"))
    press(page, "Another")
    if title:
        page.locator("#prep [name=title]").fill(title)
    press(page, "Reveal this prep")
    prepare_encounter(actor=gm, encounter=encounter, notes="He did it.")
    with page.expect_response("**/reveal/"):
        first.let_go()
    encounter.refresh_from_db()
    assert (encounter.title, encounter.notes, encounter.revealed) == (title, "He did it.", False)


def test_a_tap_that_waits_takes_nothing_typed_or_ticked_after_it(visit, gm, campaign, story):
    add_clock(actor=gm, name="Tide", size=4)
    table = TablePage(visit, gm)
    table.tap("Clocks")
    table.dialog.get_by_text("Add a clock").click()
    first = hold(table.dialog.locator("form").first)
    name, shown = table.dialog.locator("[name=name]"), table.dialog.get_by_role("checkbox")
    table.button("Tick", table.dialog).click()
    name.fill("Traitor")
    table.button("Add it").click()
    name.fill("Moon")
    shown.check()
    table.button("Add it").press("Enter")
    expect(table.dialog).to_contain_text("That was not sent")
    first.let_go()
    settle(table.page)
    assert set(campaign.clocks.values_list("name", "shown")) == {
        ("Tide", False),
        ("Traitor", False),
    }
    assert (name.input_value(), shown.is_checked()) == ("Moon", True)


def test_the_pause_waits_for_no_draw(visit, owner, conflict):
    table = TablePage(visit, owner)
    first = hold(table.page.locator("form.draw"))
    table.button("Arrogant").click()
    with table.page.expect_response("**/pause/"):
        table.button("Pause").click()
    first.let_go()


def test_the_pause_does_not_overtake_its_own_lifting(visit, gm, campaign, conflict):
    pause(actor=gm)
    table = TablePage(visit, gm)
    lifting = hold(table.page.locator("#paused form"))
    table.page.locator("#paused button").click()
    table.page.locator("#x-card button").click()
    lifting.let_go()
    settle(table.page)
    assert campaign.events.latest("seq").kind == "table.paused"


def test_typed_faces_are_each_spent_once(visit, gm, campaign, story, storman):
    with_options(campaign, dice="typed")
    open_conflict(actor=gm, story=story, against=[Opposition(storman.pk)])
    page = TablePage(visit, gm).page
    first, box = hold(page.locator("form.side-acts")), page.get_by_label("Faces rolled for more")
    box.focus()
    page.keyboard.type("4\n6\n6")
    first.let_go()
    settle(page)
    spent = campaign.events.filter(kind="conflict.spent").order_by("seq")
    assert [event.data["dice"] for event in spent] == [[4], [6]]
    assert box.input_value() == "6"


def test_a_choice_made_while_saving_is_saved_next(visit, gm):
    entry = write_entry(actor=gm, name="Tom", kind="person", text="He did it.")
    page = visit(gm, "entry", entry.pk)
    wait_until_live(page)
    page.locator(".rewording > summary").click()
    form = page.locator(".rewording > form")
    first = hold(form)
    form.locator("textarea").fill("He is the killer.")
    press(form, "Save")
    form.get_by_label("GM only").check()
    press(form, "Save")
    first.let_go()
    settle(page)
    assert entry.passages.get().secrecy == "gm"


def test_a_second_picture_is_kept_and_said_to_be_unsent(visit, gm, story):
    table = TablePage(visit, gm)
    table.tap("Show the table")
    first, file = hold(table.dialog.locator("form").first), table.dialog.locator("[type=file]")
    for name in ("map.png", "letter.png"):
        file.set_input_files({"name": name, "mimeType": "image/png", "buffer": picture()})
        table.button("Show the picture").press("Enter")
    expect(table.dialog).to_contain_text("That was not sent")
    first.let_go()
    settle(table.page)
    assert file.input_value().endswith("letter.png")


def test_a_second_choice_of_stones_opens_no_second_conflict(visit, gm, story, storman):
    table = TablePage(visit, gm)
    table.open_encounter(str(story.encounters.filter(character=storman).first()))
    first = hold(table.dialog.locator("form", has=table.page.locator(".stone-choices")))
    sent = []
    table.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    for name in ("1 stone", "2 stones"):
        press(table.dialog, name)
    first.let_go()
    expect(table.page.locator(".toast")).to_contain_text("changed just as you tapped")
    assert len(sent) == 1


def test_revealing_an_entry_does_not_overtake_the_hiding_of_its_passage(visit, gm):
    entry = write_entry(actor=gm, name="Tom", text="He did it.", secrecy="gm")
    page = visit(gm, "entry", entry.pk)
    wait_until_live(page)
    page.locator(".rewording > summary").click()
    form = page.locator(".rewording > form")
    first = hold(form)
    form.get_by_label("GM only").check()
    press(form, "Save")
    press(page, "Reveal it, and show the table")
    first.let_go()
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    entry.refresh_from_db()
    assert (entry.secrecy, entry.passages.get().secrecy) == ("gm", "gm")


def test_a_reveal_whose_save_was_not_done_does_not_go_with_a_later_one(visit, gm, story):
    page = visit(gm, "story", story.pk)
    page.locator("a[data-dialog][href*='/encounters/']").first.click()
    taking = hold(page.locator("#prep"))
    press(page, "Take it")
    page.locator("#prep [name=stones]").fill("3")
    press(page, "Reveal this prep")
    taking.let_go()
    expect(page.get_by_role("dialog")).to_contain_text("was not done")
    page.locator("#prep [name=notes]").fill("The monk did it.")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.locator("#prep [name=stones]").press("Enter")
    expect(page.locator("[data-loaded]")).to_have_count(0)
    settle(page)
    assert len(sent) == 1
    assert not story.encounters.get(notes="The monk did it.").revealed


def test_a_second_pick_from_a_list_is_kept_and_said_to_be_unsent(visit, gm, story):
    entries = [write_entry(actor=gm, name=name) for name in ("Map", "Letter")]
    table = TablePage(visit, gm)
    table.tap("Show the table")
    first, picked = hold(table.dialog.locator("form").last), table.dialog.locator("select")
    for entry in entries:
        picked.select_option(label=entry.name)
        table.button("Show the entry").press("Enter")
    expect(table.dialog).to_contain_text("That was not sent")
    first.let_go()
    settle(table.page)
    expect(picked).to_have_value(str(entries[1].pk))


def test_a_tick_that_is_taken_back_is_said_to_be_unsent(visit, gm, story):
    table = TablePage(visit, gm)
    table.tap("Clocks")
    first = hold(table.dialog.locator("form"))
    table.dialog.locator("[name=name]").fill("Traitor")
    for shown in (True, False):
        table.dialog.get_by_role("checkbox").set_checked(shown)
        table.button("Add it").press("Enter")
    expect(table.dialog).to_contain_text("That was not sent")
    first.let_go()


def test_a_dialog_that_is_opened_again_repeats_no_tap(visit, gm, play, conflict, storman):
    table = TablePage(visit, gm)
    first = Delayed(table.page, "**/draw/")
    for _ in range(2):
        table.page.keyboard.press("Escape")
        table.button("Roll for them", table.side(storman)).press("Enter")
        table.button(MAGIC, table.dialog).press("Enter")
    expect(table.dialog).to_contain_text("That was not sent")
    first.let_go()
    settle(table.page)
    assert len(play.side(storman).dice) == 1


@pytest.mark.parametrize("arrives", [False, True])
def test_the_next_page_tells_of_a_tap_that_has_not_arrived(visit, owner, conflict, arrives):
    table, held = TablePage(visit, owner), []
    table.page.route("**/draw/", lambda route: held.append(route.fetch() if arrives else route))
    table.button(MAGIC).click()
    until(table.page, lambda: held)
    with table.page.expect_request_finished(lambda request: "/arrived/" in request.url):
        table.page.goto(reverse("home"))
    expect(table.page.get_by_text("may not have been done")).to_have_count(0 if arrives else 1)


def test_the_next_page_tells_of_an_option_that_was_waiting(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    hold(page.locator("#dice form"))
    for dice in ("typed", "server"):
        page.locator(f"#dice [value={dice}]").check()
    page.goto(reverse("home"))
    expect(page.locator(".toast")).to_contain_text("Your last tap was not done")


@pytest.mark.parametrize("paused", [False, True])
def test_a_waiting_draw_keeps_a_reason_that_has_left_its_box(visit, gm, owner, conflict, paused):
    table = TablePage(visit, owner)
    first = hold(table.page.locator("form.draw"))
    table.button("Arrogant").click()
    table.why.fill("I talk him down")
    table.button("Talkative").click()
    table.why.fill("")
    if paused:
        pause(actor=gm)
        first.let_go()
        expect(table.page.get_by_label("What you had typed")).to_have_value("I talk him down")
    else:
        first.let_go()
        table.sees("I talk him down")


def test_a_choice_that_stays_for_further_words_can_be_taken_back(visit, gm):
    entry = write_entry(actor=gm, name="Tom", text="He did it.")
    page = visit(gm, "entry", entry.pk)
    page.locator(".rewording > summary").click()
    form = page.locator(".rewording > form")
    first = hold(form)
    form.get_by_label("GM only").check()
    press(form, "Save")
    form.locator("textarea").fill("He did it twice.")
    first.let_go()
    settle(page)
    form.get_by_label("Everyone").check()
    press(form, "Save")
    settle(page)
    assert entry.passages.get().secrecy == "public"


def test_a_save_that_waits_keeps_its_readers_when_the_old_ones_are_ticked_again(visit, gm):
    entry = write_entry(actor=gm, name="Tom", text="He is tall.")
    page = visit(gm, "entry", entry.pk)
    page.locator(".rewording > summary").click()
    form = page.locator(".rewording > form")
    first = hold(form)
    form.locator("textarea").fill("He is old.")
    press(form, "Save")
    form.get_by_label("GM only").check()
    form.locator("textarea").fill("He did it.")
    press(form, "Save")
    form.get_by_label("Everyone").check()
    first.let_go()
    until(page, lambda: entry.passages.get().text == "He did it.")
    settle(page)
    assert entry.passages.get().secrecy == "gm"
    expect(form.get_by_label("Everyone")).to_be_checked()


def test_a_line_that_waits_is_said_though_the_feed_is_closed(visit, owner, conflict):
    table = TablePage(visit, owner)
    opener = table.page.locator("a[data-dialog][href*=feed]:visible").first
    opener.click()
    first, box = hold(table.dialog.locator(".composer")), table.dialog.get_by_label("What you say")
    box.focus()
    table.page.keyboard.type("One\nTwo\nThr")
    table.page.keyboard.press("Escape")
    expect(table.page.locator("[data-loaded]")).to_have_count(0)
    first.let_go()
    expect(table.page.locator("#feed-lines .said .prose")).to_have_text(["One", "Two"])
    opener.click()
    expect(box).to_have_value("Thr")


def test_an_answer_leaves_what_was_typed_before_its_dialog_closed(visit, gm, story):
    page = visit(gm, "story", story.pk)
    opener, notes = page.locator("a[href*='/encounters/']").first, page.locator("#prep textarea")
    opener.click()
    notes.fill("A monk.")
    saving = hold(page.locator("#prep"))
    press(page, "Save the prep")
    notes.fill("A nun.")
    page.keyboard.press("Escape")
    expect(page.locator("[data-loaded]")).to_have_count(0)
    saving.let_go()
    expect(page.locator("main")).to_contain_text("A monk.")
    opener.click()
    expect(notes).to_have_value("A nun.")
    press(page, "Save the prep")
    expect(page.locator("main")).to_contain_text("A nun.")


def test_the_next_page_tells_of_a_line_a_move_or_a_draft_that_waited(visit, gm, draft):
    for title in ("Gate", "Hall", "Crypt"):
        add_scene(actor=gm, story=draft, title=title)
    page = visit(gm, "table", gm.campaign_id)

    def leave_for(route, *args):
        page.goto(reverse(route, args=args))
        expect(page.locator(".toast")).to_contain_text("Your last tap was not done")

    hold(page.locator(".composer"))
    page.get_by_label("What you say").focus()
    page.keyboard.type("One\nTwo\n")
    leave_for("story", draft.pk)
    Delayed(page, "**/move/")
    for _ in range(2):
        page.locator(".grip").first.press("ArrowDown")
    leave_for("story", draft.pk)
    Delayed(page, "**/plot/")
    page.locator("#plot [name=villain]").fill("Old Mother Quill")
    page.locator("#drafting .draft-line button").click()
    leave_for("home")


@pytest.mark.parametrize("arrives", [False, True])
def test_the_next_page_tells_of_a_pause_behind_which_a_line_arrived(visit, gm, conflict, arrives):
    table, held = TablePage(visit, gm), []
    table.page.route("**/pause/", lambda route: held.append(route.fetch() if arrives else route))
    address = table.page.locator(".composer").get_attribute("action")
    table.page.route(f"**{address}", lambda route: held.append(route.fetch()))
    table.button("Pause").click()
    table.page.get_by_label("What you say").fill("Wait")
    table.page.keyboard.press("Enter")
    until(table.page, lambda: len(held) == 2)
    with table.page.expect_request_finished(lambda request: "/arrived/" in request.url):
        table.page.goto(reverse("journal", args=[gm.campaign_id]))
    expect(table.page.get_by_text("may not have been done")).to_have_count(0 if arrives else 1)


def test_a_draft_that_waits_for_the_plot_has_the_danger_that_was_tapped(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    saving = Delayed(page, "**/plot/")
    page.locator("#plot [name=villain]").fill("Old Mother Quill")
    page.locator("#drafting [value=gentle]").check()
    press(page, "Draft the story")
    page.locator("#drafting [value=deadly]").check()
    with page.expect_request("**/draft/") as drafting:
        saving.let_go()
    assert "danger=gentle" in drafting.value.post_data


def test_a_draft_does_not_overtake_a_move_that_waits_for_the_plot(visit, gm, draft):
    draft_story(actor=gm, story=draft, seed=1)
    moved = draft.scenes.order_by("position")[1]
    page = visit(gm, reverse("story", args=[draft.pk]) + f"?scene={moved.pk}")
    page.evaluate("for (const one of document.querySelectorAll('main details')) one.open = true")
    saving = Delayed(page, "**/plot/")
    page.locator("#plot [name=villain]").fill("Old Mother Quill")
    page.get_by_title("Move later").click()
    press(page, "Draft again")
    with page.expect_response("**/draft/"):
        saving.let_go()
    assert draft.scenes.filter(pk=moved.pk, prompt=moved.prompt).exists()


def test_a_reveal_that_waits_for_two_saves_does_not_turn_into_a_hiding(visit, gm, story):
    scene = add_scene(actor=gm, story=story)
    page = visit(gm, "story_scenes", story.pk)
    villain, saving = page.locator("#plot [name=villain]"), Delayed(page, "**/plot/")
    villain.fill("Quill")
    press(page, "Reveal")
    villain.fill("Old Mother Quill")
    page.locator("#plot .plot-head button").first.click()
    reveal_scene(actor=gm, scene=scene)
    saving.let_go()
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    settle(page)
    assert story.scenes.get().revealed


def test_acts_that_wait_for_one_save_go_one_by_one(visit, gm, story):
    page = visit(gm, "story", story.pk)
    page.locator("a[data-dialog][href*='/encounters/']").first.click()
    page.locator("#prep [name=notes]").fill("A monk.")
    saving, marking = hold(page.locator("#prep")), Delayed(page, "**/mark/")
    for name in ("Mark played", "Reveal this prep", "Mark played"):
        press(page, name)
    saving.let_go()
    until(page, lambda: marking.held)
    with page.expect_response("**/reveal/"):
        marking.let_go()
    kinds = gm.campaign.events.order_by("-seq").values_list("kind", flat=True)
    assert list(kinds[:3]) == ["encounter.revealed", "encounter.played", "prep.changed"]


def test_no_tap_overtakes_a_correction_that_asks_after_its_last_save(visit, gm):
    entry = write_entry(actor=gm, name="Tam", text="He is tall.")
    page = visit(gm, "entry", entry.pk)
    page.evaluate("for (const one of document.querySelectorAll('main details')) one.open = true")
    text, asked = page.get_by_label("Passage", exact=True), []
    lose(page, "**/edit/", arrives=False)
    text.fill("He owes 40.")
    press(page, "Save")
    expect(page.get_by_text("did not arrive")).to_be_visible()
    page.route("**/arrived/*", lambda route: asked.append(route))
    text.fill("He owes 50.")
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    page.get_by_label("New passage").fill("He has paid.")
    press(page, "Add it")
    assert page.locator("form.htmx-request").count() == 0
    until(page, lambda: asked)
    with page.expect_response("**/passages/"):
        for route in list(asked):
            route.continue_()
    assert [one.text for one in entry.passages.order_by("pk")] == ["He owes 50.", "He has paid."]


def test_a_refusal_outlasts_the_form_that_was_tapped(visit, gm, owner, conflict):
    table = TablePage(visit, owner)
    stopping = hold(table.page.locator("form.stop"))
    table.button("Stop").click()
    void_conflict(actor=gm, conflict=conflict)
    stopping.let_go()
    expect(table.page.locator("form.stop")).to_have_count(0)
    expect(table.page.locator(".toast")).to_contain_text("conflict")


def test_a_page_with_no_socket_fetches_again_what_its_act_has_done(visit, gm):
    page = visit(gm, "account")
    form = page.locator("form.inline-form").first
    form.get_by_role("textbox").fill("Gwendolen")
    page.route(page.url, lambda route: route.abort(), times=1)
    form.get_by_role("button").click()
    expect(page.locator(".toast")).to_contain_text("Your name is saved")
    expect(form.get_by_role("textbox")).to_have_value("Gwendolen")


@pytest.mark.parametrize("late", ["One fewer", "Remove this trait", "GM only", None])
def test_a_change_that_missed_its_save_is_told_on_the_next_page(visit, gm, storman, late):
    if late == "GM only":
        page = visit(gm, "new_entry", gm.campaign_id)
        page.get_by_label("Name", exact=True).fill("Old Tom")
    else:
        page = visit(gm, "edit_sheet", storman.pk)
        page.get_by_role("button", name="One more").first.click()
    slow = Delayed(page, lambda url: url.endswith(("/save/", "/write/")))
    page.get_by_role("button", name="Save").click()
    if late:
        page.get_by_role("radio" if late == "GM only" else "button", name=late).first.click()
    with page.expect_navigation():
        slow.let_go()
    wait_until_live(page)
    expect(page.locator(".toast", has_text="last change was not saved")).to_have_count(
        1 if late else 0
    )
