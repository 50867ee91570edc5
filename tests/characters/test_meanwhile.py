"""A sheet's form stays open while the sheet, or the campaign, changes under it."""

import pytest

from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.commands.ruleset import add_category
from campaigns.core.commands.undo import undo
from characters.commands.boxes import check_box
from characters.commands.honour import lose_life
from characters.commands.spending import spend_reward
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.rewards import Order
from tests.characters.test_as_shown import hidden_in
from tests.characters.test_editing import Editor, correction
from tests.clients import Api, Pages


class OpenForm:
    """The editor or the correction, as its page would send it."""

    def __init__(self, actor, character, page="correct_sheet"):
        self.pages, self.pk = Pages(actor), character.pk
        self.base = hidden_in(self.pages.read(page, self.pk), "Enter alone")["base"]
        self.route = "save_correction" if page == "correct_sheet" else "save_edit"
        self.sheet = sheet_of(Character.objects.get(pk=self.pk))
        self.rows = {trait.name: self._row(trait) for trait in self.sheet.traits}
        for item in self.sheet.items:
            self.add("item", item.name, id=item.id)
            self.rows |= {trait.name: self._row(trait) for trait in item.traits}

    def _row(self, trait):
        return vars(trait) | {"tag": trait.tag or ""}

    def add(self, category, name, id=0):
        row = {"category": category, "name": name, "id": id}
        self.rows[name] = row | {"tag": "", "boxes": 1, "checked": 0}

    def save(self, **fields):
        rows = {f"row_{key}": [row[key] for row in self.rows.values()] for key in self.rows["Life"]}
        self.pages.act(self.route, self.pk, base=self.base, name=self.sheet.name, **rows, **fields)
        return Character.objects.get(pk=self.pk)


def buy(actor, character):
    spend_reward(actor=actor, character=character, order=Order("new_trait", "Stars", "knowledge"))


def test_a_reason_is_logged_though_the_correction_changes_nothing(gm, ysolde, campaign):
    OpenForm(gm, ysolde).save(reason="It was right after all.")
    said = "Gwen left Ysolde Marrow’s sheet as it was. “It was right after all.”"
    assert [event.text for event in campaign.events.all()] == [said]


def test_a_point_given_back_by_a_correction_and_by_undo_comes_back_once(gm, other, ysolde):
    buy(other, ysolde)
    form = OpenForm(gm, ysolde)
    undo(actor=other)
    assert form.save(rewards=2).rewards == 2


def test_a_box_unchecked_by_a_correction_and_by_undo_is_unchecked_once(gm, other, ysolde):
    patient = ysolde.traits.filter(name="Patient")
    for _ in range(2):
        check_box(actor=other, character=ysolde, trait=patient.get().pk)
    form = OpenForm(gm, ysolde)
    undo(actor=other)
    form.rows["Patient"]["checked"] = 1
    form.save()
    assert patient.get().checked == 1


def test_a_point_taken_off_by_a_correction_and_by_an_edit_goes_once(gm, other, ysolde):
    form = OpenForm(gm, ysolde)
    Editor(other, ysolde).sheet(rewards=1).save()
    assert form.save(rewards=1).rewards == 1


def test_a_correction_counts_on_top_of_play_whatever_else_was_mended(gm, other, ysolde):
    form = OpenForm(gm, ysolde)
    buy(other, ysolde)
    undo(actor=other)
    buy(other, ysolde)
    correction(gm, ysolde).set(burden=1).save()
    assert form.save(rewards=1).rewards == 0


def test_a_script_that_says_how_far_it_had_read_corrects_a_mistake_once(gm, ysolde, campaign):
    body = {"base": {"rewards": 2}, "rewards": 1, "seq": campaign.seq}
    replies = [Api(gm).post(f"characters/{ysolde.pk}/correct/", **body) for _ in range(2)]
    assert [reply["rewards"] for reply in replies] == [1, 1]


def test_a_kept_edit_takes_a_trait_in_a_category_added_since(gm, other, ysolde):
    form = OpenForm(other, ysolde, "edit_sheet")
    add_category(actor=gm, name="Faith")
    form.add("faith", "The Drowned Saint")
    assert sheet_of(form.save()).under("faith")


def test_notes_begun_for_the_dead_are_saved_once_the_death_is_undone(gm, other, ysolde):
    change_campaign(actor=gm, ruleset={"honour": True})
    correction(gm, ysolde).trait("Life", checked=3).save()
    lose_life(actor=other, character=ysolde, confirm=True)
    form = OpenForm(other, ysolde, "edit_sheet")
    undo(actor=gm)
    assert form.save(notes="Her last words.").notes == "Her last words."


@pytest.mark.parametrize(("improved", "status"), [(False, 204), (True, 409)])
def test_an_item_is_improved_unless_its_own_boxes_changed(gm, other, ysolde, improved, status):
    correction(gm, ysolde).sheet(rewards=5).save()
    shown = hidden_in((pages := Pages(other)).read("rewards", ysolde.pk), "Improve it")
    lantern = sheet_of(ysolde).items[0]
    check_box(actor=other, character=ysolde, trait=lantern.traits[0].id)
    rope = Order("new_item", "Rope", traits=(("Long", 3),))
    more = Order("improve_item", item=lantern.id, traits=(("Bright", 2),))
    spend_reward(actor=gm, character=ysolde, order=more if improved else rope)
    reply = pages.act("spend_reward", ysolde.pk, item=lantern.id, share="Warm", **shown)
    assert reply.status_code == status
