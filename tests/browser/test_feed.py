"""Talk, a whisper, a handout and whose turn it is, on a laptop, a phone and the TV."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.core.commands.members import remove_member
from campaigns.feed.commands import post_message
from campaigns.models.message import Message
from campaigns.table.commands.tv import share_table
from characters.commands.creation import create_character
from characters.commands.retirement import retire_character
from tests.browser.checks import check_screen, late_scripts, press, settle, until, wait_until_live
from tests.factories import YSOLDE
from tests.pictures import picture

WAITING = re.compile("^Waiting on you · ")

SAFARI_ACCEPTS_A_WORD = {"key": "Enter", "keyCode": 229, "isComposing": False}


def listening(page, path):
    """All that its sockets are sent."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.goto(path)
    wait_until_live(page)
    return frames


def test_an_evenings_talk(visit, gm, owner, other, storman, play):
    share_table(actor=gm)
    code = gm.campaign.invitations.get(kind="table").code
    table = f"/campaigns/{gm.campaign_id}/table/"
    laptop, phone, tv = visit(gm), visit(owner, phone=True), visit()
    overheard = [listening(laptop, table), listening(tv, f"/tv/{code}/")]
    heard = listening(phone, table)

    # A whisper calls its hearer, and the answers stay whispers.
    post_message(actor=other, text="Quokkish.", to=[owner.pk])
    phone.get_by_role("link", name="Read it").click()
    feed = phone.get_by_role("dialog")
    feed.get_by_text("To everyone").click()
    feed.get_by_label(other.name).check()
    for words in ("Quokkish indeed.", "Quokkish again."):
        feed.get_by_label("What you say").fill("Half a line")
        feed.get_by_label("What you say").dispatch_event("keydown", SAFARI_ACCEPTS_A_WORD)
        feed.get_by_label("What you say").fill(words)
        feed.get_by_label("What you say").press("Enter")
        expect(feed.locator(".whisper").last).to_contain_text(words)
    expect(feed).not_to_contain_text("Half a line")
    press(feed, "Close")
    phone.locator("#last-said").click()
    expect(feed.locator("[data-hearers]")).to_have_text(f"Whisper to {other.name}")
    feed.get_by_text(f"Whisper to {other.name}").click()
    feed.get_by_label(other.name).uncheck()
    feed.get_by_label("What you say").fill("Stand bakc!")
    feed.get_by_label("What you say").press("Enter")
    expect(tv.locator("#last-said")).to_have_text(f"{storman.name}: Stand bakc!")
    expect(laptop.locator("#feed .speech")).to_contain_text("Stand bakc!")
    assert "Quokkish" in str(heard)
    assert not re.search("quokk|message.whisper|message.heard", str(overheard), re.I)
    check_screen(phone)
    press(feed, "Close")

    laptop.get_by_role("link", name="Mend or remove this line").click()
    laptop.get_by_role("dialog").get_by_role("textbox").fill("Stand back!")
    press(laptop.get_by_role("dialog"), "Save")
    expect(phone.locator("#last-said")).to_contain_text("Stand back!")

    # Dice fold, and the title follows the turn.
    play.open({storman: [5]})
    expect(phone).to_have_title(WAITING)
    play.draw(storman, "Dark Lore", 2)
    play.stand(storman)
    expect(phone).not_to_have_title(WAITING)
    expect(laptop).to_have_title(WAITING)
    dice = laptop.locator("#feed [data-sort=dice]:visible")
    expect(dice).to_have_count(1)
    laptop.get_by_label("Every die").check()
    expect(dice).to_have_count(3)

    laptop.get_by_role("link", name="Show the table").click()
    upload = {"name": "map.png", "mimeType": "image/png", "buffer": picture()}
    laptop.locator("[type=file]").set_input_files(upload)
    laptop.get_by_label("What to call it").fill("The map")
    press(laptop, "Show the picture")
    for page in (laptop, phone, tv):
        expect(page.get_by_alt_text("The map")).to_be_in_viewport(ratio=1)
        expect(page.get_by_alt_text("The map")).not_to_have_js_property("naturalWidth", 0)
    # A tap beside it closes it, and rolls nothing.
    seq = gm.campaign.events.latest("seq").seq
    phone.mouse.click(100, 800)
    expect(phone.get_by_alt_text("The map")).to_be_hidden()
    press(laptop, "Put it away")
    expect(tv.get_by_alt_text("The map")).to_have_count(0)
    assert [e.kind for e in gm.campaign.events.filter(seq__gt=seq)] == ["handout.put_away"]


