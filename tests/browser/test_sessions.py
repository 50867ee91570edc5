from playwright.sync_api import expect

from tests.browser.checks import check_screen, wait_until_live


def test_the_gm_waives_some_burden_and_a_player_sees_the_reckoning(
    visit, gm, owner, campaign, conflict, play, storman, ysolde
):
    play.draw(storman, "Dark Lore", 5)
    play.cast(ysolde, "white", storman)
    play.cast(storman, "black", ysolde)
    play.stand(storman)
    play.stand(ysolde)
    play.resolve()
    laptop = visit(gm, "sessions", campaign.pk)
    check_screen(laptop)
    laptop.get_by_role("link", name="Session 1").click()
    phone = visit(owner, "session", conflict.session_id, phone=True)
    wait_until_live(phone)
    check_screen(laptop)

    laptop.get_by_label("Waive for Storman the Bold").fill("2")
    laptop.get_by_role("button", name="End the session").click()
    expect(phone.locator("#seats")).to_contain_text("1 Burden, 2 waived")
    check_screen(phone)

    laptop.get_by_role("button", name="Undo, and reopen the session").click()
    expect(phone.get_by_role("heading", name="At the table")).to_be_visible()
