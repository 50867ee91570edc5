"""The table's page, used as a person uses it."""

from playwright.sync_api import expect

from tests.browser.checks import settle, wait_until_live


class TablePage:
    def __init__(self, visit, member, **options):
        self.page = visit(member, "table", member.campaign_id, phone=not member.is_gm, **options)
        self.main = self.page.locator("main")
        self.dock = self.page.locator(".turn .dock")
        self.dialog = self.page.get_by_role("dialog")
        self.why = self.page.get_by_role("textbox", name="How the trait applies")
        wait_until_live(self.page)

    def button(self, name, within=None):
        """Or the link that opens a dialog."""
        scope = within or self.page
        opener = scope.get_by_role("link", name=name).and_(self.page.locator("[data-dialog]"))
        return scope.get_by_role("button", name=name).or_(opener).first

    def tap(self, name, within=None):
        self.button(name, within).click()
        settle(self.page)

    def side(self, character):
        return self.page.locator(".side", has=self.page.get_by_role("heading", name=character.name))

    def sees(self, text, within=None):
        expect(within or self.main).to_contain_text(text, use_inner_text=True)

    def open_encounter(self, trait):
        self.tap("Left to play")
        self.tap(trait, self.dialog)

    def improvise(self, against, foe=""):
        self.tap("Improvise")
        for character, stones in against.items():
            self.dialog.get_by_role("checkbox", name=character.name).check()
            self.dialog.get_by_label(f"Stones against {character.name}").fill(str(stones))
        self.dialog.get_by_label("The foe").fill(foe)
        self.tap("Open the conflict")

    def cast(self, what, on):
        self.tap("Cast", self.side(on))
        self.tap(what, self.dialog)
        expect(self.dialog).to_be_hidden()
