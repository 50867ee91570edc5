"""The page's own update does not undo the aim of the tap or key that caused it."""

import pytest
from playwright.sync_api import expect

from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.scenes import edit_scene
from tests.browser.checks import press, slow_answer, stop_the_clock


def test_a_pressed_button_with_no_id_does_not_become_its_neighbour(visit, gm, draft):
    page = visit(gm, "story", draft.pk)
    stop_the_clock(page)
    roll = page.get_by_role("button", name="Roll the villain again")
    page.get_by_role("button", name="Add the villain to the journal").press("Enter")
    expect(page.get_by_role("link", name="The villain in the journal")).to_be_visible()
    expect(roll).not_to_be_focused()
    roll.press("Enter")
    expect(page.get_by_role("button", name="Add the villain to the journal")).to_be_visible()
    expect(roll).to_be_focused()


def test_the_focus_stays_on_a_button_that_moves_its_row(visit, gm, draft):
    draft_story(actor=gm, story=draft, scenes=3)
    page = visit(gm, "story", draft.pk)
    page.get_by_title("Move later").press("Enter")
    expect(page.locator("article.scene .eyebrow")).to_contain_text("Scene 2")
    expect(page.get_by_title("Move later")).to_be_focused()

    page = visit(gm, "campaign_options", gm.campaign_id)
    down = page.get_by_role("button", name="Move Personality down")
    down.press("Enter")
    expect(page.get_by_role("button", name="Move Personality up")).to_be_enabled()
    expect(down).to_be_focused()


@pytest.mark.parametrize("meanwhile", [False, True])
def test_a_reveal_follows_the_plot_that_its_own_press_saved(visit, gm, draft, meanwhile):
    draft_story(actor=gm, story=draft)
    scene = draft.scenes.first()
    page = visit(gm, "story", draft.pk)
    for part in ("villain", "place"):
        page.locator(f"#plot [name={part}]").fill(f"Zork the {part}")
    with slow_answer(page, "**/plot/", lambda: press(page, "Reveal")):
        if meanwhile:
            edit_scene(actor=gm, scene=scene, stakes="The abbot did it.")
    if meanwhile:
        expect(page.locator("[data-code=out_of_date]")).to_be_visible()
    else:
        expect(page.get_by_role("button", name="Hide again")).to_be_visible()
    scene.refresh_from_db()
    assert scene.revealed != meanwhile
    assert "Zork" in str([getattr(scene, name) for name in scene.PUBLIC])
