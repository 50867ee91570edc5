"""A tap lands on what was seen, once, and what it leaves on the screen stays true."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.clocks.commands import add_clock
from campaigns.handouts.commands import prepare_picture, show_entry, show_picture, switch_handout
from campaigns.heel.commands import play as heel
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.journal.commands.entries import write_entry
from campaigns.models.conflict import RolledDie
from campaigns.models.session import Holding
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.scenes import add_scene, reveal_scene
from campaigns.table.commands.opening import Opposition, open_conflict
from campaigns.table.commands.pausing import pause
from campaigns.table.commands.sessions import take_seat
from characters.commands.spending import spend_reward
from heartbreaker.rules.rewards import Order
from tests.browser.checks import (
    Delayed,
    middle,
    press,
    settle,
    stop_the_clock,
    until,
    wait_until_live,
)
from tests.browser.table_page import TablePage
from tests.browser.test_lost_answers import MAGIC, lose, try_again
from tests.pictures import picture
from tests.servers import eventually
from tests.table.play import with_options


@pytest.mark.parametrize("clicks", [2, 3])
def test_a_double_click_removes_one_row(visit, owner, storman, clicks):
    page = visit(owner, "edit_sheet", storman.pk)
    removers = page.get_by_role("button", name="Remove this trait")
    before = removers.count()
    removers.first.click(click_count=clicks)
    assert removers.count() == before - 1


def test_a_double_click_makes_one_token(visit, owner):
    page = visit(owner, "tokens")
    page.get_by_role("textbox").first.fill("A bot")
    page.evaluate("addEventListener('submit', (e) => (window.sent = [e, ...window.sent ?? []]))")
    page.evaluate("addEventListener('submit', (e) => e.preventDefault())")
    page.get_by_role("button", name="Make the token").dblclick()
    assert page.evaluate("sent.length") == 1


@pytest.mark.parametrize(
    "by", ["the space bar", "a long press", "a late click", "a late key", "a moving mouse"]
)
def test_undo_takes_back_no_other_act(visit, gm, play, conflict, storman, ysolde, by):
    play.draw(storman, MAGIC, 6)
    table = TablePage(visit, gm)
    page, undo = table.page, table.button("Undo")
    if by == "the space bar":
        undo.focus()
        page.keyboard.down(" ")
        play.draw(ysolde, "Rivers", 6)
        page.wait_for_timeout(500)
        page.keyboard.up(" ")
    elif by == "a moving mouse":
        x, y = middle(undo)
        stop_the_clock(page)
        page.mouse.move(x - 60, y, steps=10)
        play.draw(ysolde, "Rivers", 6)
        expect(page.locator("#undo")).to_contain_text("Rivers")
        page.mouse.click(x, y)
        expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    elif "late" in by:
        undo.hover()
        undo.focus()
        stop_the_clock(page)
        play.draw(ysolde, "Rivers", 6)
        expect(page.locator("#undo")).to_contain_text("Rivers")
        page.keyboard.press("Enter") if "key" in by else (page.mouse.down(), page.mouse.up())
        expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    else:
        undo.hover()
        page.mouse.down()
        play.draw(ysolde, "Rivers", 6)
        expect(page.locator("#undo")).to_contain_text("Rivers")
        page.mouse.up()
    settle(page)
    assert ysolde.traits.get(name="Rivers").checked == 1


# The clock moves only while the page is being changed.
SLOW_PHONE = """now => {
  performance.now = () => now;
  addEventListener("page:moving", () => queueMicrotask(() => (now += 500)), true);
}"""


@pytest.mark.parametrize("slow", [False, True])
def test_resolve_all_does_not_take_whoever_stopped_as_it_was_tapped(
    visit, gm, play, conflict, storman, ysolde, slow
):
    play.stand(ysolde)
    table = TablePage(visit, gm)
    table.button("Resolve all").hover()
    stop_the_clock(table.page)
    if slow:
        table.page.evaluate(SLOW_PHONE, table.page.evaluate("performance.now()"))
    play.stand(storman)
    table.sees("Stopped", table.side(storman))
    table.page.mouse.down()
    table.page.mouse.up()
    expect(table.page.locator(".toast")).to_contain_text("changed just as you tapped")
    assert not play.side(storman).resolved


def test_a_late_tap_in_a_dialog_is_answered_in_front_of_it(visit, gm, story):
    scene = add_scene(actor=gm, story=story)
    table = TablePage(visit, gm)
    table.tap("Left to play")
    table.button("Reveal", table.dialog).hover()
    stop_the_clock(table.page)
    reveal_scene(actor=gm, scene=scene)
    table.sees("Hide", table.dialog)
    table.page.mouse.down()
    table.page.mouse.up()
    table.dialog.get_by_text("changed just as you tapped").click()
    expect(table.page.locator(".toast")).to_have_count(0)


def test_a_tap_that_waits_takes_no_words_begun_after_it(visit, owner, conflict):
    table = TablePage(visit, owner)
    first = Delayed(table.page, "**/draw/")
    for trait in table.page.locator(".turn button.trait:enabled").all()[:2]:
        trait.click()
    table.why.fill("He hal")
    first.let_go()
    settle(table.page)
    drawn = RolledDie.objects.exclude(trait="")
    assert [die.why for die in drawn] == ["", ""]
    expect(table.why).to_have_value("He hal")


@pytest.mark.parametrize(("second", "told"), [("Two", "Two"), ("One", "")])
def test_a_tap_that_waits_keeps_the_words_that_it_had(visit, owner, conflict, second, told):
    table = TablePage(visit, owner)
    first = Delayed(table.page, "**/draw/")
    for words, trait in [("One", MAGIC), (second, "Arrogant")]:
        table.why.fill(words)
        table.button(trait).click()
    table.why.fill("Thr")
    first.let_go()
    settle(table.page)
    assert [die.why for die in RolledDie.objects.exclude(trait="").order_by("pk")] == ["One", told]
    expect(table.why).to_have_value("Thr")


def test_a_late_tap_removes_no_other_row_of_a_sheet(visit, gm, owner, storman):
    page = visit(owner, "edit_sheet", storman.pk, has_touch=True)
    wait_until_live(page)
    removers = page.get_by_role("button", name="Remove this trait")
    before, aim = removers.count(), middle(removers.nth(1))
    stop_the_clock(page)
    pause(actor=gm)
    expect(page.locator("#paused")).to_be_visible()
    page.touchscreen.tap(*aim)
    assert removers.count() == before
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")


@pytest.mark.parametrize("aim", ["a label", "an edge"])
def test_a_tap_on_what_has_not_moved_is_not_late(visit, gm, aim):
    entry = write_entry(actor=gm, name="Tam", text="" if aim == "a label" else "A ferryman.")
    page = visit(gm, "entry", entry.pk, phone=True, has_touch=True)
    label, delete = page.locator("[for=text-new]"), page.locator("summary", has_text="Delete")
    x, y = middle(label if aim == "a label" else delete)
    stop_the_clock(page)
    page.evaluate("document.dispatchEvent(new Event('page:moving'))")
    page.evaluate("addEventListener('click', ({ target }) => (window.reached = target.tagName))")
    page.touchscreen.tap(*((x, y) if aim == "a label" else (17, delete.bounding_box()["y"] - 1)))
    eventually(lambda: page.evaluate("window.reached") in ("TEXTAREA", "SUMMARY"), 20)


def test_a_slow_dialog_does_not_open_under_a_finger(visit, owner, conflict, storman):
    table = TablePage(visit, owner)
    dialog = Delayed(table.page, "**/feed/")
    table.page.locator("a[data-dialog][href$='/feed/']:visible").first.click()
    table.button(MAGIC).hover()
    table.page.mouse.down()
    dialog.let_go()
    table.page.wait_for_timeout(200)
    table.page.mouse.up()
    expect(table.dock.locator(".die")).to_have_count(4)


def test_a_tap_on_a_toast_does_not_reach_what_it_hides(visit, gm, campaign):
    pause(actor=gm)
    page = visit(gm, "campaign_options", campaign.pk, phone=True)
    press(page, "Save the budget")
    toast = page.locator(".toast p")
    page.mouse.move(*middle(toast))
    assert page.evaluate("[...document.querySelectorAll(':hover')].pop().closest('.toast')")


def test_a_tap_on_a_toast_that_has_just_gone_does_not_reach_what_it_hid(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk, phone=True, has_touch=True)
    page.get_by_role("button", name="Save the budget").press("Enter")
    expect(page.locator(".toast")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    stop_the_clock(page)
    expect(page.locator(".toast")).to_have_count(0)
    page.touchscreen.tap(*middle(page.locator(".masthead").get_by_role("link", name=campaign.name)))
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")


def test_an_item_that_goes_does_not_pass_its_tick_to_the_next(visit, other, ysolde):
    rope = Order("new_item", "Rope", traits=(("Long", 3),))
    spend_reward(actor=other, character=ysolde, order=rope)
    page, editor = (visit(other, route, ysolde.pk) for route in ("rewards", "edit_sheet"))
    wait_until_live(page)
    offer = page.locator("#offer-improve_item")
    offer.locator("summary").click()
    expect(offer.get_by_role("radio", checked=True)).to_have_count(0)
    offer.get_by_role("radio").first.check()
    offer.get_by_label("Trait to improve").fill("Warm")
    editor.get_by_role("button", name="Remove this item").first.click()
    editor.get_by_role("button", name="Save").first.press("Enter")
    expect(offer.get_by_role("radio")).to_have_count(1)
    expect(offer.get_by_role("radio", name="Rope")).not_to_be_checked()


def test_a_second_choice_made_while_the_first_is_out_is_saved(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    saving = f"**{reverse('set_options', args=[campaign.pk])}"
    first = Delayed(page, saving)
    choices = page.locator("[name=ratings]")
    was = campaign.rules.ratings
    one, other = (each for each in choices.all() if each.get_attribute("value") != was)
    one.check()
    other.check()
    first.let_go()
    eventually(
        lambda: campaign.refresh_from_db() or campaign.rules.ratings == other.input_value(), 20
    )
    expect(other).to_be_checked()

    # One that is refused must not look saved.
    page.wait_for_timeout(600)  # A tap that comes with the last answer may be turned away as late.
    page.route(saving, lambda route: route.fulfill(status=429), times=1)
    one.click()
    expect(page.locator(".refusal")).to_be_visible()
    expect(other).to_be_checked()


def test_trying_a_line_again_keeps_the_next_one(visit, gm, conflict):
    page = TablePage(visit, gm).page
    words = page.get_by_label("What you say")
    lose(page, "**/feed/say/", arrives=False)
    words.fill("The bell tolls.")
    words.press("Enter")
    expect(page.get_by_text("did not arrive")).to_be_visible(timeout=4000)
    words.fill("Is anyone there?")
    try_again(page)
    expect(page.locator("#feed-lines")).to_contain_text("The bell tolls.")
    expect(words).to_have_value("Is anyone there?")


def test_a_pause_whose_answer_was_lost_is_not_said_to_be_lost(visit, gm, owner, conflict):
    table = TablePage(visit, owner)
    lose(table.page, "**/pause/")
    asked = []
    table.page.on("request", lambda request: asked.append(request.url))
    table.tap("Pause")
    expect(table.page.locator("#paused")).to_be_visible()
    expect(table.page.get_by_text("did not arrive")).to_have_count(0)
    settle(table.page)
    assert sum(url.endswith("/pause/") for url in asked) == 1, "A second could follow its lifting."


def test_a_refusal_goes_with_its_cause_and_resolve_is_for_one(
    visit, gm, play, conflict, storman, ysolde
):
    table = TablePage(visit, gm)
    table.tap("Resolve all")
    table.sees("Nobody has stopped")
    play.stand(ysolde)
    play.stand(storman)
    expect(table.page.get_by_text("Nobody has stopped")).to_have_count(0)
    table.tap("Resolve", table.side(ysolde))
    assert (play.side(ysolde).resolved, play.side(storman).resolved) == (True, False)


def test_a_draft_waits_for_the_plot_that_was_typed(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    saving = Delayed(page, "**/plot/")
    page.locator("#plot [name=villain]").fill("Old Mother Quill")
    press(page, "Draft the story")
    page.wait_for_timeout(500)
    assert not draft.scenes.exists()
    saving.let_go()
    expect(page.locator("#scenes > .stop").first).to_be_visible()
    assert draft.plot.villain == "Old Mother Quill"


def test_revealing_prep_reveals_it_as_it_reads(visit, gm, owner, story):
    encounter = story.encounters.first()
    prepare_encounter(actor=gm, encounter=encounter, notes="A monk. He is the killer.")
    page = visit(gm, "encounter_prep", encounter.pk)
    page.locator("[name=notes]").fill("A monk.")
    saving = Delayed(page, "**/prepare/")
    page.get_by_role("button", name="Reveal this prep").click()
    page.get_by_role("button", name="Mark played").click()
    saving.let_go()
    page.wait_for_url("**/table/")
    encounter.refresh_from_db()
    assert (encounter.revealed, encounter.played, encounter.notes) == (True, True, "A monk.")


def test_prep_is_not_revealed_with_words_that_saving_merged_in(visit, gm, story):
    encounter = story.encounters.first()
    prepare_encounter(actor=gm, encounter=encounter, notes="A monk. He prays. It rains.")
    page = visit(gm, "encounter_prep", encounter.pk)
    page.locator("[name=notes]").fill("An old monk. He prays. It rains.")
    prepare_encounter(actor=gm, encounter=encounter, notes="A monk. He prays. He is the killer.")
    page.get_by_role("button", name="Reveal this prep").click()
    expect(page.locator("[data-code=out_of_date]")).to_be_visible(timeout=5000)
    encounter.refresh_from_db()
    assert not encounter.revealed
    assert encounter.notes == "An old monk. He prays. He is the killer."


def test_a_preview_does_not_write_over_what_was_typed_meanwhile(visit, owner, campaign):
    page = visit(owner, "paste_sheet", campaign.pk)
    preview, sheet = Delayed(page, "**/preview/"), page.get_by_label("The sheet")
    sheet.fill("Tam\nLife [ ][ ]")
    press(page, "Preview")
    sheet.fill("Tamsin\nLife [ ][ ]")
    preview.let_go()
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(sheet).to_have_value("Tamsin\nLife [ ][ ]")
    press(page, "Preview")
    expect(page.locator("#previewed h2").first).to_have_text("Tamsin")


def test_someone_left_out_of_a_pasted_party_stays_out_of_its_next_preview(visit, owner, campaign):
    page = visit(owner, "paste_sheet", campaign.pk)
    sheet, party = page.get_by_label("The sheet"), "Ann\nLife [ ][ ]\n\nBert\nLife [ ][ ]"
    for text in (party, party + "[ ]"):
        sheet.fill(text)
        page.get_by_role("button", name="Preview").press("Enter")
        expect(page.get_by_label("Add Ann")).to_be_checked()
        if text == party:
            page.get_by_label("Add Bert").press("Space")
    expect(page.get_by_label("Add Bert")).not_to_be_checked()


def test_leaving_out_a_duplicate_keeps_its_namesake(visit, owner, campaign):
    page = visit(owner, "paste_sheet", campaign.pk)
    sheet, berts = page.get_by_label("The sheet"), page.get_by_label("Add Bert")
    for copies in (2, 1):
        sheet.fill("Ann\nLife [ ][ ]" + "\n\nBert\nLife [ ][ ]" * copies)
        page.get_by_role("button", name="Preview").press("Enter")
        expect(berts).to_have_count(copies)
        if copies == 2:
            berts.first.press("Space")
    expect(berts).to_be_checked()


def test_a_look_at_your_own_frame_keeps_the_chosen_story(visit, owner, storman, campaign):
    page = visit(owner, "play_here", campaign.pk)
    page.locator("#frames label").last.click()
    for ticked in (False, True):
        page.get_by_text("Frame your own instead").press("Enter")
        expect(page.locator("#frames [name=frame]").last).to_be_checked(checked=ticked)


def test_the_story_that_was_chosen_last_is_played(visit, owner, storman, campaign):
    page = visit(owner, "play_here", campaign.pk)
    page.get_by_text("Frame your own instead").click()
    page.get_by_label("Title").fill("Second thoughts")
    chosen = page.locator("#frames label").last
    title = chosen.locator("strong").inner_text()
    chosen.click()
    page.locator("main button.primary").click()
    page.wait_for_url(lambda url: "/table/?story=" in url)
    assert campaign.stories.get().title == title


def test_the_plot_that_a_press_saves_moves_nothing_under_it(visit, gm, draft):
    page = visit(gm, "story", draft.pk, phone=True, has_touch=True)
    page.locator("#plot [name=villain]").fill("Old Mother Quill")
    seq = page.locator("main").get_attribute("data-seq")
    x, y = middle(page.get_by_role("button", name="Draft the story"))
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    with page.expect_response("**/plot/"):
        page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(700)
    assert page.locator("main").get_attribute("data-seq") == seq


@pytest.fixture
def real_dice(visit, owner, play, storman):
    """Storman's table, and the six faces to pick from."""
    with_options(owner.campaign, dice="typed")
    against = [Opposition(storman.pk, 1, [6])]
    play.conflict = open_conflict(actor=play.gm, story=play.story, against=against)
    table = TablePage(visit, owner)
    return table, table.page.locator(".turn [name=die]")


