"""On every screen, nothing moves under a pointer that is held down."""

import re

from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.portraits.commands import set_portrait
from campaigns.portraits.pictures import make_portrait
from campaigns.table.commands.pausing import lift_pause, pause
from tests.browser.checks import stop_the_clock, until, wait_until_live
from tests.browser.screens import screens
from tests.browser.stage import PHONE
from tests.clients import Pages
from tests.pictures import picture
from tests.world import build_world

PARTS = r'<(?:textarea|select|input(?! type="hidden"))[^>]*? name="[a-z]+|data-screen="[^>]*'
# Each field is typed in, and then left by a press. All that could be tapped must stay where it is.
LEAVE_EACH_FIELD = """async () => {
  const shown = (what) => [...document.querySelectorAll(what)].filter((e) => e.checkVisibility());
  const untilOffered = async (field, lists) => {
    for (let i = 0; i < 60 && field.dataset.mentions && shown(".suggestions").length !== lists; i++)
      await new Promise(requestAnimationFrame);
  };
  window.places = () => JSON.stringify(shown("a, button, summary, input, select, textarea")
    .map((control) => control.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round)));
  for (const details of document.querySelectorAll("main details")) details.open = true;
  await document.fonts.ready;
  const fields = shown("main :is(textarea, select, input:not([type=file]), button), .mend");
  const kinds = new Map(fields.map((f) => [[f.name, f.type, f.className].join(), f]));
  const moved = [];
  for (const field of kinds.values()) {
    if (field.matches("textarea, [type=text]")) {
      field.focus({ preventScroll: true });
      document.execCommand("insertText", false, " @");
      await untilOffered(field, 1);
    }
    field.scrollIntoView({ block: "center", behavior: "instant" });
    const before = places();
    dispatchEvent(new PointerEvent("pointerdown"));
    for (const move of ["blur", "focus", "blur"]) {
      field[move]({ preventScroll: true });
      await Promise.resolve();
      if (places() !== before) moved.push(`${move}: ${field.cloneNode().outerHTML}`);
    }
    dispatchEvent(new PointerEvent("pointercancel"));
    await untilOffered(field, 0);
  }
  return moved;
}"""


def holds_still_for_an_update(page, gm):
    """A pause puts a notice above everything, on any page that listens."""
    wait_until_live(page)
    page.mouse.move(1, 400)
    page.mouse.down()
    before = page.evaluate("places()")
    pause(actor=gm)
    expect(page.locator("#announcer")).to_contain_text("paused")
    page.wait_for_timeout(300)
    still = page.evaluate("places()") == before
    page.mouse.up()
    expect(page.locator("main")).to_have_attribute("data-seq", str(gm.campaign.seq))
    lift_pause(actor=gm)
    return still


def unlike_the_rest(world):
    """Each screen that has a field, or a way of being updated, that none before it had."""
    met = set()
    for name, who, path in screens(world):
        reply = (Pages(who) if who else Client()).get(path)
        parts = set(re.findall(PARTS, reply.text))
        if reply.status_code == 200 and not parts <= met:
            met |= parts
            yield name, who, path


def test_no_field_or_update_moves_anything_under_a_press(visit):
    world, pages, faults, kinds = build_world(), {}, {}, set()
    for name, who, path in unlike_the_rest(world):
        page = pages[who] = pages.get(who) or visit(who, viewport=PHONE)
        page.goto(path)
        if moved := page.evaluate(LEAVE_EACH_FIELD):
            faults[name] = moved
        main = page.locator("main").evaluate("({ dataset }) => ({ ...dataset })")
        if main.get("live") and who and (kind := (main["screen"], main["updates"])) not in kinds:
            kinds.add(kind)
            if not holds_still_for_an_update(page, world.gm):
                faults[name] = "an update"
        page.evaluate("localStorage.clear()")
    assert len(kinds) >= 3
    assert not faults


def test_a_slow_picture_moves_nothing(visit, gm):
    entry = write_entry(actor=gm, name="Old Tom", text="A ferryman.")
    set_portrait(actor=gm, sitter=entry, image=make_portrait(picture(size=(300, 300))))
    page, slow = visit(gm, phone=True), []
    page.route("**/portrait/*", lambda route: slow.append(route))
    page.goto(reverse("entry", args=[entry.pk]), wait_until="domcontentloaded")
    page.evaluate("document.fonts.ready")
    control = page.get_by_text("Change the portrait")
    before = control.bounding_box()
    for route in slow:
        route.continue_()
    page.wait_for_load_state()
    assert control.bounding_box() == before
    assert page.locator(".entry-portrait").bounding_box()["height"] > 200


def test_an_earlier_portrait_has_its_room_before_it_arrives(gm):
    entry = write_entry(actor=gm, name="Old Tom", text="A ferryman.")
    for size in (30, 90), (30, 30):
        set_portrait(actor=gm, sitter=entry, image=make_portrait(picture(size=size)))
    page = Pages(gm).read("earlier_entry_portraits", entry.pk)
    assert re.search(r'alt="Earlier portrait 1"\s+width="96"\s+height="96"', page)


def test_a_tap_does_not_land_on_what_a_slow_font_has_just_moved(visit, owner, conflict, storman):
    page, slow = visit(owner, phone=True, has_touch=True), []
    page.route("**/*.woff2", lambda route: slow.append(route))
    page.goto(reverse("table", args=[owner.campaign_id]), wait_until="commit")
    wait_until_live(page)
    page.evaluate("looks = 0; document.addEventListener('page:moving', () => looks++)")
    until(page, lambda: page.evaluate("looks") > 5)
    trait = page.get_by_role("button", name="Arrogant")
    box = trait.bounding_box()
    stop_the_clock(page)
    for route in slow:
        route.continue_()
    # How far the rows move depends on this machine's own fonts, so the test moves this one.
    trait.evaluate(
        "async (trait) => { await document.fonts.ready; trait.style.translate = '0 200px' }"
    )
    page.touchscreen.tap(box["x"] + 40, box["y"] + box["height"] / 2)
    expect(page.get_by_text("That changed just as you tapped")).to_be_visible()
    assert not storman.traits.filter(checked__gt=0).exists()
