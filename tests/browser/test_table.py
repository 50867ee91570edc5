from playwright.sync_api import expect

from campaigns.core.commands.undo import undo
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.drafts import draft_story
from campaigns.table.commands.tv import share_table
from campaigns.table.queries.overview import table, tv_code
from tests.browser.checks import Delayed, check_screen, wait_until_live
from tests.browser.table_page import TablePage
from tests.factories import CharacterFactory
from tests.table.play import with_options


def test_real_dice_are_typed_in(visit, gm, owner, campaign, story, storman):
    with_options(campaign, dice="typed")
    gwen, olive = TablePage(visit, gm), TablePage(visit, owner)
    gwen.open_encounter("Dark Lore")
    gwen.dialog.get_by_label("Faces rolled").fill("5 6")
    gwen.page.set_viewport_size({"width": 1200, "height": 400})
    gwen.page.evaluate("scrollTo(0, 9999)")
    gwen.tap("Open the conflict")
    expect(gwen.side(storman)).to_be_in_viewport()
    gwen.page.get_by_label("Faces rolled for more").fill("4")
    gwen.tap("Spend")
    olive.sees("Stop: lose 3 Life", olive.dock)
    olive.page.get_by_role("radio", name="6").check()
    olive.tap("Intimidate")
    olive.sees("Stop: lose 2 Life", olive.dock)
    olive.page.get_by_role("radio", name="3").check()
    olive.why.fill("I loom")
    olive.tap("Tell")
    expect(olive.why).to_be_empty()
    expect(olive.page.get_by_role("radio", name="3")).to_be_checked()
    check_screen(olive.page)
    olive.tap("Cast on yourself")
    olive.dialog.get_by_role("radio", name="1", exact=True).check()
    olive.tap("Chaos die on the foe’s 5")
    olive.sees("Winning", olive.dock)
    slow, faces = Delayed(olive.page, "**/draw/"), olive.page.locator(".turn [name=die]")
    olive.button("Arrogant").click()
    faces.nth(4).check()
    olive.button("Dark Lore").click()
    faces.nth(1).check()
    slow.let_go()
    expect(olive.dock.locator(".drawn .die")).to_have_count(3)
    assert [die.face for die in table(gm).conflicts[0].against[0].dice] == [6, 3, 5]
    expect(faces.nth(1)).to_be_checked()
    slow = Delayed(olive.page, "**/draw/")
    olive.button("Dark Lore").click()
    olive.why.fill("And again")
    slow.let_go()
    expect(olive.dock.locator(".drawn .die")).to_have_count(4)
    expect(faces.nth(1)).not_to_be_checked()
    undo(actor=gm)
    expect(olive.dock.locator(".drawn .die")).to_have_count(3)
    olive.page.wait_for_timeout(450)  # Sooner, it would be a late tap.
    olive.tap("Tell")
    olive.sees("That was not done")
    expect(olive.why).to_have_value("And again")
    olive.why.clear()
    faces.nth(0).check()
    slow = Delayed(olive.page, "**/draw/")
    olive.button("Talkative").click()
    olive.why.fill("Once more")
    slow.let_go()
    expect(olive.dock.locator(".drawn .die")).to_have_count(4)
    olive.page.wait_for_timeout(450)
    olive.tap("Tell")
    reasons = [die.why for die in table(gm).conflicts[0].against[0].dice]
    assert reasons == ["I loom", "", "", "Once more"]


def test_a_conflict_calls_a_player_from_another_page(visit, owner, play, storman):
    page = visit(owner, "stories", owner.campaign_id, phone=True)
    wait_until_live(page)
    play.open({storman: [4]})
    page.get_by_role("link", name="To the table").click()
    expect(page.locator(".turn")).to_be_visible()


def test_the_gm_acts_for_an_absent_player(visit, gm, conflict, dice, storman, ysolde):
    gwen = TablePage(visit, gm)
    gwen.tap("Roll for them", gwen.side(storman))
    dice.append(1)
    gwen.tap("Intimidate", gwen.dialog)
    check_screen(gwen.page)
    gwen.tap("Stop", gwen.dialog)
    gwen.tap("Close")
    gwen.sees("Gwen acted for them")
    gwen.tap("Spare…")
    gwen.dialog.get_by_label("Life to spare").fill("1")
    gwen.tap("Spare and resolve")
    gwen.sees("Lost, and checked 1 Life", gwen.side(storman))
    gwen.tap("Cast", gwen.side(ysolde))
    gwen.dialog.get_by_role("radio", name="Storman").check()
    gwen.tap("White stone")
    gwen.sees("Winning", gwen.side(ysolde))
    gwen.tap("Call it off")
    gwen.sees("Called off", gwen.side(ysolde))
    gwen.tap("Storman the Bold", gwen.page.locator("#party"))
    gwen.dialog.get_by_text("Test their nature").click()
    dice.extend([6, 1])
    gwen.tap("Something cruel")
    gwen.sees("now Good 0, Evil 2")


def test_giving_a_seat_keeps_what_is_typed_for_a_test_of_nature(visit, gm, play, storman, ysolde):
    play.open({ysolde: [4]})
    gwen = TablePage(visit, gm)
    gwen.tap("Storman the Bold", gwen.page.locator("#party"))
    gwen.dialog.get_by_text("Test their nature").click()
    what = gwen.dialog.get_by_label("What they attempt")
    what.fill("Leave the ferryman to drown")
    gwen.tap("Give them a seat")
    expect(gwen.button("Give them a seat")).to_have_count(0)
    expect(what).to_be_visible()
    expect(what).to_have_value("Leave the ferryman to drown")


def test_six_characters_fit_on_the_tv(visit, gm, owner, story, play, storman, ysolde):
    others = CharacterFactory.create_batch(4, owner=owner)
    for each in others:
        join_story(actor=gm, story=story, character=each)
    play.open({each: [4, 2, 6] for each in (storman, ysolde, *others)})
    share_table(actor=gm)
    tv = visit(None, "tv", tv_code(gm), viewport={"width": 1920, "height": 1080})
    expect(tv.locator(".side").nth(5)).to_be_in_viewport(ratio=1)


def test_the_tv_follows_a_scene_and_a_pause_until_it_is_revoked(visit, gm, spectator, story):
    draft_story(actor=gm, story=story, scenes=3, seed=1)
    scene = story.scenes.first()
    gwen, sam = TablePage(visit, gm), TablePage(visit, spectator)
    gwen.tap("and TV")
    gwen.tap("Make a link")
    link = gwen.dialog.get_by_label("Link to the TV view").input_value()
    gwen.tap("Close")
    tv = visit(None, link, viewport={"width": 1920, "height": 1080})
    wait_until_live(tv)
    expect(tv.locator("main")).not_to_contain_text(scene.title)
    gwen.tap("Left to play")
    gwen.tap("Reveal")
    expect(tv.get_by_role("heading", name=scene.title)).to_be_visible()
    gwen.tap("Play…")
    gwen.tap("open the conflict")
    expect(tv.locator(".side .die").first).to_be_in_viewport()
    sam.tap("Pause")
    expect(tv.locator("#paused")).to_be_visible()
    expect(tv.get_by_role("button")).to_have_count(0)
    check_screen(tv)
    gwen.tap("Lift the pause")
    expect(sam.page.locator("#paused")).to_be_hidden()
    gwen.tap("and TV")
    gwen.tap("Revoke the link")
    expect(tv.get_by_role("heading", name="There is nothing here")).to_be_visible()
