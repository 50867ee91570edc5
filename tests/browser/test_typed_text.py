from playwright.sync_api import expect

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import add_passage
from tests.servers import ROOT

STARTS_ON_THE_RIGHT = """(paragraph) => {
  const words = document.createRange();
  words.selectNodeContents(paragraph);
  return paragraph.getBoundingClientRect().right - words.getBoundingClientRect().right < 2;
}"""
HAS_ROOM_FOR_ITS_NUMBER = """(list) => {
  const pen = document.createElement("canvas").getContext("2d");
  const { font, paddingLeft } = getComputedStyle(list);
  pen.font = font;
  return pen.measureText(`${list.start}. `).width <= parseFloat(paddingLeft);
}"""


def test_a_wide_table_scrolls_alone_and_hebrew_and_arabic_run_right_to_left(visit, gm):
    table, rtl = ((ROOT / f"tests/inputs/{n}.md").read_text("utf-8") for n in ("table", "rtl"))
    entry = write_entry(actor=gm, name="Accounts", text=table)
    add_passage(actor=gm, entry=entry, text="10191. The flood")
    add_passage(actor=gm, entry=entry, text=f"{rtl}\nIn English.")
    page = visit(gm, "entry", entry.pk, viewport={"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".scrolls").last.evaluate("wide => wide.scrollWidth > wide.clientWidth")
    expect(page.get_by_role("cell", name="2", exact=True)).to_have_css("text-align", "right")
    expect(page.get_by_label("Find the boat").first).to_be_checked()
    assert page.locator(".prose ol[start]").evaluate(HAS_ROOM_FOR_ITS_NUMBER)
    paragraphs = page.locator(".prose").last.locator("p").all()
    assert [each.evaluate(STARTS_ON_THE_RIGHT) for each in paragraphs] == [True, True, False]
    page.emulate_media(media="print")  # Paper does not scroll.
    assert page.locator(".scrolls").last.evaluate("wide => wide.scrollWidth <= wide.clientWidth")