def test_a_line_keeps_its_hearers_and_its_voice(visit, gm, owner, other, storman):
    page = visit(owner, "table", gm.campaign_id)
    words = page.get_by_label("What you say")
    page.get_by_text("To everyone").click()
    page.get_by_label(other.name).check()
    table = page.url
    page.reload()
    expect(page.get_by_text(f"Whisper to {other.name}")).to_be_visible()
    page.goto(f"{table}?to={other.pk}")  # After a line that was sent before the scripts came.
    words.fill("Quokkish.")
    page.goto(table)
    wait_until_live(page)
    expect(words).to_have_value("Quokkish.")
    expect(page.get_by_text(f"Whisper to {other.name}")).to_be_visible()
    remove_member(actor=gm, member=other)
    expect(page.get_by_label("What you had typed")).to_have_value("Quokkish.")
    expect(words).to_have_value("")

    # A line that waits its turn does not take half of the next with it.
    held = []
    page.route("**/feed/say/", lambda route: held.append(route), times=1)
    words.press_sequentially("One.\nTwo.\nThree.\nFo")
    page.get_by_text("To everyone").click()
    page.get_by_label(gm.name).check()
    held[0].continue_()
    expect(words).to_have_value("Fo")
    said = [(line.text, line.visible_to(other)) for line in gm.campaign.messages.all()]
    assert said == [("One.", True), ("Two.", True), ("Three.", True)]

    # The voice stays as it was when the line began, and the others on offer follow the game.
    voice = page.get_by_label("Voice")
    words.fill("Farewell.")
    retire_character(actor=gm, character=storman)
    heir = create_character(actor=owner, sheet=YSOLDE)
    expect(voice).to_contain_text(f"As {heir.name}")
    expect(voice).to_have_value(str(storman.pk))
    voice.select_option("talk")
    second = create_character(actor=owner, sheet=YSOLDE)
    expect(voice.locator(f"[value='{second.pk}']")).to_have_count(1)
    expect(voice).not_to_contain_text(storman.name)
    expect(voice).to_have_value("talk")


@pytest.mark.parametrize("ahead", ["", "Hello.\n"])
def test_a_whisper_never_waits_in_the_box_for_other_hearers(visit, gm, owner, other, ahead):
    page = visit(owner, "table", gm.campaign_id)
    wait_until_live(page)
    words, back = page.get_by_label("What you say"), page.get_by_label("What you had typed")
    held = []

    def tick(heard):
        page.locator("[data-hearers]").click()
        page.get_by_label(other.name).set_checked(heard)
        page.locator("[data-hearers]").click()

    def whisper(line):
        page.route("**/feed/say/", lambda route: held.append(route), times=1)
        words.press_sequentially(ahead)
        tick(True)
        words.press_sequentially(f"{line}\n")
        until(page, lambda: held)

    whisper("No")
    tick(False)
    expect(words).to_be_empty()
    words.fill("Nobody")
    held.pop().continue_()
    expect(page.locator("#feed-lines .whisper")).to_contain_text("No")
    settle(page)
    expect(words).to_have_value("Nobody")
    words.clear()

    whisper("Quokkish.")
    held.pop().abort()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    tick(False)
    expect(back).to_have_value("Quokkish.")
    press(page, "Try again")
    expect(page.locator("#feed-lines .said")).to_have_count(3 if ahead else 2)
    expect(back).to_have_count(1 if ahead else 0)
    settle(page)
    expect(words).to_be_empty()

    whisper("Later.")
    tick(False)
    page.reload()
    expect(page.locator(".handed-back")).to_have_count(3 if ahead else 1)
    assert "Later." in [box.input_value() for box in back.all()]
    expect(words).to_be_empty()
    assert {line.text for line in gm.campaign.messages.all() if line.visible_to(gm)} <= {"Hello."}


