"""Undo passes over words and never takes them away, and the GM may take back a draw out of turn."""

from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.apps import apps
from django.db import connection

from campaigns import migrations
from campaigns.core.commands.undo import undo
from campaigns.core.queries.log import read_log
from campaigns.models.event import Undo
from characters.commands.boxes import check_box
from characters.queries.values import sheet_of
from heartbreaker.rules.sheet import Category, Trait
from tests.characters.test_editing import Editor, correction
from tests.checks import refused, state_of_play
from tests.clients import Api, Pages
from tests.rules.sheets import trait


def last(member):
    member.campaign.refresh_from_db()
    return member.campaign.events.latest("seq")


def notes(character):
    character.refresh_from_db()
    return character.notes


@pytest.mark.parametrize("stored_by_1_0_0", [False, True])
def test_the_gm_undoes_a_roll_past_a_later_edit(
    gm, other, storman, ysolde, play, conflict, stored_by_1_0_0
):
    play.draw(storman, "Dark Lore", 5)
    drew = last(gm)
    Editor(other, ysolde).set(notes="Owes Tam.").trait("Wry", name="Dry").save()
    edit = last(gm)
    if stored_by_1_0_0:
        gm.campaign.events.filter(pk=edit.pk).update(undo=Undo.OWNER)
        (name,) = (m.name for m in iter_modules(migrations.__path__) if "mark_word" in m.name)
        import_module(f"campaigns.migrations.{name}").mark(apps, connection.schema_editor())
    assert read_log(gm).undoable == {drew.seq}
    with refused("not_yours"):
        undo(actor=gm, seq=edit.seq)
    assert undo(actor=gm).data == {"undid": drew.seq}
    assert (notes(ysolde), trait(sheet_of(ysolde), "Dry").boxes) == ("Owes Tam.", 1)
    undo(actor=other)
    assert notes(ysolde) == ""


def test_the_gms_undo_of_an_edit_leaves_its_words_for_good(gm, owner, storman):
    Editor(owner, storman).set(notes="First.").save()
    Editor(owner, storman).set(notes="Second.").trait("Bullied", name="Teased", boxes=3).save()
    said = undo(actor=gm).text
    assert said.startswith("Gwen undid this, but for its names and notes: Olive edited")
    assert (notes(storman), trait(sheet_of(storman), "Teased").boxes) == ("Second.", 1)
    for actor in (owner, gm):
        with refused("nothing_to_undo"):
            undo(actor=actor)


def test_a_player_does_not_undo_words_that_the_gm_wrote(gm, owner, storman):
    Editor(gm, storman).set(notes="Cursed.").save()
    with refused("not_yours"):
        undo(actor=owner, seq=last(gm).seq)
    undo(actor=gm, seq=last(gm).seq)
    assert notes(storman) == ""


def test_what_an_undo_brings_back_cannot_double_a_name(gm, owner, storman):
    stars = Trait(Category.KNOWLEDGE, "Stars", 1)
    Editor(owner, storman).sheet(traits=(*sheet_of(storman).traits, stars)).save()
    correction(gm, storman).trait("Stars").save()
    Editor(owner, storman).trait("Dark Lore", name="stars").save()
    with refused("cannot_undo"):
        undo(actor=gm)
    assert [t.name.lower() for t in sheet_of(storman).traits].count("stars") == 1


def test_the_gm_undoes_a_characters_latest_draw_whatever_others_did(
    gm, owner, storman, ysolde, play, conflict
):
    before = state_of_play()
    play.draw(storman, "Dark Lore", 5)
    first = last(gm)
    play.draw(storman, "Dark Lore", 6)
    second = last(gm)
    play.draw(ysolde, "Wry", 4)
    assert {second.seq, last(gm).seq} == read_log(gm).undoable
    with refused("gm_only"):
        undo(actor=owner, seq=second.seq)
    with refused("not_latest"):
        undo(actor=gm, seq=first.seq)
    undo(actor=gm, seq=second.seq)
    undo(actor=gm, seq=first.seq)
    assert [side.dice.filter(roll="own").count() for side in conflict.contests.all()] == [0, 1]
    undo(actor=gm)
    assert state_of_play() == before


@pytest.mark.parametrize("since", ["cast", "resolved"])
def test_a_draw_stays_once_something_is_cast_on_it_or_resolved(
    gm, storman, ysolde, play, conflict, since
):
    play.draw(storman, "Dark Lore", 5)
    drew = last(gm)
    if since == "cast":
        play.cast(ysolde, "white", storman)
    else:
        play.void()
    with refused("not_latest"):
        undo(actor=gm, seq=drew.seq)


def test_the_gm_undoes_a_box_out_of_turn_and_past_words(gm, owner, other, storman, ysolde):
    check_box(actor=owner, character=storman, trait=storman.traits.get(name="Bullied").pk)
    checked = last(gm)
    Editor(owner, storman).set(notes="Sore.").save()
    check_box(actor=other, character=ysolde, trait=ysolde.traits.get(name="Wry").pk)
    assert f'name="event" value="{checked.seq}"' in Pages(gm).read("sheet", storman.pk)
    undo(actor=gm, seq=checked.seq)
    assert (notes(storman), trait(sheet_of(storman), "Bullied").checked) == ("Sore.", 0)


def test_the_gm_brings_back_a_retired_character(gm, owner, storman, draft):
    path = f"characters/{storman.pk}/"
    Api(owner).post(f"{path}retire/")
    Api(owner).post(f"{path}epitaph/", epitaph="He went home.")
    assert "Bring them back" in Pages(gm).read("memorial", storman.pk)
    assert "Bring them back" not in Pages(owner).read("memorial", storman.pk)
    back = Api(gm).post(f"{path}bring-back/")
    draft.refresh_from_db()
    assert (back["status"], back["epitaph"], draft.pool) == ("alive", "He went home.", 37)
    assert Api(gm).send("POST", f"{path}bring-back/", {}).json()["code"] == "not_retired"
    undo(actor=gm)
    assert Api(gm).get(path)["status"] == "retired"