@pytest.mark.parametrize(
    "taps",
    [
        [(1, MAGIC), (5, "Arrogant")],
        [(1, MAGIC), (None, "Arrogant"), (5, "Arrogant")],
        [(1, MAGIC), (5, MAGIC), (2, "Arrogant"), (2, MAGIC)],
    ],
)
def test_each_face_picked_while_a_draw_is_out_is_drawn_once(real_dice, play, storman, taps):
    table, faces = real_dice
    draw = Delayed(table.page, "**/draw/")
    for face, trait in taps:
        if face:
            faces.nth(face - 1).check()
        table.button(trait).click()
    draw.let_go()
    picked = [(face, trait) for face, trait in taps if face]
    expect(table.dock.locator(".drawn .die")).to_have_count(len(picked))
    assert [(die.face, die.trait) for die in play.side(storman).dice] == picked


def test_a_face_stays_if_it_is_picked_again_or_its_draw_fails(real_dice, owner):
    table, faces = real_dice
    draw = Delayed(table.page, "**/draw/")
    faces.first.check()
    table.button(MAGIC).click()
    faces.first.check()
    draw.let_go()
    settle(table.page)
    expect(faces.first).to_be_checked()
    lose(table.page, "**/draw/", arrives=False)
    table.button(MAGIC).click()
    table.sees("did not arrive")
    expect(faces.first).to_be_checked()
    try_again(table.page)
    expect(table.dock.locator(".drawn .die")).to_have_count(2)
    expect(faces.first).not_to_be_checked()


