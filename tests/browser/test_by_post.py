"""A conflict is played by post: nobody has a tab open while another takes their turn."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.table_page import TablePage


def test_a_conflict_by_post(visit, dice, gm, owner, story, storman):
    @contextmanager
    def turn_of(member, called=True):
        """They come home, where they learn that the table waits on them."""
        home = visit(member, "home")
        expect(home.locator("#waiting a")).to_have_count(int(called))
        home.context.close()
        table = TablePage(visit, member)
        assert table.page.title().startswith("Waiting on you") == called
        yield table
        table.page.context.close()

    dice += [5, 6, 4, 2]
    with turn_of(gm, called=False) as gwen:
        gwen.page.get_by_placeholder("Say something…").fill("The bell begins to swing.")
        gwen.tap("Send")
        gwen.improvise({storman: 2}, foe="the bell-ringer")
    with turn_of(owner) as olive:
        olive.sees("The bell begins to swing.", olive.page.locator("#last-said"))
        expect(olive.page.locator("#foe")).to_have_text("the bell-ringer")
        olive.why.fill("I have read of this bell")
        olive.tap("Dark Lore")
    with turn_of(owner) as olive:
        olive.tap("Intimidate")
        olive.tap("Stop: lose 1 Life")
    with turn_of(gm) as gwen:
        gwen.sees("Stopped: loses 1 Life", gwen.side(storman))
        gwen.page.get_by_label("What happened?").fill("It rings once.")
        gwen.tap("Resolve", gwen.side(storman))
    with turn_of(owner, called=False) as olive:
        expect(olive.side(storman)).to_be_in_viewport(ratio=1)
        olive.sees("Lost, and checked 1 Life", olive.side(storman))
        olive.page.get_by_role("link", name="Chronicle", exact=True).click()
        olive.sees("I have read of this bell")
        olive.sees("It rings once.")
