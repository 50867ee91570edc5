"""Whole games of Achilles' Heel on phones, in each of the three ways."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.heel.commands import slips
from campaigns.heel.commands.narration import narrate
from campaigns.heel.queries.details import game_for
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from tests.browser.checks import (
    Delayed,
    check_screen,
    middle,
    settle,
    stop_the_clock,
    tab_to,
    until,
    wait_until_live,
)
from tests.heel.games import DRAWS, THINGS, move, play_until, rig, seated


@pytest.fixture(autouse=True)
def rigged(monkeypatch):
    rig(monkeypatch)


def button(page, name):
    return page.get_by_role("button", name=name)


def tap(page, name):
    button(page, name).click()
    settle(page)


def start(page, way, role, persona):
    page.get_by_role("radio", name=way).check()
    page.get_by_role("radio", name=role).check()
    page.get_by_label("Your persona").fill(persona)
    button(page, "Start the game").click()
    wait_until_live(page)


def write_slips(page, numbers):
    for number in numbers:
        page.get_by_label(f"Slip {number}", exact=True).fill(THINGS[number - 1])


def strike(page, text=""):
    """By Enter, since two quick taps on one button count as one."""
    page.get_by_label("Your attack").fill(text)
    button(page, "Strike!").press("Enter")
    settle(page)


def test_two_devices(visit, owner):
    hero = visit(owner, "new_heel", phone=True)
    start(hero, "Two devices", "Hero", "Starling")
    link = hero.get_by_label("Link for the other player").input_value()
    villain = visit(None, link, phone=True)
    villain.get_by_label("Your villain’s name").fill("D&D / Achilles’ <b>")
    villain.keyboard.press("Enter")
    wait_until_live(villain)

    write_slips(hero, range(1, 6))
    write_slips(villain, range(6, 11))
    tap(villain, "Save")
    expect(hero.get_by_label("Slip 10")).to_have_value(THINGS[9])
    check_screen(hero)
    tap(hero, "Deal")
    expect(hero.locator("#notebook").get_by_text("Noted: safe")).to_have_count(4)
    watcher = visit(None, hero.get_by_label("Link to watch").input_value(), phone=True)
    watcher.get_by_label("name").fill("Sam")
    watcher.keyboard.press("Enter")

    for episode, (first, _) in enumerate(DRAWS, 1):
        tap(villain, "Draw two slips")
        for _ in range(episode // 2):
            button(villain, THINGS[first - 1]).press("Enter")
        expect(villain.get_by_role("radio", name=f"{episode} and 0")).to_be_checked()
        villain.get_by_role("textbox", name="The scenario").fill(f"Scheme number {episode}.")
        if episode == 5:
            check_screen(villain)
        tap(villain, "Threaten the hero")
        expect(hero.locator("#step")).to_contain_text(f"Scheme number {episode}.")
        tap(hero, THINGS[first - 1])
        verdict = "Weakness!" if first == 9 else "Safe!"
        expect(watcher.locator(f"#reveal-{episode}")).to_contain_text(verdict)
    expect(watcher.get_by_text("Noted: safe")).to_have_count(0)

    for player in (hero, villain, hero, villain, hero):
        strike(player, "Take that!")
    expect(villain.get_by_text("Starling won!")).to_be_visible()
    hero.get_by_label("Tell the ending").fill("Home for tea.")
    tap(hero, "Save")
    expect(watcher.locator("#panel-ending")).to_contain_text("Home for tea.")
    expect(watcher.locator("#after")).to_contain_text(f"{THINGS[8]} and {THINGS[9]}")
    check_screen(hero)

    button(hero, "Rematch").click()
    villain.get_by_role("link", name="Go to the rematch").click()
    expect(villain.locator("#side-hero")).to_contain_text("you")


def test_one_device(visit, owner):
    page = visit(owner, "new_heel", phone=True)
    start(page, "One device", "Villain", "The Auditor")
    write_slips(page, range(1, 11))
    page.get_by_text("Rename the hero").click()
    page.get_by_label("The hero’s persona").fill("Starling")
    tap(page, "Deal")
    expect(page.locator(".toast")).to_contain_text("Save or close your edit first")
    page.keyboard.press("Enter")
    expect(page.locator("#side-hero")).to_contain_text("Starling")
    tap(page, "Deal")
    check_screen(page)

    def uncover(role, noted):
        expect(page.get_by_role("heading", name="Pass the device")).to_be_visible()
        assert "Noted" not in page.content()
        page.get_by_role("link", name=f"I am the {role}").click()
        wait_until_live(page)
        notes = page.locator("#notebook li", has_text="Noted: safe").locator(".slip-number")
        expect(notes).to_have_text(list(noted))

    for episode, (_, second) in enumerate(DRAWS, 1):
        uncover("villain", "5678")
        tap(page, "Draw two slips")
        page.get_by_role("radio", name=f"{episode} and 0").check()
        tap(page, "Threaten the hero")
        uncover("hero", "1234")
        tap(page, THINGS[second - 1])
    expect(page.get_by_text("The Auditor won!")).to_be_visible()
    expect(page.locator(".panel.half")).to_have_count(10)


def test_against_the_computer_by_keyboard_alone(visit, owner):
    page = visit(owner, "new_heel", phone=True)

    def press(control, key="Enter"):
        tab_to(control).press(key)
        settle(page)

    press(page.get_by_role("radio", name="Two devices"), "ArrowUp")
    tab_to(page.get_by_label("Your persona")).type("Starling\n")
    wait_until_live(page)
    press(button(page, "Fill the blanks"))
    press(button(page, "Deal"))
    press(page.get_by_label("Show the odds"), "Space")
    expect(page.locator("#note-5").get_by_text("33% risk")).to_be_visible()
    for episode in range(1, 6):
        expect(page.get_by_role("heading", name=f"Episode {episode}: the choice")).to_be_visible()
        expect(page.locator("#step .caption")).to_be_visible()
        if episode == 3:
            check_screen(page)
        if episode == 1:
            slow = Delayed(page, "**/pick/")
            tab_to(page.locator("button.slip").first).press("Enter")
            page.locator("#pick textarea").fill("Too late to say so.")
            slow.let_go()
        elif episode == 3:
            page.locator("#pick textarea").fill("Never sent.")
            move(Heel.objects.get(), *[Membership.objects.get(campaign__standalone=True)] * 2)
        else:
            press(page.locator("button.slip").first)
    expect(page.locator("#line-choice-1")).to_have_value("Too late to say so.")
    expect(page.locator("#line-choice-1")).to_be_visible()
    expect(page.locator("#note-10").get_by_text("25% risk")).to_be_visible()
    check_screen(page)
    box = page.get_by_label("Your attack")
    offered = box.input_value()
    press(page.locator("#strike").get_by_role("button", name="Another line"))
    assert box.input_value() not in ("", offered)
    box.click()
    expect(box).to_have_js_property("selectionStart", 0)
    page.keyboard.type("Boo!")
    expect(box).to_have_value("Boo!")
    press(page.locator("#strike").get_by_role("button", name="Another line"))
    box.fill("Bah!")
    for words in ("Boo!", "Bah!"):
        button(page, "Bring mine back").dispatch_event("click")  # Too quick for a real tap.
        expect(box).to_have_value(words)
    while button(page, "Strike!").count():
        press(button(page, "Strike!"))
    expect(page.locator(".verdict")).to_contain_text("won!")


def test_words_that_are_brought_back_after_their_move_are_shown(visit, owner, other):
    game = seated(owner, other)
    play_until("stake", game, owner, other)
    page = visit(other, "heel_game", game.pk)
    box = page.locator(f"#{page.locator('#stake textarea').get_attribute('id')}")
    box.fill("Boo!")
    for name in ("Another line", "Threaten the hero"):
        button(page, name).dispatch_event("click")
    expect(page.locator("#stake")).to_have_count(0)
    settle(page)
    button(page, "Bring mine back").dispatch_event("click")
    expect(box).to_have_value("Boo!")
    expect(box).to_be_visible()


def test_a_clash_over_a_slip_is_shown_and_keeps_what_was_typed(visit, owner, other):
    game = seated(owner, other)
    hero, villain = (visit(who, "heel_game", game.pk, phone=True) for who in (owner, other))
    wait_until_live(hero)
    hero.get_by_label("Slip 3").fill("kryptonite")
    villain.get_by_label("Slip 3").fill("Mondays")
    tap(villain, "Save")
    tap(hero, "Save")
    expect(hero.get_by_role("alert")).to_contain_text(
        "Slip 3: you wrote “kryptonite”, but it is now “Mondays”"
    )
    expect(hero.get_by_label("Slip 3")).to_have_value("kryptonite")
    tap(hero, "Save with mine")
    expect(villain.get_by_label("Slip 3")).to_have_value("kryptonite")


@pytest.mark.parametrize("aim", ["#strike textarea", "#strike .primary"])
def test_a_late_tap_on_a_box_or_a_half_seen_button_strikes_no_blow(visit, owner, other, aim):
    game = seated(owner, other)
    play_until("battle", game, owner, other)
    page = visit(owner, "heel_game", game.pk, phone=True, has_touch=True)
    wait_until_live(page)
    seen = 80 if "textarea" in aim else 22
    to_the_foot = "(aim, seen) => scrollBy(0, aim.getBoundingClientRect().top + seen - innerHeight)"
    page.locator(aim).evaluate(to_the_foot, seen)
    stop_the_clock(page)
    narrate(actor=other, game=game, part="setting", text="A roof.")
    expect(page.locator("#setting .caption")).to_be_visible()
    page.touchscreen.tap(195, page.viewport_size["height"] - 6)
    expect(page.locator(".toast")).to_contain_text("changed just as you tapped")
    assert not game_for(owner, game).strikes


@pytest.mark.parametrize("phase", ["draw", "stake"])
def test_a_double_tap_is_not_said_to_have_failed(visit, owner, other, phase):
    game = seated(owner, other)
    play_until(phase, game, owner, other)
    page = visit(other, phone=True, has_touch=True)
    page.add_init_script("window.clicks = 0; addEventListener('click', () => clicks++, true)")
    page.goto(reverse("heel_game", args=[game.pk]))
    wait_until_live(page)
    spot = middle(page.locator(f"#{phase} .primary"))
    stop_the_clock(page)
    page.evaluate("() => { Object.defineProperty(Event.prototype, 'timeStamp', { value: 900 }) }")
    page.touchscreen.tap(*spot)
    expect(page.locator(f"#{phase}")).to_have_count(0)
    page.touchscreen.tap(*spot)
    page.wait_for_function("() => clicks === 2")
    assert page.locator(".toast").all_inner_texts() == []


def test_the_slips_show_the_division_that_is_left_by_a_discard(visit, owner, other):
    game = seated(owner, other)
    play_until("stake", game, owner, other, episode=2)
    page = visit(other, "heel_game", game.pk, phone=True)
    wait_until_live(page)
    page.get_by_role("radio", name="2 and 0").check()
    page.locator("#stake textarea").fill("A scheme.")
    page.reload()
    button(page, "Discard it").click()
    expect(page.get_by_role("radio", name="1 and 1")).to_be_checked()
    expect(page.locator("[data-pile='0'] .stones > :not(.spent)")).to_have_count(1)


def test_a_deal_that_waits_locks_no_unseen_slip(visit, owner, other):
    game = seated(owner, other)
    page = visit(owner, "heel_game", game.pk, phone=True)
    wait_until_live(page)
    for text, phase in [("Mondays", "setup"), (None, "draw")]:
        saving = Delayed(page, "**/slips/")  # First, or a bare key can outrun it.
        page.get_by_label("Slip 2").fill(f"a {phase}")
        page.keyboard.press("Enter")
        button(page, "Deal").press("Enter")
        if text:
            slips.write_slips(actor=other, game=game, edits=[slips.SlipEdit(5, text)])
        saving.let_go()
        settle(page)
        assert game_for(owner, game).phase == phase
    assert [slip.text for slip in game_for(owner, game).slips][1:5:3] == ["a draw", "Mondays"]


def test_a_tap_made_while_a_refusal_catches_up_is_not_dropped_in_silence(visit, owner, other):
    game = seated(owner, other)
    page = visit(owner, "heel_game", game.pk, phone=True)
    wait_until_live(page)
    page.route("**/slips/", lambda route: route.fulfill(status=409))
    catching_up = Delayed(page, page.url)
    page.get_by_label("Slip 2").fill("Mondays")
    button(page, "Deal").press("Enter")
    until(page, lambda: catching_up.held)
    button(page, "Save").press("Enter")
    catching_up.let_go()
    expect(page.locator(".toast")).to_contain_text("What you tapped after that was not done")


@pytest.mark.parametrize("waits", [False, True])
def test_an_offered_setting_is_ones_own_once_save_is_tapped(visit, owner, other, waits):
    game = seated(owner, other)
    play_until("battle", game, owner, other)
    page = visit(owner, "heel_game", game.pk, phone=True)
    wait_until_live(page)
    offered = page.locator("#setting textarea").input_value()
    slow = Delayed(page, "**/strike/" if waits else "**/narrate/")
    if waits:
        button(page, "Strike!").click()
    button(page.locator("#setting"), "Save").click()
    narrate(actor=other, game=game, part="setting", text="A roof.")
    slow.let_go()
    expect(page.locator("#setting .caption")).to_have_text("A roof.")
    settle(page)
    tap(page, "Save with mine")
    expect(page.locator("#setting .caption")).to_have_text(offered)
    assert game_for(owner, game).setting == offered
