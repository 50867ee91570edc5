"""Other people's acts reach a page whatever the network does, and take nothing from its reader."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.core.commands.members import change_member, remove_member
from campaigns.feed.commands import post_message, remove_message
from campaigns.handouts.commands import remove_handout, show_entry
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import edit_passage, erase_passage_version
from campaigns.models.journal import Secrecy
from campaigns.table.commands import pausing
from tests.browser.checks import settle, slow_answer, wait_until_live
from tests.browser.table_page import TablePage


@pytest.fixture
def olive(visit, owner, conflict):
    return TablePage(visit, owner)


def announced(page):
    return page.locator("#announcer p")


def test_an_update_keeps_focus_caret_scroll_and_half_typed_text(olive, play, storman):
    olive.why.fill("I loom over him")
    olive.why.press("ArrowLeft")
    olive.page.evaluate("scrollTo(0, 250)")
    play.spend(storman, 6)
    olive.sees("Stop: lose 3 Life", olive.dock)
    expect(olive.why).to_be_focused()
    assert olive.page.evaluate("scrollY") == 250
    olive.page.keyboard.type("!")
    expect(olive.why).to_have_value("I loom over hi!m")
    expect(announced(olive.page)).to_contain_text(["spent 1 stone against Storman"])


def test_an_update_keeps_an_open_dialog_and_its_choices(visit, gm, play, storman, ysolde):
    play.open({ysolde: [4]})
    gwen = TablePage(visit, gm)
    gwen.tap("Improvise")
    gwen.dialog.get_by_role("checkbox", name="Storman").check()
    gwen.dialog.get_by_label("Stones against Storman").fill("3")
    gwen.dialog.get_by_text("Title and stakes").click()
    play.void()
    expect(gwen.dialog.get_by_role("checkbox", name="Ysolde")).not_to_be_checked()
    expect(gwen.dialog.get_by_role("checkbox", name="Storman")).to_be_checked()
    expect(gwen.dialog.get_by_label("Stones against Storman")).to_have_value("3")
    expect(gwen.dialog.get_by_label("Stones against Ysolde")).to_have_value("")
    expect(gwen.dialog.get_by_label("At stake")).to_be_visible()
    expect(gwen.dialog.get_by_role("log")).to_contain_text("called the conflict off")


@pytest.mark.parametrize(("motion", "seen"), [("no-preference", ["land"]), ("reduce", [])])
def test_a_new_die_lands_unless_motion_is_unwanted(olive, play, storman, motion, seen):
    olive.page.emulate_media(reduced_motion=motion)
    olive.dock.evaluate("""dock => {
        window.seen = [];
        dock.addEventListener("animationstart", (event) => seen.push(event.animationName));
    }""")
    play.spend(storman, 6)
    expect(olive.dock.locator(".die")).to_have_count(4)
    expect(olive.dock.locator(".arrived")).to_have_count(0)
    assert olive.page.evaluate("seen") == seen


def test_deaths_door_calls_out_to_a_player_who_has_scrolled_away(olive, play, storman):
    storman.traits.filter(name="Life").update(checked=3)
    play.stand(storman)
    olive.page.locator("#evening").scroll_into_view_if_needed()
    play.resolve()
    olive.page.locator(".toast", has_text="death’s door").get_by_text("Show").click()
    expect(olive.button("Check the last Life box")).to_be_in_viewport()


def test_words_are_handed_back_when_their_form_goes_away(olive, play):
    olive.why.fill("A speech that took a while")
    play.void()
    expect(olive.page.get_by_label("What you had typed")).to_have_value(
        "A speech that took a while"
    )


def test_a_page_catches_up_after_a_restart_with_nothing_doubled(olive, server, play, storman):
    play.draw(storman, "Dark Lore", 2)
    expect(announced(olive.page)).to_have_count(1)
    server.stop()
    expect(olive.page.locator("#offline")).to_be_visible()
    play.draw(storman, "Intimidate", 5)
    server.start()
    olive.sees("Stop: lose 1 Life", olive.dock)
    expect(olive.page.locator("#offline")).to_be_hidden()
    expect(announced(olive.page)).to_contain_text(["Dark Lore", "Intimidate"])
    expect(announced(olive.page)).to_have_count(2)


def test_a_socket_that_falls_silent_is_replaced(visit, owner, campaign, conflict):
    page, sockets = visit(owner), []
    page.clock.install()
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"/campaigns/{campaign.pk}/table/")
    wait_until_live(page)
    with page.expect_websocket():
        page.clock.fast_forward("01:01")
    assert len(sockets) == 2


def test_ten_tabs_all_follow(olive, play, storman):
    tabs = [olive.page, *(olive.page.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(olive.page.url)
        wait_until_live(tab)
    play.spend(storman, 6)
    for tab in tabs:
        expect(tab.locator(".turn .dock")).to_contain_text("Stop: lose 3 Life")


def test_a_removed_member_loses_the_page(visit, gm, spectator):
    sam = TablePage(visit, spectator)
    remove_member(actor=gm, member=spectator)
    sam.sees("You are no longer at this table")


def test_a_still_page_shows_the_pause_and_changes_nothing_else(visit, gm, owner, campaign):
    page = visit(owner, "new_character", campaign.pk)
    wait_until_live(page)
    page.locator("main").evaluate("main => main.dataset.updates = 'still'")
    page.locator("h1").evaluate("heading => heading.textContent = 'As I left it'")
    pausing.pause(actor=gm)
    expect(page.locator("#paused")).to_be_visible()
    expect(page.locator("h1")).to_have_text("As I left it")


def fetches_of(page):
    fetched = []
    page.on("request", lambda sent: sent.method == "GET" and fetched.append(sent.url))
    return fetched


def test_a_draw_answers_at_once_and_makes_no_page_fetch(olive, visit, other, dice):
    away = [visit(other, route, other.campaign_id) for route in ("journal", "connections_map")]
    for page in away:
        wait_until_live(page)
    fetched, held = [fetches_of(page) for page in (olive.page, *away)], []
    olive.page.route("**/draw/", lambda route: held.append(route))
    trait = olive.button("Intimidate")
    filled = trait.evaluate("""async (trait) => {
        const colour = () => getComputedStyle(trait.querySelector(".box")).backgroundColor;
        const before = colour();
        trait.click();
        await new Promise(requestAnimationFrame);
        return colour() !== before;
    }""")
    assert filled
    expect(olive.dock.locator(".die")).to_have_count(3)
    dice.append(6)
    while not held:
        olive.page.evaluate("0")
    held[0].continue_()
    expect(olive.dock.locator(".die")).to_have_count(4)
    for page in away:
        expect(announced(page)).to_contain_text(["drew on Intimidate"])
    settle(olive.page)
    assert [[url for url in urls if "/static/" not in url] for urls in fetched] == [[], [], []]


def test_nothing_moves_between_a_press_and_its_release(olive, play, storman):
    olive.page.clock.install(time=0)
    olive.page.clock.pause_at(5)
    olive.page.locator("h1").hover()
    olive.page.mouse.down()
    play.draw(storman, "Intimidate", 6)
    expect(announced(olive.page)).to_contain_text(["drew on Intimidate"])
    olive.page.wait_for_timeout(1000)  # Time for an update that does not wait to be drawn.
    expect(olive.dock.locator(".die")).to_have_count(3)
    olive.page.mouse.up()
    olive.page.clock.run_for(200)
    expect(olive.dock.locator(".die")).to_have_count(4)


def test_an_open_page_drops_an_entry_that_is_hidden(visit, gm, owner):
    entry = write_entry(actor=gm, name="Old Tom")
    page = visit(owner, "journal", gm.campaign_id)
    wait_until_live(page)
    expect(page.locator("main")).to_contain_text("Old Tom")
    # Its fetch is lost, and a line of talk takes the page past the hiding meanwhile.
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    while not held:
        page.evaluate("0")
    post_message(actor=gm, text="Oops.")
    expect(announced(page)).to_contain_text(["Oops."])
    held[0].abort()
    expect(page.locator("main")).not_to_contain_text("Old Tom")


def test_a_hidden_entry_leaves_the_names_on_offer(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tom the killer")
    page = visit(owner, "new_entry", gm.campaign_id)
    wait_until_live(page)
    page.locator("textarea").press_sequentially("@To")
    expect(page.get_by_role("listbox")).to_contain_text("killer")
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    expect(page.locator("main")).not_to_contain_text("killer")
    page.keyboard.press("Enter")
    expect(page.locator("textarea")).to_have_value("@To\n")


def test_a_slow_answer_offers_no_name_that_was_hidden_meanwhile(visit, gm, owner):
    entry, _ = (write_entry(actor=gm, name=name) for name in ("The killer", "Tom"))
    page = visit(owner, "new_entry", gm.campaign_id)
    wait_until_live(page)
    names = slow_answer(page, "**/suggestions/*", lambda: page.locator("textarea").press("@"))
    with names, page.expect_response(page.url):
        edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    expect(page.get_by_role("listbox")).to_contain_text("Tom")
    assert "killer" not in page.inner_text("main")


def test_a_slow_dialog_shows_nothing_that_was_taken_back_meanwhile(olive, gm):
    page, line = olive.page, post_message(actor=gm, text="Tom is the killer.")
    read_back, dialog = page.get_by_role("link", name="Read back"), page.get_by_role("dialog")
    expect(page.locator("#feed-lines")).to_contain_text("killer")
    with slow_answer(page, "**/feed/", read_back.click):
        remove_message(actor=gm, message=line)
        expect(page.locator("#feed-lines")).not_to_contain_text("killer")
    assert "killer" not in dialog.inner_text()

    page.keyboard.press("Escape")
    with slow_answer(page, "**/feed/", read_back.click):
        post_message(actor=gm, text="Anything else is caught up with.")
        expect(page.locator("#feed-lines")).to_contain_text("caught up")
    expect(dialog).to_contain_text("caught up")


def test_a_hidden_entry_stays_chosen_but_loses_its_name(visit, gm, owner):
    entry, _ = (write_entry(actor=owner, name=name) for name in ("A killer", "Tom"))
    page = visit(gm, "table", gm.campaign_id)
    wait_until_live(page)
    page.locator("a[href$='/handouts/']").first.click()
    expect(choice := page.get_by_label("An entry of the journal")).to_contain_text("killer")
    edit_entry(actor=owner, entry=entry, secrecy=Secrecy.OWN)
    expect(choice).not_to_contain_text("killer")
    expect(choice).to_have_value(str(entry.pk))


def test_a_clash_stops_quoting_what_is_taken_back(visit, gm, owner):
    entry = write_entry(actor=gm, name="Tom", text="He is tall.")
    passage = entry.passages.get()
    page = visit(owner, "entry", entry.pk)
    wait_until_live(page)
    form = page.locator(f"form[action='{reverse('edit_passage', args=[passage.pk])}']")
    form.locator("xpath=ancestor::details[1]/summary").click()
    form.locator("textarea").fill("He is short.")
    edit_passage(actor=gm, passage=passage, text="He is the killer.")
    expect(page.locator("main")).to_contain_text("killer")
    form.evaluate("form => form.requestSubmit()")
    expect(form.get_by_role("alert")).to_contain_text("killer")
    edit_passage(actor=gm, passage=passage, text="He is late.")
    erase_passage_version(actor=gm, version=passage.versions.first())
    expect(page.locator("main")).not_to_contain_text("killer")
    expect(form.locator("textarea")).to_have_value("He is short.")


def test_nor_does_a_refusal_keep_its_name(visit, gm, owner):
    change_member(actor=gm, member=owner, role="gm")
    entry = write_entry(actor=owner, name="A killer", secrecy=Secrecy.GM)
    write_entry(actor=gm, name="Tom")
    page = visit(gm, "handouts", gm.campaign_id)
    wait_until_live(page)
    page.get_by_label("An entry of the journal").select_option(str(entry.pk))
    page.get_by_role("button", name="Show the entry").click()
    expect(page.locator(".refusal")).to_contain_text("is a secret entry")
    edit_entry(actor=owner, entry=entry, secrecy=Secrecy.OWN)
    expect(page.locator("main")).not_to_contain_text("killer")


def test_words_that_are_taken_back_leave_every_open_page(visit, gm, owner):
    entry = write_entry(actor=gm, name="Old Tom")
    handout = show_entry(actor=gm, entry=entry.pk)
    search = reverse("search", args=[gm.campaign_id]) + "?q=Tom"
    pages = [visit(owner, route, gm.campaign_id) for route in ("table", "campaign", search)]
    for page in pages:
        wait_until_live(page)
    table, party, found = pages
    remove_handout(actor=gm, handout=handout)
    expect(table.locator("#handout")).not_to_contain_text("Old Tom")
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    expect(found.locator("main")).not_to_contain_text("Old Tom")

    said = post_message(actor=gm, text="The butler did it.")
    pausing.pause(actor=gm)
    expect(party.locator("main")).to_contain_text("butler")
    expect(announced(table).filter(has_text="butler")).to_have_count(1)
    table.locator("#feed a[data-dialog]").first.click()
    expect(table.get_by_role("dialog")).to_contain_text("butler")
    table.route("**/feed/", lambda route: route.abort(), times=1)
    remove_message(actor=gm, message=said)
    for page in pages:
        expect(page.locator("body")).not_to_contain_text("butler")


def test_a_gms_unsent_secrets_wait_while_they_look_as_a_player(visit, gm, story):
    entry = write_entry(actor=gm, name="Tom", secrecy=Secrecy.GM)
    first = visit(gm, "story", story.pk)
    new, hidden = tabs = [first.context.new_page(), first.context.new_page()]
    new.goto(reverse("new_entry", args=[gm.campaign_id]))
    hidden.goto(reverse("entry", args=[entry.pk]))
    for tab in tabs:
        wait_until_live(tab)
        tab.locator("textarea").last.fill("The butler")

    def shows_it(tab):
        tab.wait_for_load_state("networkidle")
        return "The butler" in tab.locator("textarea").evaluate_all("all => all.map(t => t.value)")

    first.get_by_role("button", name="View as player").click()
    expect(new.locator("#viewing-as")).to_be_visible()
    expect(hidden.get_by_role("link", name="Go to your games")).to_be_visible()
    assert not any(map(shows_it, tabs))
    hidden.goto(reverse("home"))
    assert not shows_it(hidden)

    first.get_by_role("button", name="Back to the GM").click()
    expect(new.locator("textarea")).to_have_value("The butler")
    hidden.goto(reverse("entry", args=[entry.pk]))
    expect(hidden.locator("textarea").last).to_have_value("The butler")

    write_entry(actor=gm, name="The cook", secrecy=Secrecy.GM)
    expect(announced(new)).to_have_count(1)
    first.locator("form[action$='sign-out/']").first.evaluate("form => form.requestSubmit()")
    expect(announced(new)).to_have_count(0)
    expect(new.locator("textarea")).to_have_value("")


def test_handed_back_words_stay_off_a_shared_screen_that_has_no_page(visit, gm, owner, story):
    entry = write_entry(actor=owner, name="Tom")
    gone = visit(gm, "entry", entry.pk)
    wait_until_live(gone)
    gone.locator("textarea").last.fill("The butler")
    edit_entry(actor=owner, entry=entry, secrecy=Secrecy.OWN)
    expect(gone.get_by_role("heading", name="There is nothing here")).to_be_visible()
    words = gone.get_by_label("What you had typed")
    expect(words).to_have_value("The butler")

    other = gone.context.new_page()
    other.goto(reverse("tv", args=["revoked"]), wait_until="networkidle")
    expect(other.get_by_label("What you had typed")).to_have_count(0)

    other.goto(reverse("story", args=[story.pk]))
    other.get_by_role("button", name="View as player").click()
    expect(words).to_have_count(0)
    other.get_by_role("button", name="Back to the GM").click()
    expect(other.locator("#viewing-as")).to_have_count(0)
    gone.reload()
    expect(words).to_have_value("The butler")


def test_a_form_that_a_player_is_refused_leaves_their_view(visit, gm, story, storman):
    first = visit(gm, "story", story.pk)
    editor = first.context.new_page()
    editor.goto(f"/characters/{storman.pk}/edit/")
    wait_until_live(editor)
    editor.locator("textarea").fill("A traitor")
    first.get_by_role("button", name="View as player").click()
    expect(editor.locator("#viewing-as")).to_be_visible()
    expect(editor.locator("textarea")).to_have_count(0)
    first.get_by_role("button", name="Back to the GM").click()
    expect(editor.locator("#viewing-as")).to_have_count(0)
    editor.reload()
    expect(editor.locator("textarea")).to_have_value("A traitor")


def test_a_gm_who_looks_as_a_player_is_pushed_what_a_player_is(visit, gm, play, conflict, storman):
    gwen = TablePage(visit, gm)

    def choose_in_another_tab(on):
        form = {"on": on, "csrfmiddlewaretoken": gwen.main.get_attribute("data-token")}
        gwen.page.request.post(reverse("view_as", args=[gm.campaign_id]), form=form)

    banner = gwen.page.locator("#viewing-as")
    choose_in_another_tab("1")
    expect(banner).to_be_visible()
    gwen.page.evaluate("dispatchEvent(new Event('pagehide'))")  # A phone puts the tab to sleep.
    choose_in_another_tab("")
    gwen.page.evaluate("dispatchEvent(new Event('online'))")
    expect(banner).to_have_count(0)
    choose_in_another_tab("1")
    expect(banner).to_be_visible()
    play.stand(storman)
    gwen.sees("Stopped", gwen.side(storman))
    expect(gwen.button("Resolve")).to_have_count(0)
