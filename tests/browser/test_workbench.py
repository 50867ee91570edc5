import re
from random import Random

import pytest
from django.db.models import Sum
from playwright.sync_api import expect

from campaigns.core.queries.events import events
from campaigns.stories.commands import drafts
from campaigns.stories.commands.encounters import prepare_encounter, reveal_encounter
from campaigns.stories.commands.scenes import add_scene
from campaigns.stories.commands.stories import reframe_story
from characters.models import Character
from heartbreaker.resources import SEEDS
from tests.browser.checks import (
    check_screen,
    middle,
    press,
    settle,
    slow_answer,
    tab_to,
    wait_until_live,
)
from tests.browser.table_page import TablePage
from tests.factories import CharacterFactory

FIVE = ["oshu", "fennick", "tamsin", "sabeth", "morwenna"]


def tap(within, name, role="button"):
    control = within.get_by_role(role, name=name, exact=True).first
    control.click()
    settle(control.page)


def ready_made(owner, name):
    text = (SEEDS / f"characters/{name}.txt").read_text(encoding="utf-8")
    return CharacterFactory(owner=owner, sheet=text)


def test_five_characters_to_a_played_scene(visit, monkeypatch, campaign, gm, owner):
    monkeypatch.setattr(drafts, "Random", lambda seed: Random(1))
    party = [ready_made(owner, name) for name in FIVE]
    page = visit(gm, "new_story", campaign.pk)
    main = page.locator("main")
    page.get_by_label("Title").fill("The Falling City")
    page.get_by_label("Setting").fill("A city of chained islands")
    page.get_by_label("Premise").fill("Someone is cutting the chains.")
    tap(page, "Plan the story")
    expect(main).to_contain_text("41 encounters, 97 stones")

    page.get_by_label("Place", exact=True).fill("Anchorhold")
    page.get_by_role("radio", name="Gentle").check()
    tap(page, "Draft the story")
    expect(page.locator(".stop")).to_have_count(8)
    expect(page.locator("#gauges")).to_contain_text(re.compile(r"\b[45]%\s+that anyone dies"))
    assert campaign.stories.get().plot.place == "Anchorhold"
    page.get_by_label("Villain", exact=True).fill("the Rust Queen")
    page.keyboard.press("Enter")
    expect(page.locator(".stop").last).to_contain_text("The Rust Queen")
    first, dialog = page.locator(".scene"), page.get_by_role("dialog")
    title = first.locator("h2").inner_text()
    tap(first, "Roll again")
    expect(first.locator("h2")).not_to_have_text(title)
    tap(first, "Edit", role="link")
    dialog.get_by_label("Title", exact=True).fill("The Quivering Anchorage")
    tap(page, "Save the scene")
    first.get_by_role("link", name="Edit the prep").first.click()
    offered = dialog.locator("#idea strong").inner_text()
    tap(dialog, "Another")
    expect(dialog.locator("#idea strong")).not_to_have_text(offered)
    dialog.get_by_label("Notes").fill("It creaks.")
    tap(dialog, "Take it")
    expect(first.locator(".angle").first).to_contain_text("It creaks.")
    tap(page, "A name", role="link")
    expect(dialog.locator("li")).to_have_count(4)
    page.keyboard.press("Escape")
    page.evaluate("scrollTo(0, 0)")  # Or the gauges cover part of whatever is beneath them.
    check_screen(page)
    tap(page, "Draft again")
    page.wait_for_load_state()
    expect(first).to_contain_text("The Quivering Anchorage")

    tap(page, "Forecast", role="link")
    expect(page.locator(".prospect")).to_have_count(5)
    page.get_by_role("slider").press("Home")
    expect(page.locator(".prospect").first).to_contain_text("against 0 of 24 boxes")

    tap(page, "Workbench", role="link")
    tap(page, "Start the story")
    player = visit(owner, "story_scenes", campaign.stories.get().pk, phone=True)
    wait_until_live(player)
    expect(player.locator(".scene")).to_have_count(0)
    tap(first, "Reveal")
    expect(player.locator(".scene")).to_contain_text(["The Quivering Anchorage"])
    expect(player.locator("main")).not_to_contain_text("It creaks.")

    scene = campaign.stories.get().scenes.first()
    planned = dict(scene.encounters.values_list("character").annotate(Sum("stones")))
    table = TablePage(visit, gm)
    table.tap("Play this scene")
    for character in (each for each in party if each.pk in planned):
        table.tap("Roll for them", table.side(character))
        table.tap("Stop", table.dialog)
        table.tap("Close", table.dialog)
        table.tap("Resolve", table.side(character))
    assert dict(scene.conflicts.get().contests.values_list("character", "stones")) == planned
    expect(player.locator(".scene-head")).to_contain_text("Played")

    tap(player, "Chronicle", role="link")
    expect(player.locator("main")).to_contain_text("The Quivering Anchorage")
    found = visit(owner, f"/campaigns/{campaign.pk}/search/?q=quivering")
    expect(found.get_by_role("link", name="The Quivering Anchorage").first).to_be_visible()


