"""What others do meanwhile neither refuses a tap without cause, nor changes what it does."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.commands.ruleset import add_category
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import returned_to, undoable_for
from campaigns.journal.commands import entries
from campaigns.models.portrait import Portrait
from campaigns.portraits.commands import set_portrait
from campaigns.table.commands.resolving import void_conflict
from characters.commands.retirement import bring_back_character, retire_character, write_epitaph
from characters.commands.spending import spend_reward
from characters.models import Character
from heartbreaker.rules.rewards import Order
from tests.characters.test_as_shown import hidden_in
from tests.characters.test_editing import Editor, correction
from tests.checks import refused
from tests.clients import Pages
from tests.pictures import picture


def test_the_epitaph_of_one_who_came_back_can_be_taken_down(gm, owner, storman):
    retire_character(actor=owner, character=storman)
    write_epitaph(actor=owner, character=storman, epitaph="Zyzzyva.")
    bring_back_character(actor=gm, character=storman)
    shown = hidden_in((pages := Pages(owner)).read("character_more", storman.pk), "Zyzzyva")
    assert pages.act("write_epitaph", storman.pk, epitaph="", **shown).status_code == 204
    assert "Zyzzyva" not in pages.read("log", gm.campaign_id)
    with refused("still_living"):
        write_epitaph(actor=owner, character=storman, epitaph="Not yet.")


def test_ending_a_story_means_the_same_whatever_a_friend_does(gm, owner, other, storman, ysolde):
    change_campaign(actor=gm, ruleset={"honour": True})

    def after():
        return hidden_in(Pages(owner).read("sheet", storman.pk), "End the story")["after"]

    before = after()
    Pages(other).act("end_own_story", ysolde.pk)
    assert after() == before
    for _ in range(2):
        assert Pages(owner).act("end_own_story", storman.pk, after=after()).status_code < 400


@pytest.mark.parametrize("having", ["Buy a box of Patient", "Buy healing", "Buy the trait"])
def test_a_purchase_is_not_refused_for_a_change_beside_it(gm, other, ysolde, having):
    shown = hidden_in((pages := Pages(other)).read("rewards", ysolde.pk), having)
    add_category(actor=gm, name="Faith")
    spend_reward(
        actor=gm, character=ysolde, order=Order("add_box", trait=ysolde.traits.get(name="Wry").pk)
    )
    typed = {"name": "Stars", "category": "faith", "trait": ysolde.traits.get(name="Patient").pk}
    assert pages.act("spend_reward", ysolde.pk, **typed | shown).status_code == 204


def test_a_mistake_that_two_correct_at_once_is_mended_once(gm, ysolde):
    pages = Pages(gm)
    ysolde.traits.exclude(name="Life").delete()
    ysolde.items.all().delete()
    base = hidden_in(pages.read("correct_sheet", ysolde.pk), "Why (optional)")["base"]
    life = {"category": "life", "id": ysolde.traits.get().pk, "name": "Life", "boxes": 4}
    row = {f"row_{name}": value for name, value in (life | {"tag": "", "checked": 1}).items()}
    typed = {"base": base, "name": ysolde.name, "rewards": 1, **row}
    correction(gm, ysolde).sheet(rewards=1).save()
    assert pages.act("save_correction", ysolde.pk, **typed).status_code < 400
    assert Character.objects.get().rewards == 1


def test_a_trait_tapped_to_roll_is_not_checked_once_the_conflict_is_over(
    gm, owner, storman, conflict
):
    shown = hidden_in((pages := Pages(owner)).read("sheet", storman.pk), "Tap a")
    void_conflict(actor=gm, conflict=conflict)
    trait = storman.traits.first().pk
    assert pages.act("check_box", storman.pk, trait=trait, **shown).status_code == 409


def test_a_portrait_for_a_secret_entry_is_not_shown_with_it_unawares(gm):
    pages, entry = Pages(gm), entries.write_entry(actor=gm, name="The stranger", secrecy="gm")
    for image in (picture(), None):
        set_portrait(actor=gm, sitter=entry, image=image)
    upload = hidden_in(pages.read("entry", entry.pk), "Use this picture")
    restore = hidden_in(pages.read("earlier_entry_portraits", entry.pk), "Restore this")
    entries.edit_entry(actor=gm, entry=entry, secrecy="public")
    pages.act("set_entry_portrait", entry.pk, image=SimpleUploadedFile("a", picture()), **upload)
    pages.act("restore_portrait", entry.earlier_portraits.get().pk, **restore)
    assert not Portrait.objects.exists()


def test_a_sentence_that_its_writer_brought_back_by_undo_is_still_theirs(gm, owner, storman):
    for notes in ("Owes the Abbot.", ""):
        Editor(gm, storman).set(notes=notes).save()
    undo(actor=gm, seq=undoable_for(gm, storman).seq)
    Editor(owner, storman).set(notes="").save()
    assert [line[-15:] for line in returned_to(gm, 9)] == ["Owes the Abbot."]
