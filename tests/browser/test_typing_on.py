"""The answer to a save disturbs nothing that is being typed."""

import pytest
from playwright.sync_api import expect

from campaigns.models.plot import Plot
from campaigns.stories.commands.plots import edit_plot
from tests.browser.checks import settle, slow_answer, until, wait_until_live
from tests.browser.test_lost_answers import lose


def test_the_caret_stays_in_the_middle_of_an_edit(bench):
    villain, notes = (bench.locator(f"#plot [name={name}]") for name in ("villain", "notes"))
    villain.fill("Old Tom")
    with slow_answer(bench, "**/plot/**", lambda: villain.press("Enter")):
        notes.press("Control+Home")
        notes.press_sequentially("Sure")
    settle(bench)
    bench.keyboard.type("ly. ")
    expect(notes).to_have_value("Surely. The miller lies.")


def test_a_saved_edit_is_typed_on_before_the_page_has_caught_up(bench):
    notes, held = bench.locator("#plot [name=notes]"), []
    notes.fill("The miller lies. Ann knows")
    bench.route(bench.url, lambda route: held.append(route))
    bench.locator("h1").click()
    until(bench, lambda: held)
    notes.press("Control+End")
    bench.keyboard.type(" why.")
    bench.unroute(bench.url)
    settle(bench)
    bench.locator("h1").click()
    until(bench, lambda: Plot.objects.get().notes == "The miller lies. Ann knows why.")


@pytest.mark.parametrize("next_line", ["mended", "composed"])
def test_the_next_line_of_the_feed_is_typed_on(visit, owner, campaign, next_line):
    page = visit(owner, "feed", campaign.pk)
    wait_until_live(page)
    box, keys = page.locator(".composer textarea"), page.context.new_cdp_session(page)
    box.fill("Hi")
    address = "**" + page.locator(".composer").get_attribute("action")
    with slow_answer(page, address, lambda: box.press("Enter")):
        if next_line == "mended":
            page.keyboard.type("語")
            box.press("ArrowLeft")
        else:
            word = {"text": "にほん", "selectionStart": 3, "selectionEnd": 3}
            keys.send("Input.imeSetComposition", word)
    settle(page)
    keys.send("Input.insertText", {"text": "日本"})
    expect(box).to_have_value("日本語" if next_line == "mended" else "日本")


def test_a_word_that_is_composed_again_as_it_is_sent_leaves_the_next_whole(visit, owner, campaign):
    page = visit(owner, "feed", campaign.pk)
    box, keys = page.locator(".composer textarea"), page.context.new_cdp_session(page)
    box.fill("No")
    address = "**" + page.locator(".composer").get_attribute("action")
    with slow_answer(page, address, lambda: box.press("Enter")):
        box.dispatch_event("compositionstart")
    expect(box).to_have_value("")
    keys.send("Input.imeSetComposition", {"text": "Not", "selectionStart": 3, "selectionEnd": 3})
    keys.send("Input.insertText", {"text": "Not"})
    expect(box).to_have_value("Not")


@pytest.mark.parametrize("mine", ["The miller lies. He owes 50.", "The miller lies."])
def test_trying_again_leaves_alone_a_text_that_its_save_did_not_edit(bench, gm, draft, mine):
    villain, notes = (bench.locator(f"#plot [name={name}]") for name in ("villain", "notes"))
    lose(bench, "**/plot/**", arrives=False)
    villain.fill("Old Tom")
    villain.press("Enter")
    expect(again := bench.get_by_role("button", name="Try again")).to_be_visible()
    edit_plot(actor=gm, story=draft, notes="The miller lies. He owes 40.")
    expect(notes).to_have_value("The miller lies. He owes 40.")
    notes.fill(mine)
    again.press("Enter")
    until(bench, lambda: Plot.objects.get().villain == "Old Tom")
    settle(bench)
    villain.press("Enter")
    until(bench, lambda: "40" not in Plot.objects.get().notes)
    assert Plot.objects.get().notes == mine