def test_scenes_are_reordered_by_drag_and_by_keyboard(visit, gm, draft):
    for title in "ABC":
        add_scene(actor=gm, story=draft, title=title)
    page = visit(gm, "story_scenes", draft.pk)
    titles, grip = page.locator(".stop strong"), page.get_by_role("button", name="Reorder A")
    grip.drag_to(titles.last)
    expect(titles).to_have_text(["B", "C", "A"])
    settle(page)
    for order in ("BAC", "ABC"):
        tab_to(grip).press("ArrowUp")
        expect(titles).to_have_text(list(order))
        expect(grip).to_be_focused()
        settle(page)
    for key, order in (("ArrowDown", "BCA"), ("ArrowUp", "ABC")):
        page.keyboard.press(key)
        page.keyboard.press(key)
        expect(titles).to_have_text(list(order))
        settle(page)
    for way, order in (("later", "BAC"), ("earlier", "ABC")):
        tap(page, f"Move A {way}")
        expect(titles).to_have_text(list(order))
        expect(page.locator(".scene-head h2")).to_have_text("A")
        settle(page)
    page.locator(".stop a").nth(1).click()
    tap(page, "Move B later")
    expect(titles).to_have_text(["A", "C", "B"])

    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    x, y = (grip.bounding_box()[side] + 10 for side in "xy")
    page.set_viewport_size({"width": page.viewport_size["width"], "height": int(y) + 40})
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 1, y + 1)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("scrollY") == 0, "A click that trembles at the edge is no drag."
    page.mouse.up()


def test_a_scene_lands_where_the_pointer_that_holds_it_lets_go(visit, gm, draft):
    for title in "ABCD":
        add_scene(actor=gm, story=draft, title=title)
    page = visit(gm, "story_scenes", draft.pk, phone=True, has_touch=True)
    wait_until_live(page)
    titles, screen = page.locator(".stop strong"), page.context.new_cdp_session(page)
    page.locator("#scenes").evaluate("list => list.scrollIntoView({block: 'center'})")
    a, b, c, d = (middle(grip) for grip in page.locator(".grip").all())

    def touch(kind, fingers):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", {0: a})
    touch("Move", {0: b})
    touch("Start", {0: b, 1: d})
    touch("End", {1: d})
    touch("Start", {0: b, 1: (6, d[1])})
    touch("Move", {0: c, 1: (6, d[1])})
    touch("Move", {0: c, 1: (8, d[1])})
    touch("End", {})
    expect(titles).to_have_text(list("BCAD"))
    settle(page)

    page.mouse.move(*middle(page.get_by_label("Reorder D")))
    page.mouse.down()
    page.mouse.wheel(0, c[1] - d[1])
    expect(page.locator("[data-landing] strong")).to_have_text("A")
    page.mouse.up()
    expect(titles).to_have_text(list("BCDA"))