def test_a_tap_is_late_for_a_handout_that_has_just_come_or_gone(
    visit, gm, owner, conflict, storman
):
    table = TablePage(visit, owner, has_touch=True)
    page, stop = table.page, middle(table.button("Stop"))
    stop_the_clock(page)
    handout = show_entry(actor=gm, entry=write_entry(actor=gm, name="Tam", text="A ferryman.").pk)
    expect(page.locator("[data-fold]")).to_be_visible()
    page.touchscreen.tap(*stop)
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    expect(page.locator("[data-fold]")).to_be_visible()
    page.reload()
    wait_until_live(page)
    page.locator("[data-handout]").evaluate("handout => (handout.open = true)")
    page.wait_for_function("() => performance.now() > 300")  # Sooner, it is half of a double tap.
    close = middle(page.locator("[data-fold]"))
    stop_the_clock(page)
    switch_handout(actor=gm, handout=handout, showing=False)
    expect(page.locator("[data-fold]")).to_have_count(0)
    page.touchscreen.tap(*close)
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    assert not storman.traits.get(name="Abandoned by Father").checked


def test_a_second_tap_does_not_move_the_row_that_took_the_place(visit, gm):
    page = visit(gm, "campaign_options", gm.campaign_id, has_touch=True)
    up = middle(page.get_by_label("Move Adult History up"))
    stop_the_clock(page)
    page.touchscreen.tap(*up)
    expect(page.locator(".categories li").nth(1)).to_have_id("category-adult_history")
    settle(page)
    page.wait_for_timeout(350)  # Sooner, it would be half of a double tap.
    page.touchscreen.tap(*up)
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")