def test_hearers_outlast_the_players_view_and_a_lost_answer(visit, gm, owner):
    page = visit(gm, "table", gm.campaign_id)
    wait_until_live(page)
    words, hearers = page.get_by_label("What you say"), page.locator("[data-hearers]")
    hearers.click()
    page.get_by_label(owner.name).check()

    def choose_in_another_tab(on):
        form = {"on": on, "csrfmiddlewaretoken": page.locator("main").get_attribute("data-token")}
        page.request.post(reverse("view_as", args=[gm.campaign_id]), form=form)

    choose_in_another_tab("1")
    expect(page.locator("#viewing-as")).to_be_visible()
    wait_until_live(page)
    choose_in_another_tab("")
    expect(hearers).to_have_text(f"Whisper to {owner.name}")

    # The next line is begun before the page has heard whether the last one arrived.
    held = []
    page.route("**/feed/say/", lambda route: held.append(route.fetch()), times=1)
    page.route(f"**{reverse('arrived')}*", lambda route: None)
    words.press_sequentially("One.\n")
    until(page, lambda: held)
    page.reload()
    wait_until_live(page)
    words.press_sequentially("Two.\n")
    expect(page.locator("#feed-lines .said")).to_have_count(2)
    assert [line.whispered for line in gm.campaign.messages.all()] == [True, True]


def test_hearers_outlast_what_is_done_while_a_page_loads(visit, gm, owner):
    page = visit(gm, "table", gm.campaign_id)
    wait_until_live(page)
    words, hearers = page.get_by_label("What you say"), page.locator("[data-hearers]")
    words.press_sequentially("Hello.\n")
    expect(words).to_be_empty()

    with late_scripts(page):
        hearers.click()
        page.get_by_label(owner.name).check()
    expect(hearers).to_have_text(f"Whisper to {owner.name}")
    with late_scripts(page):
        words.press_sequentially("One.")
    expect(hearers).to_have_text(f"Whisper to {owner.name}")

    # The box is tapped before the page has heard that the last line arrived, and typed in after.
    held = []
    page.route("**/feed/say/", lambda route: held.append(route.fetch()), times=1)
    words.press("Enter")
    until(page, lambda: held)
    asked = []
    page.route(f"**{reverse('arrived')}*", lambda route: asked.append(route))
    page.reload()
    wait_until_live(page)
    words.click()
    until(page, lambda: asked)
    page.unroute_all()  # This lets them go.
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('/say/'))")
    page.keyboard.type("Two.\n")
    expect(page.locator("#feed-lines .said")).to_have_count(3)
    lines = gm.campaign.messages.order_by("seq")
    assert [line.whispered for line in lines] == [False, True, True]


def test_the_next_evening_is_in_each_readers_zone(visit, gm, owner):
    day = datetime.now(UTC).date() + timedelta(days=7)
    page = visit(gm, "campaign", gm.campaign_id, timezone_id="Asia/Kolkata", locale="en-US")
    page.get_by_text("Set a date").click()
    wait_until_live(page)
    page.get_by_label("Date and time").press_sequentially(f"{day:%m%d%Y}")
    # Half a date has no value yet, and must outlast an update all the same.
    create_character(actor=owner, sheet=YSOLDE)
    expect(page.locator("main")).to_contain_text("Ysolde")
    page.keyboard.press("Tab")
    page.keyboard.type("0730P")
    expect(page.get_by_label("Date and time")).to_have_value(f"{day}T19:30")
    press(page, "Tell everyone")
    expect(page.locator("#next-evening time")).to_contain_text(re.compile(r"7:30\sPM"))
    home = visit(owner, "home", timezone_id="Asia/Tokyo")
    expect(home.locator("time")).to_contain_text(re.compile(r"11:00\sPM"))


def test_hearers_stay_ticked_on_a_page_whose_feed_lost_its_script(visit, gm, owner):
    page = visit(gm, "table", gm.campaign_id)
    page.get_by_text("To everyone").click()
    page.get_by_label(owner.name).check()
    page.route("**/js/feed.js", lambda route: route.abort(), times=1)
    page.reload()
    for line in ("The duke did it.", "Tell nobody."):
        page.get_by_label("What you say").fill(line)
        press(page, "Send")
        expect(page.locator("#feed-lines")).to_contain_text(line)
        settle(page)
    assert [said.whispered for said in Message.objects.all()] == [True, True]
