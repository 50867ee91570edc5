from playwright.sync_api import expect

from tests.browser.checks import settle, tab_to, wait_until_live


def press(page, name, role="button", key="Enter"):
    tab_to(page.get_by_role(role, name=name).first).press(key)
    settle(page)


def go(page, name, role="link"):
    with page.expect_navigation():
        tab_to(page.get_by_role(role, name=name).first).press("Enter")
    wait_until_live(page)


def test_a_whole_story_is_played_by_keyboard(visit, dice, gm, owner, draft, storman):
    gwen, olive = visit(gm, "story", draft.pk), visit(owner, "table", gm.campaign_id)
    press(gwen, "Start the story")
    go(gwen, "Table")
    dice += [5, 6, 4]
    press(gwen, "Left to play", "link")
    press(gwen, "Dark Lore", "link")
    press(gwen, "2 stones")
    tab_to(olive.get_by_label("How the trait applies")).type("I talk it round")
    press(olive, "Talkative")
    # That was its last box. Focus stays nearby, and the next trait is the next stop.
    olive.keyboard.press("Tab")
    expect(olive.get_by_role("button", name="Impatient")).to_be_focused()
    press(olive, "Cast on yourself", "link")
    press(olive, "White stone")
    tab_to(olive.get_by_role("button", name="Stop and win")).press("Enter")
    press(gwen, "Resolve")
    expect(olive.locator("#announcer")).to_contain_text(
        "Storman the Bold won with 2 successes against 2."
    )
    press(gwen, "Left to play", "link")
    go(gwen, "End the story")
    press(gwen, "End it even so", "checkbox", "Space")
    go(gwen, "End the story", "button")
    storman.refresh_from_db()
    assert storman.rewards == 4