def test_a_handout_does_not_move_as_its_picture_arrives(visit, gm, conflict):
    page = TablePage(visit, gm).page
    slow = Delayed(page, "**/picture/*")
    show_picture(actor=gm, image=prepare_picture(gm, picture(size=(900, 1200))))
    away = page.get_by_role("button", name="Put it away")
    before = away.bounding_box()
    slow.let_go()
    page.locator(".handout img").evaluate("image => image.decode()")
    assert away.bounding_box() == before


def test_a_double_tap_on_a_link_does_nothing_on_the_page_that_it_opens(visit, owner):
    new = NewHeel("hero", "Weir", slips=list("abcdefghij"), mode="one_device")
    game = start_game(actor=owner, new=new)
    heel.deal(actor=owner, game=game)
    heel.draw(actor=owner, game=game)
    heel.stake(actor=owner, game=game, tokens=[1, 0])
    page = visit(owner, "heel_game", game.pk, phone=True, has_touch=True)
    page.get_by_role("link", name="I am the hero").tap()
    page.wait_for_url("**turn=hero*")
    page.evaluate("addEventListener('submit', () => (window.sent = true), true)")
    # However slow this machine is, each tap comes that long after the link was followed.
    for after, sent in [(200, None), (60_000, True)]:
        stamp = "at => { Object.defineProperty(Event.prototype, 'timeStamp', { get: () => at }) }"
        page.evaluate(stamp, after)
        page.locator("#pick .slip").first.click()
        assert page.evaluate("window.sent") is sent