def test_forms_follow_the_story_while_they_are_typed_in(visit, gm, owner, draft, storman, ysolde):
    scene = add_scene(actor=gm, story=draft)
    page = visit(gm, "story_stones", draft.pk)
    wait_until_live(page)
    page.get_by_label(ysolde.name).fill("3")
    reframe_story(actor=gm, story=draft, characters=[ysolde.pk])
    expect(page.get_by_role("spinbutton")).to_have_count(1)
    tap(page, "Save the stones for scene 1")
    assert list(scene.allotments.values_list("character", "stones")) == [(ysolde.pk, 3)]

    tap(page, "Workbench", role="link")
    row, dialog = draft.encounters.filter(character=ysolde).first(), page.get_by_role("dialog")
    page.locator(f"#encounter-{row.pk} a").click()
    dialog.get_by_label("Notes").fill("It was Ashby.")
    reveal_encounter(actor=gm, encounter=row)
    tap(dialog, "Save the prep")
    expect(dialog).to_contain_text("The table can read this")
    expect(dialog).to_contain_text("it has been revealed since you began")
    expect(dialog.locator("[name=was_readers]")).to_have_value("public")
    tap(dialog, "Save the prep")
    expect(dialog).to_have_count(0)

    before = events(owner).last().seq
    page.locator(f"#encounter-{row.pk} a").click()
    dialog.get_by_label("Notes").fill("It was Ashby’s twin.")
    tap(dialog, "Hide this prep")
    expect(dialog).to_have_count(0)
    row.refresh_from_db()
    assert (row.revealed, row.notes) == (False, "It was Ashby’s twin.")
    assert [line.kind for line in events(owner).filter(seq__gt=before)] == ["encounter.hidden"]


@pytest.mark.parametrize("first", ["Save the prep", "Hide this prep", "clash"])
def test_a_reveal_during_a_slow_save_stops_what_was_typed_since(visit, gm, story, first):
    row, hides = story.encounters.first(), first == "Hide this prep"
    reveal_encounter(actor=gm, encounter=row, revealed=hides)
    page = visit(gm, "story", story.pk)
    page.locator(f"#encounter-{row.pk} a").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Notes").fill("A monk.")
    if first == "clash":
        dialog.locator("[name=title]").fill("Mine")
        prepare_encounter(actor=gm, encounter=row, title="Theirs")
    address = "**" + dialog.locator("#prep").get_attribute("action")
    with slow_answer(page, address, lambda: press(dialog, first if hides else "Save the prep")):
        dialog.get_by_label("Notes").fill("A monk. It was Ashby.")
        if not hides:
            reveal_encounter(actor=gm, encounter=row)
    settle(page)
    if hides:
        reveal_encounter(actor=gm, encounter=row)
    tap(dialog, "Save the prep")
    expect(dialog).to_contain_text("it has been revealed since you began")
    assert not story.encounters.filter(notes__contains="Ashby").exists()


def test_a_story_is_ended_on_the_smallest_phone(visit, gm, story, storman):
    page = visit(gm, "story", story.pk, phone=True)
    page.set_viewport_size({"width": 320, "height": 568})
    tap(page, "End the story…", role="link")
    expect(page.get_by_role("button", name="End the story")).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")  # Clear of the sticky buttons.
    check_screen(page)
    page.get_by_label("End it even so").check()
    wait_until_live(page)
    for status, paid in (("dead", 1), ("alive", 2)):
        Character.objects.filter(pk=storman.pk).update(status=status)
        add_scene(actor=gm, story=story)
        expect(page.locator("[name=pay]")).to_have_count(paid)
    expect(page.locator("[name=offered]").first).to_have_value(str(storman.pk))
    tap(page, "End the story")
    expect(page.locator("#awards")).to_contain_text("Storman the Bold earned 4 Rewards.")
