from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.checks import wait_until_live

FETCHED = "performance.getEntriesByType('resource').map((r) => [r.name, r.encodedBodySize])"


def test_a_first_visit_is_light_and_asks_no_other_host(visit, server, owner, campaign, conflict):
    page = visit(owner, "table", campaign.pk)
    wait_until_live(page)
    page.evaluate("document.fonts.ready")
    sizes = dict(page.evaluate(FETCHED))
    assert all(address.startswith(server.url) for address in sizes)
    assert 50_000 < sum(sizes.values()) <= 150_000


def test_times_are_in_the_readers_zone(visit, owner, campaign, conflict):
    campaign.sessions.update(opened_at=datetime(2026, 3, 1, 20, 30, tzinfo=UTC))
    page = visit(owner, "session", conflict.session_id, timezone_id="Asia/Tokyo", locale="en-GB")
    expect(page.locator(".lede time")).to_have_text("2 Mar 2026, 05:30")


def test_the_games_words_explain_themselves(visit, gm, campaign, conflict):
    page = visit(gm, "table", campaign.pk)
    page.get_by_role("button", name="pool", exact=True).click()
    expect(page.locator(".hint")).to_contain_text("stones for the whole story")
    page.keyboard.press("Escape")
    expect(page.locator(".hint")).to_have_count(0)


def test_a_word_is_explained_to_a_mouse_that_rests_and_not_to_one_that_passes(
    visit, gm, campaign, conflict
):
    page = visit(gm, "table", campaign.pk)
    term = page.get_by_role("button", name="pool", exact=True)
    passing = """term => {
      term.dispatchEvent(new MouseEvent("mouseover", { bubbles: true }));
      return document.querySelectorAll(".hint").length;
    }"""
    assert term.evaluate(passing) == 0
    expect(page.locator(".hint")).to_contain_text("stones for the whole story")