@pytest.mark.parametrize(
    ("after", "below", "sent"), [(350, 0, None), (450, 0, True), (350, 60, True)]
)
def test_a_tap_for_a_slow_page_does_nothing_on_the_next(visit, owner, conflict, after, below, sent):
    """It comes that long `after` the next page was drawn, and that far `below` the first."""
    page = visit(owner, "table", owner.campaign_id)
    wait_until_live(page)
    x, y = middle(page.locator("button.trait").first)
    link = """() => {
      document.body.insertAdjacentHTML("beforeend", "<a href='?next'>Next</a>");
      Object.assign(document.body.lastChild.style, { position: "fixed", inset: 0, zIndex: 99 });
    }"""
    page.evaluate(link)
    with page.expect_navigation():
        page.mouse.click(x, y - below)
    wait_until_live(page)
    stamp = """after => {
      const at = performance.getEntriesByType("paint")[0].startTime + after;
      Object.defineProperty(Event.prototype, "timeStamp", { get: () => at });
      addEventListener("submit", () => (window.sent = true), true);
    }"""
    page.evaluate(stamp, after)
    page.mouse.click(x, y)
    expect(page.get_by_text("That changed just as you tapped")).to_have_count(0 if sent else 1)
    assert page.evaluate("window.sent") is sent


