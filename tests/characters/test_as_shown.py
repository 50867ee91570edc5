"""A page that has fallen behind does what it showed or nothing, and no name is lost to an undo."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.commands.ruleset import add_category, move_category
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import returned_to, undoable_for
from campaigns.models.authorship import Authorship
from characters.commands.ownership import delete_character, hand_over
from characters.commands.purging import purge_characters
from characters.commands.retirement import retire_character, write_epitaph
from characters.commands.spending import spend_reward
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.rewards import Order
from heartbreaker.rules.sheet import Category, Item, Trait
from tests.characters.test_editing import Editor, correction
from tests.clients import Pages


def hidden_in(page, having):
    """The hidden fields of the first form that has this text."""
    form = next(form for form in re.findall(r"<form.*?</form>", page, re.S) if having in form)
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


def test_a_purchase_is_made_on_the_sheet_that_was_shown(gm, other, ysolde):
    shown = hidden_in((pages := Pages(other)).read("rewards", ysolde.pk), "Buy a box of Wry")
    assert Pages(gm).act("spend_reward", ysolde.pk, **shown).status_code == 204
    assert pages.act("spend_reward", ysolde.pk, **shown).status_code == 409
    assert sheet_of(Character.objects.get()).rewards == 1


def test_confirming_a_death_never_costs_a_box_instead(gm, owner, storman):
    change_campaign(actor=gm, ruleset={"honour": True})
    correction(gm, storman).trait("Life", checked=3).save()
    shown = hidden_in((pages := Pages(owner)).read("sheet", storman.pk), "dies")
    correction(gm, storman).trait("Life", checked=1).save()
    assert pages.act("lose_life", storman.pk, **shown).status_code == 409
    correction(gm, storman).trait("Life", checked=3).save()
    pages.act("lose_life", storman.pk, **shown)
    assert Character.objects.get().status == "dead"


def test_two_who_move_a_category_up_move_it_one_place(gm):
    pages = Pages(gm)
    shown = hidden_in(pages.read("campaign_options", gm.campaign_id), "Move Knowledge up")
    sent = [pages.act("move_category", gm.campaign_id, move="up", **shown) for _ in range(2)]
    assert [each.status_code for each in sent] == [204, 409]
    move_category(actor=gm, key="knowledge", by=1)
    assert pages.act("move_category", gm.campaign_id, move="up", **shown).status_code == 204


def test_a_new_emblem_keeps_a_colour_chosen_meanwhile(gm, owner, storman):
    shown = hidden_in(Pages(owner).read("character_more", storman.pk), "Use these")
    Pages(gm).act("set_emblem", storman.pk, colour="teal", emblem=storman.emblem, **shown)
    Pages(owner).act("set_emblem", storman.pk, colour=storman.colour, emblem="anchor", **shown)
    assert Character.objects.values_list("colour", "emblem").get() == ("teal", "anchor")


def test_a_paste_is_added_only_as_it_was_previewed(gm, owner):
    pages, text = Pages(owner), "Ann\nSpells: Fire [ ]\nLife [ ]"
    filed = {"sheet": text, "label": "Spells", "file_under": "knowledge"}

    def previewed():
        return hidden_in(pages.act("preview_sheet", gm.campaign_id, **filed).text, "Add to the")

    shown = previewed()
    add_category(actor=gm, name="Spells")
    assert pages.act("accept_sheets", gm.campaign_id, **shown).status_code == 409
    pages.act("accept_sheets", gm.campaign_id, **previewed())
    assert sheet_of(Character.objects.get()).under("spells")


@pytest.mark.parametrize("bought", [True, False])
def test_an_undo_gives_back_the_later_name_of_what_it_takes_away(gm, other, ysolde, bought):
    if bought:
        order = Order("new_trait", "Stars", Category.KNOWLEDGE)
        spend_reward(actor=other, character=ysolde, order=order)
    else:
        rope = Item("Rope", (Trait(Category.TREASURE, "Stars", 1),))
        correction(gm, ysolde).sheet(items=(*sheet_of(ysolde).items, rope)).save()
    Editor(other, ysolde).set(notes="Tall.").save()
    noted = undoable_for(other, ysolde)
    Editor(other, ysolde).trait("Stars", name="Comets").save()
    assert undo(actor=gm).text.endswith(" It had since been named “Comets”.")
    assert returned_to(other, 9) == ["Gwen changed or removed what you wrote. It said: Comets"]
    assert undoable_for(other, ysolde) == noted


@pytest.mark.parametrize("handed_over", [True, False])
def test_an_epitaph_of_1_0_0_goes_back_to_its_writer(gm, owner, other, storman, handed_over):
    writer, rewriter = (owner, other) if handed_over else (gm, owner)
    retire_character(actor=owner, character=storman)
    write_epitaph(actor=writer, character=storman, epitaph="He talked.")
    Authorship.objects.all().delete()
    if handed_over:
        hand_over(actor=gm, character=storman, to=other.pk)
    write_epitaph(actor=rewriter, character=storman, epitaph="Rats.")
    assert [line[-10:] for line in returned_to(writer, 9)] == ["He talked."]


@pytest.mark.parametrize("by_gm", [True, False])
def test_deleting_a_character_hands_others_their_sentences(gm, owner, other, storman, by_gm):
    Character.objects.update(notes="He owes Tam.")
    retire_character(actor=owner, character=storman)
    write_epitaph(actor=gm, character=storman, epitaph="He talked.")
    hand_over(actor=gm, character=storman, to=owner.pk if by_gm else other.pk)
    delete_character(actor=gm if by_gm else other, character=storman)
    assert [line.split(": ")[1] for line in returned_to(owner, 9)] == ["He owes Tam."]
    assert [line.split(": ")[1] for line in returned_to(gm, 9)] == ([] if by_gm else ["He talked."])


def test_an_erased_epitaph_leaves_the_log_and_the_chronicle(gm, owner, storman):
    retire_character(actor=owner, character=storman)
    write_epitaph(actor=owner, character=storman, epitaph="Zyzzyva.")
    delete_character(actor=owner, character=storman)
    Character.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    purge_characters()
    for route in ("log", "chronicle"):
        assert "Zyzzyva" not in Pages(gm).read(route, gm.campaign_id)
