"""A GM, three phones and a TV play two scenes, with all that matters in view, unscrolled."""

from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.portraits.commands import set_portrait
from campaigns.portraits.pictures import make_portrait
from campaigns.table.commands import drawing
from campaigns.table.commands.tv import share_table
from tests.browser.checks import check_screen, wait_until_live
from tests.browser.table_page import TablePage
from tests.pictures import picture
from tests.table.full_table import full_table

# Whole, on the screen, and with nothing lying over its middle.
IN_VIEW = """(nodes) => nodes.filter((node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const reached = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
  return left >= 0 && right <= innerWidth && reached(top + 2) && reached(bottom - 2);
}).length"""


def in_view(page, wanted):
    """`wanted` gives selectors, and how many of each at least."""
    assert page.evaluate("scrollY") == 0
    found = {each: page.locator(each).evaluate_all(IN_VIEW) for each in wanted}
    assert {each: count for each, count in found.items() if count < wanted[each]} == {}


def with_everyone_in_the_first_scene(gm, story, party):
    first, second = story.scenes.all()[:2]
    for character in party:
        if not first.encounters.filter(character=character).exists():
            first.allotments.create(character=character, stones=2)
    story.scenes.filter(pk=first.pk).update(foe="the drowned pikemen", secrets="They are deaf.")
    foe = write_entry(actor=gm, name="Drowned Pikemen", text="They hold the causeway.")
    set_portrait(actor=gm, sitter=foe, image=make_portrait(picture()))
    return first, second


def say(who, words, to=None):
    composer = who.page.locator(".composer:visible").last
    if to:
        composer.get_by_text("To everyone").click()
        composer.get_by_label(to).check()
    composer.get_by_role("textbox").last.fill(words)
    who.tap("Send", composer)


def test_two_scenes(visit, gm):
    party, story = full_table(gm)
    first, second = with_everyone_in_the_first_scene(gm, story, party)
    gwen = TablePage(visit, gm, viewport={"width": 1366, "height": 768})
    phones = olive, oscar, priya = [TablePage(visit, each.owner) for each in party[:3]]
    tv = visit(None, "tv", share_table(actor=gm), viewport={"width": 1920, "height": 1080})
    wait_until_live(tv)
    public = [tv, *(phone.page for phone in phones)]

    gwen.tap("Play this scene")
    for page in public:
        expect(page.get_by_role("heading", level=1)).to_have_text(first.title)
        expect(page.locator("main")).not_to_contain_text("They are deaf")
    oscar.page.locator("#last-said").click()
    expect(oscar.dialog).to_be_visible()
    say(oscar, "Cut her loose!")
    oscar.tap("Close", oscar.dialog)
    for page in public:
        expect(page.locator("#last-said")).to_contain_text("Cut her loose!")

    olive.tap("Steadfast")
    olive.why.fill("I do not move")
    olive.tap("Tell")
    expect(tv.locator(".side").first).to_contain_text("Steadfast: I do not move")
    prep = {"#aloud": 1, "#secrets": 1, "#angles li": first.encounters.count()}
    state = {".side": 6, "#pool": 1, "#party > li": 6, "#feed": 1, "#play-scene": 1}
    in_view(gwen.page, prep | state)
    assert gwen.page.evaluate("document.documentElement.scrollHeight") == 768
    for phone in phones:
        scene = {"h1": 1, "#foe": 1, "#scene img": 1, ".told-words": 1, "#last-said": 1}
        in_view(phone.page, scene | {".dock": 1, "button.trait": 8})
    in_view(tv, {"#aloud": 1, "#foe img": 1, ".side": 6, ".side .avatar": 6, "#last-said": 1})
    assert tv.locator("#foe img").evaluate("portrait => portrait.naturalWidth")

    say(gwen, "The sergeant knows you", to="Priya")
    priya.sees("The sergeant knows you", priya.page.locator("#last-said"))
    gwen.tap("Show the table")
    gwen.dialog.get_by_role("combobox").select_option(label="Drowned Pikemen")
    gwen.tap("Show the entry")
    for page in public:
        expect(page.locator(".handout").get_by_text("They hold the causeway.")).to_be_in_viewport()
    for page in (tv, olive.page, oscar.page):
        expect(page.locator("main")).not_to_contain_text("The sergeant knows you")
    gwen.tap("Put it away")

    for phone in phones:
        expect(phone.page.locator(".handout")).to_have_count(0)
        phone.tap("Stop", phone.dock)
    conflict = story.conflicts.get()
    for absent in party[3:]:
        drawing.stand(actor=gm, conflict=conflict, character=absent.pk)
    gwen.page.get_by_label("What happened?").fill("The guide lived.")
    gwen.tap("Resolve all")
    expect(olive.page.locator(".side.resolved").first).to_be_in_viewport(ratio=1)
    assert [each.text for each in conflict.narrations.all()] == ["The guide lived."]

    gwen.sees(second.title, gwen.page.locator("#scene"))
    gwen.tap("Play this scene")
    for page in public:
        expect(page.get_by_role("heading", level=1)).to_have_text(second.title)
    in_view(gwen.page, {"#aloud": 1, "#angles li": second.encounters.count(), "#feed": 1})
    check_screen(gwen.page)
    check_screen(olive.page)