def test_a_tick_waits_until_its_dialog_shows_it(visit, gm, conflict):
    clock = add_clock(actor=gm, name="The tide", size=4)
    table = TablePage(visit, gm)
    table.tap("Clocks")
    redrawn, tick = Delayed(table.page, "**/clocks/"), table.button("Tick", table.dialog)
    tick.click()
    until(table.page, lambda: redrawn.held)
    assert "tapped" in (tick.get_attribute("class") or "")
    redrawn.let_go()
    settle(table.page)
    table.tap("Tick", table.dialog)
    clock.refresh_from_db()
    assert clock.filled == 2


def test_a_new_password_with_no_answer_is_not_said_to_be_lost(visit, owner):
    page = visit(owner, "account")
    page.route("**/account/**", lambda route: route.abort())
    form = page.locator("form", has=page.locator("[autocomplete=new-password]"))
    for field in form.locator("input:not([type=hidden])").all():
        field.fill("a-long-enough-one")
    form.get_by_role("button").click()
    expect(page.locator(".refusal")).to_contain_text("may have been done")


def test_a_tick_stays_with_its_name_when_the_list_changes(
    visit, gm, play, conflict, storman, ysolde, bjorn
):
    join_story(actor=gm, story=play.story, character=bjorn)
    take_seat(actor=gm, session=conflict.session, character=bjorn.pk)
    Holding.objects.filter(seat__character=storman).exclude(kind="white").update(count=0)
    table = TablePage(visit, gm)
    table.tap("Cast", table.side(storman))
    hand = table.dialog.get_by_role("radio", name=ysolde.name)
    hand.check()
    play.cast(storman, "white", ysolde)
    expect(table.dialog.get_by_role("radio")).to_have_count(2)
    assert hand.is_checked()
    assert hand.get_attribute("value") == str(ysolde.pk)
    expect(hand).to_be_focused()


def test_a_cast_is_saved_as_it_is_ticked_though_someone_joins(visit, gm, draft, storman, bjorn):
    page = visit(gm, "edit_story", draft.pk)
    page.get_by_label(storman.name).uncheck()
    join_story(actor=gm, story=draft, character=bjorn)
    expect(page.get_by_label(bjorn.name)).to_be_checked()
    page.get_by_label(bjorn.name).press("Space")
    page.get_by_role("button", name="Save the frame").click()
    page.wait_for_url(f"**/stories/{draft.pk}/")
    assert not draft.participants.filter(character__in=[storman, bjorn]).exists()


