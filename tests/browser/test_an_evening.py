"""A GM and three players, each in a browser of their own, play a session without a reload."""

from playwright.sync_api import expect

from campaigns.stories.commands.stories import start_story
from tests.browser.checks import check_screen
from tests.browser.table_page import TablePage
from tests.factories import BJORN, CharacterFactory, MemberFactory, StoryFactory


class Evening:
    def __init__(self, visit, dice, gm, storman, ysolde, bjorn):
        self.dice, self.storman, self.ysolde, self.bjorn = dice, storman, ysolde, bjorn
        self.gwen = TablePage(visit, gm)
        self.players = [TablePage(visit, each.owner) for each in (storman, ysolde, bjorn)]
        self.olive, self.piet, self.rune = self.players
        self.loads = []
        for each in (self.gwen, *self.players):
            each.page.on("load", lambda page: self.loads.append(page.url))

    def everyone_sees(self, text):
        for each in (self.gwen, *self.players):
            each.sees(text)

    def take_seats(self):
        self.gwen.tap("Session and TV")
        self.gwen.dialog.get_by_role("checkbox", name="Bjørn").uncheck()
        self.gwen.tap("Open the session")
        self.rune.tap("Take a seat")
        self.gwen.sees("Bjørn Ó Néill took a seat")

    def win_a_conflict(self):
        self.dice += [5, 2, 4]
        self.gwen.open_encounter("Dark Lore")
        self.gwen.tap("2 stones", self.gwen.dialog)
        self.olive.sees("Stop: lose 1 Life", self.olive.dock)
        self.olive.why.fill("I have read of this bell")
        self.olive.tap("Ancient History")
        self.everyone_sees("I have read of this bell")
        self.olive.tap("Stop", self.olive.dock)
        self.gwen.tap("Resolve", self.gwen.page.locator(".sides"))
        self.everyone_sees("Storman the Bold won with 1 success against 1.")

    def lose_to_a_black_stone_while_one_player_is_offline(self):
        self.rune.page.context.set_offline(True)
        expect(self.rune.page.locator("#offline")).to_be_visible()
        self.dice += [6, 5]
        self.gwen.improvise({self.ysolde: 1})
        self.piet.tap("Rivers")
        self.piet.sees("Winning", self.piet.dock)
        self.piet.tap("Stop", self.piet.dock)
        self.olive.cast("Black stone", on=self.ysolde)
        expect(self.piet.dock.get_by_role("img", name="1 black stone")).to_be_visible()
        self.piet.sees("Stop: lose 1 Life", self.piet.dock)
        self.piet.why.click()  # However soon the mouse comes back to Stop, that is a new aim.
        self.piet.tap("Stop", self.piet.dock)
        self.gwen.tap("Resolve", self.gwen.page.locator(".sides"))
        expect(self.rune.main).not_to_contain_text("black stone on")
        self.rune.page.context.set_offline(False)
        self.everyone_sees("Lost, and checked 1 Life")
        expect(self.rune.page.locator("#offline")).to_be_hidden()

    def meet_the_cap_with_law_and_chaos_and_undo(self):
        self.dice += [6, 6, 5, 2]
        self.gwen.improvise({self.storman: 4})
        self.gwen.sees("At their cap", self.gwen.side(self.storman))
        self.dice += [1]
        self.piet.cast("Chaos die on the foe’s 5", on=self.storman)
        self.olive.sees("Stop: lose 1 Life", self.olive.dock)
        self.gwen.sees("Chaos die", self.gwen.page.locator("#undo"))
        self.gwen.tap("Undo")
        self.olive.sees("Stop: lose 3 Life", self.olive.dock)
        self.rune.cast("Law die on the foe’s 2", on=self.storman)
        self.olive.sees("Stop: death’s door", self.olive.dock)

    def die(self):
        self.olive.tap("Stop", self.olive.dock)
        self.gwen.tap("Resolve", self.gwen.page.locator(".sides"))
        self.everyone_sees("Storman the Bold is at death’s door")
        self.olive.tap("Check the last Life box")
        check_screen(self.olive.page)
        self.olive.tap("Yes, Storman the Bold dies")
        self.everyone_sees("Lost, and died")
        expect(self.olive.page.get_by_role("link", name="Make a new character")).to_be_visible()

    def end_the_story_and_reckon(self):
        page = self.gwen.page
        self.gwen.tap("Left to play")
        page.get_by_role("link", name="End the story").click()
        page.get_by_label("End it even so").check()
        with page.expect_navigation():
            self.gwen.button("End the story").click()
        self.piet.sees("Spend Rewards")
        page.get_by_role("link", name="Table", exact=True).click()
        self.gwen.tap("and TV")
        page.get_by_role("link", name="End the session").click()
        page.get_by_label("Waive for Ysolde").fill("1")
        self.gwen.button("End the session").click()
        self.piet.sees("3 Burden", self.piet.page.locator(f"#character-{self.ysolde.pk}"))


def test_an_evening(visit, dice, campaign, gm, storman, ysolde):
    bjorn = CharacterFactory(owner=MemberFactory(campaign=campaign, name="Rune"), sheet=BJORN)
    party = [storman, ysolde, bjorn]
    start_story(actor=gm, story=StoryFactory(campaign=campaign, characters=party))
    evening = Evening(visit, dice, gm, *party)

    evening.take_seats()
    evening.win_a_conflict()
    evening.lose_to_a_black_stone_while_one_player_is_offline()
    evening.meet_the_cap_with_law_and_chaos_and_undo()
    evening.die()
    assert evening.loads == []
    evening.end_the_story_and_reckon()

    for each in party:
        each.refresh_from_db()
    assert [(each.status, each.rewards, each.burden) for each in party] == [
        ("dead", 0, 0),
        ("alive", 2 + 4, 4 - 1),
        ("alive", 5, 3),
    ]