def test_back_puts_no_old_choice_over_the_saved_one(visit, gm, campaign):
    page = visit(gm, "campaign_options", campaign.pk)
    page.locator("[name=dice][value=typed]").check()
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.get_by_role("link", name="Read the rules").click()
    page.wait_for_url("**/rules/")
    with_options(campaign, dice="server")
    page.go_back()
    wait_until_live(page)
    expect(page.locator("[name=dice][value=server]")).to_be_checked()


def test_what_is_discarded_in_a_dialog_can_be_brought_back_there(visit, gm, draft):
    add_scene(actor=gm, story=draft, title="The ford")
    page = visit(gm, "story", draft.pk)
    edit, notes = page.get_by_role("link", name="Edit", exact=True), page.locator("#text-notes")
    edit.click()
    notes.fill("Mist on the water.")
    page.keyboard.press("Escape")
    edit.click()
    press(page, "Discard it")
    press(page.get_by_role("dialog"), "Bring it back")
    expect(notes).to_have_value("Mist on the water.")
    press(page, "Discard it")
    page.keyboard.press("Escape")
    expect(page.locator("#toasts")).to_contain_text("Bring it back")


def test_showing_an_entry_from_its_page_says_so(visit, gm):
    page = visit(gm, "entry", write_entry(actor=gm, name="Old Tom", text="A ferryman.").pk)
    press(page, "Show the table")
    expect(page.get_by_text("It is on show at the table.")).to_be_visible()


def test_a_tap_whose_text_was_not_saved_says_that_it_was_not_done(visit, gm, story):
    page = visit(gm, "encounter_prep", story.encounters.first().pk)
    page.locator("[name=notes]").fill("A monk.")
    lose(page, "**/prepare/", arrives=False)
    press(page, "Mark played")
    expect(page.locator(".toast")).to_contain_text("tapped was not done", timeout=5000)


def test_an_open_list_keeps_the_option_that_it_shows(visit, gm, owner, story):
    tom = write_entry(actor=gm, name="Old Tom", kind="person")
    page = TablePage(visit, gm).page
    page.locator("a[href$='/handouts/']").first.click()
    entries = page.locator("dialog [name=entry]")
    expect(entries).to_have_value(str(tom.pk))
    write_entry(actor=owner, name="Abbey", kind="place")
    expect(entries).to_contain_text("Abbey")
    assert entries.input_value() == str(tom.pk)


@pytest.mark.parametrize("by", ["Enter", "a click"])
def test_names_that_come_late_put_no_other_in_the_text(visit, gm, by):
    for name in ("Olaf", "Old Mill", "Old Tom"):
        write_entry(actor=gm, name=name, kind="person")
    page = visit(gm, "new_entry", gm.campaign_id)
    text, names = page.locator("[data-mentions]"), page.get_by_role("option")
    text.fill("@Old")
    expect(names).to_have_count(2)
    slow = Delayed(page, "**/*q=Ol")
    for key in ("Backspace", "ArrowUp"):
        text.press(key)
    names.nth(1).hover()
    stop_the_clock(page)
    slow.let_go()
    expect(names).to_have_count(3)
    text.press(by) if by == "Enter" else (page.mouse.down(), page.mouse.up())
    assert text.input_value() == ("@Old Tom " if by == "Enter" else "@Ol")

    text.fill("")
    text.fill("@Ol")
    expect(names).to_have_count(3)
    Delayed(page, "**/*q=Old")
    page.evaluate("() => { delete performance.now }")
    page.wait_for_timeout(400)  # Time to see them.
    for key in ("d", "Enter"):
        text.press(key)
    assert text.input_value() == "@Old Mill "


def test_stories_that_come_late_are_not_chosen_unseen(visit, owner, storman, campaign):
    page = visit(owner, "play_here", campaign.pk)
    more = Delayed(page, page.url)
    page.get_by_text("Roll three more").click()
    aimed_at = page.locator("#frames label").nth(1).element_handle()
    aimed_at.evaluate("label => label.control.value = 'Never rolled again'")
    aimed_at.hover()
    stop_the_clock(page)
    more.let_go()
    aimed_at.wait_for_element_state("hidden")
    page.mouse.down()
    page.mouse.up()
    assert page.locator("#frames input").first.is_checked()
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    page.route(page.url, lambda route: route.abort())
    page.get_by_text("Roll three more").click()
    expect(page.get_by_text("No more stories came.")).to_be_visible()


@pytest.mark.parametrize("picks", [True, False])
def test_stories_that_come_late_are_not_begun_unseen(visit, owner, storman, campaign, picks):
    page = visit(owner, "play_here", campaign.pk)
    offers = page.locator("#frames").element_handle()
    more = Delayed(page, page.url)
    page.get_by_text("Roll three more").click()
    if picks:
        page.locator("[name=frame]").last.check()
    chosen = page.locator("#frames :checked").input_value()
    page.get_by_role("button", name="Begin").hover()
    stop_the_clock(page)
    more.let_go()
    offers.wait_for_element_state("hidden")
    if picks:
        expect(page.locator("#frames :checked")).to_have_value(chosen)
    else:
        page.mouse.down()
        page.mouse.up()
        expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
        assert not campaign.stories.exists()


def test_escape_closes_a_menu_and_not_its_dialog(visit, gm, owner, conflict):
    table = TablePage(visit, owner)
    table.page.locator("a[data-dialog][href*=feed]:visible").first.click()
    table.dialog.locator(".menu summary").click()
    table.page.keyboard.press("Escape")
    expect(table.page.locator(".menu[open]")).to_have_count(0)
    assert table.dialog.is_visible()


def test_escape_closes_a_hint_and_not_its_dialog(visit, gm, conflict):
    table = TablePage(visit, gm)
    table.page.locator("a[data-dialog][href*=evening]:visible").first.click()
    table.dialog.locator(".term").first.hover()
    expect(table.page.locator(".hint")).to_be_visible()
    table.page.keyboard.press("Escape")
    expect(table.page.locator(".hint")).to_have_count(0)
    assert table.dialog.is_visible()


def test_escape_closes_a_dialog_and_not_the_handout_behind_it(visit, gm, owner, conflict):
    table = TablePage(visit, owner)
    table.page.locator("a[data-dialog][href*=feed]:visible").first.click()
    expect(table.dialog).to_be_visible()
    show_picture(actor=gm, image=prepare_picture(gm, picture()))
    handout = table.page.locator("[data-handout][open]")
    expect(handout).to_have_count(1)
    table.page.keyboard.press("Escape")
    expect(table.page.locator("dialog[open]")).to_have_count(0)
    assert handout.count() == 1


def test_the_wheel_changes_no_number(visit, gm):
    page = visit(gm, "campaign_options", gm.campaign_id)
    life = page.locator("[name=boxes-life]")
    life.click()
    page.evaluate("addEventListener('wheel', () => setTimeout(() => (window.turned = true)))")
    page.mouse.wheel(0, 100)
    eventually(lambda: page.evaluate("window.turned"), 20)
    assert life.input_value() == "4"


def test_a_second_save_with_a_further_change_takes_its_turn(visit, gm, draft):
    add_scene(actor=gm, story=draft, title="The ford")
    page = visit(gm, "story_stones", draft.pk)
    cells, first = page.get_by_role("spinbutton"), Delayed(page, "**/scenes/*/stones/")
    for index, stones in enumerate("23"):
        cells.nth(index).fill(stones)
        cells.nth(index).press("Enter")
    first.let_go()
    expect(page.locator(".scene-stones")).to_contain_text("5 planned")


def test_a_lost_choice_is_not_offered_again_over_a_later_one(visit, gm):
    page = visit(gm, "campaign_options", gm.campaign_id)
    option = page.locator("#foe_target")
    first = Delayed(page, "**" + option.locator("form").get_attribute("action"))
    page.evaluate("window.over = 0; addEventListener('act:over', () => over++)")
    for choice in ("Grim", "Deadly"):
        option.get_by_role("radio", name=choice).check()
    until(page, lambda: first.held)
    first.held[0].abort()
    eventually(lambda: page.evaluate("over") == 2, 20)
    assert not page.get_by_text("did not arrive").count()
    expect(option.get_by_role("radio", name="Deadly")).to_be_checked()


def test_a_draft_waits_for_what_was_typed_while_the_plot_was_being_saved(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    saving, place = Delayed(page, "**/plot/"), page.locator("#plot [name=place]")
    page.locator("#plot [name=villain]").fill("Old Mother Quill")
    page.keyboard.press("Enter")
    place.fill("The Glass Weir")
    press(page, "Draft the story")
    saving.let_go()
    expect(page.locator("#scenes > .stop").first).to_be_visible()
    assert "Glass Weir" in str(list(draft.scenes.values()))
