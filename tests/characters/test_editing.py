from dataclasses import replace

import pytest

from campaigns.core.commands.undo import undo
from characters.commands.boxes import check_box
from characters.commands.editing import correct_character, edit_character
from characters.commands.merging import Edit
from characters.queries.party import warnings_for
from characters.queries.values import sheet_of
from characters.queries.versions import version_of
from heartbreaker.rules.sheet import Category, Ratings, Trait
from tests.checks import refused, state_of_play
from tests.rules.sheets import edited, trait


class Editor:
    """Someone who has opened the form, and may save it much later."""

    def __init__(self, actor, character, command=edit_character):
        character.refresh_from_db()
        self.actor, self.character, self.command = actor, character, command
        self.base = self.mine = version_of(character, actor.campaign.rules)

    def trait(self, named, **fields):
        return self.set(sheet=edited(self.mine.sheet, named, **fields))

    def sheet(self, **fields):
        return self.set(sheet=replace(self.mine.sheet, **fields))

    def set(self, **fields):
        self.mine = replace(self.mine, **fields)
        return self

    def save(self, **settling):
        edit = Edit(self.base, self.mine, **settling)
        self.command(actor=self.actor, character=self.character, edit=edit)
        return sheet_of(self.character)


def correction(gm, character):
    return Editor(gm, character, correct_character)


def test_a_new_sheet_is_reshaped_freely_and_a_draft_follows_it(owner, storman, draft, campaign):
    Editor(owner, storman).trait("Intimidate", boxes=2).trait("Bullied").sheet(rewards=3).save()
    draft.refresh_from_db()
    assert draft.pool == 39
    assert (storman.rewards, storman.ledger.get().points, storman.ratings) == (3, 3, None)
    assert campaign.events.latest("seq").text == (
        "Olive edited Storman the Bold: Intimidate from 1 to 2 boxes; removed Bullied; "
        "Rewards from 0 to 3."
    )


def test_saving_with_no_change_says_nothing(owner, storman, campaign):
    Editor(owner, storman).save()
    assert not campaign.events.exists()


def test_after_the_first_story_names_and_notes_stay_editable(owner, storman, story):
    sheet = Editor(owner, storman).trait("Bullied", name="龍").set(notes="Tall.").save()
    assert (trait(sheet, "龍").boxes, storman.notes) == (1, "Tall.")


@pytest.mark.parametrize(
    "change",
    [
        lambda editor: editor.trait("Wry", boxes=2),
        lambda editor: editor.trait("Life", checked=0),
        lambda editor: editor.trait("Wry"),
        lambda editor: editor.sheet(ratings=Ratings()),
        lambda editor: editor.sheet(rewards=9),
        lambda editor: editor.sheet(items=()),
        lambda editor: editor.set(burden=1),
    ],
)
def test_the_rest_takes_a_correction_which_the_gm_can_undo(gm, other, ysolde, story, change):
    before = state_of_play()
    with refused("needs_correction"):
        change(Editor(other, ysolde)).save()
    with refused("gm_only"):
        change(correction(other, ysolde)).save()
    change(correction(gm, ysolde)).save()
    assert state_of_play() != before
    undo(actor=gm)
    assert state_of_play() == before


def test_undoing_a_removal_gives_a_running_story_its_trait_back(gm, storman, story):
    before = state_of_play()
    correction(gm, storman).trait("Dark Lore").save()
    assert story.encounters.get(name="Dark Lore").trait is None
    undo(actor=gm)
    assert state_of_play() == before


def test_the_budget_judges_the_sheet_as_its_first_story_started(gm, ysolde, story):
    grown = correction(gm, ysolde).trait("Wry", boxes=9).save()
    assert warnings_for(gm, ysolde, grown) == []


def test_a_living_sheet_keeps_an_unchecked_life_box(gm, storman):
    for editor in (Editor(gm, storman), correction(gm, storman)):
        with refused("no_life_left"):
            editor.trait("Life", checked=4).save()


def test_life_is_not_corrected_in_a_conflict_though_the_rest_is(gm, storman, conflict):
    with refused("in_conflict"):
        correction(gm, storman).trait("Life", boxes=5).save()
    assert trait(correction(gm, storman).trait("Bullied", boxes=2).save(), "Bullied").boxes == 2


def test_life_is_not_corrected_at_deaths_door(gm, storman, play):
    play.face(storman, 6, 6, 6, 6)
    with refused("at_deaths_door"):
        correction(gm, storman).trait("Life", checked=0).save()


def test_the_dead_can_be_renamed_but_not_raised(gm, storman):
    storman.status = "dead"
    storman.save()
    storman.traits.filter(name="Life").update(checked=4)
    assert Editor(gm, storman).sheet(name="The Late Storman").save().name == "The Late Storman"
    with refused("dead"):
        correction(gm, storman).trait("Life", checked=3).save()


def test_two_editors_and_a_tap_all_keep_their_changes(gm, owner, storman):
    Editor(gm, storman).set(notes="Tall. Thin. Pale.").save()
    first = Editor(gm, storman).sheet(ratings=Ratings(good=2)).set(notes="Short. Thin. Pale.")
    second = Editor(owner, storman).sheet(ratings=Ratings(law=0)).set(notes="Tall. Thin. Ruddy.")
    first.save()
    check_box(actor=gm, character=storman, trait=storman.traits.get(name="Bullied").pk)
    sheet = second.trait("Bullied", name="Teased").save()
    assert (sheet.ratings, trait(sheet, "Teased").checked) == (Ratings(2, 1, 0, 1), 1)
    assert storman.notes == "Short. Thin. Ruddy."


def test_a_clash_is_overruled_only_as_it_was_seen(gm, owner, storman):
    mine = Editor(owner, storman).sheet(name="Mine")
    Editor(gm, storman).sheet(name="Theirs").save()
    with refused("clash") as first:
        mine.save()
    Editor(gm, storman).sheet(name="Later").save()
    with refused("clash") as second:
        mine.save(overrule=first.value.mark)
    assert second.value.clashes == ["The name: you wrote “Mine”, but it is now “Later”."]
    assert mine.save(overrule=second.value.mark).name == "Mine"


def test_giving_way_keeps_the_rest_of_the_edit(gm, owner, storman):
    mine = Editor(owner, storman).sheet(name="Mine").trait("Bullied", boxes=2)
    Editor(gm, storman).sheet(name="Theirs").save()
    sheet = mine.save(give_way=True)
    assert (sheet.name, trait(sheet, "Bullied").boxes) == ("Theirs", 2)


def test_a_player_undoes_an_edit_but_not_a_correction(gm, other, ysolde):
    before = state_of_play()
    Editor(other, ysolde).sheet(items=(), rewards=0).trait("Rivers").save()
    undo(actor=other)
    assert state_of_play() == before
    correction(gm, ysolde).trait("Wry", boxes=2).save()
    with refused("nothing_to_undo"):
        undo(actor=other)


def test_both_adding_one_trait_adds_it_once_or_shows_how_they_differ(gm, owner, storman):
    def adding(who, boxes):
        editor = Editor(who, storman)
        stars = Trait(Category.KNOWLEDGE, "Stars", boxes)
        return editor.sheet(traits=(*sheet_of(storman).traits, stars))

    first, same, larger = adding(gm, 1), adding(owner, 1), adding(owner, 2)
    first.save()
    assert [each.name for each in same.save().traits].count("Stars") == 1
    with refused("clash") as clash:
        larger.save()
    assert clash.value.clashes == [
        "You added “Stars [ ][ ]”, but “Stars [ ]” has been added already."
    ]
    assert trait(larger.save(settle=clash.value.choices["mine"]), "Stars").boxes == 2


def test_choosing_theirs_does_not_discard_notes_that_were_never_listed(gm, owner, storman):
    Editor(owner, storman).set(notes="Old.").save()
    mine = Editor(owner, storman).sheet(name="Mine").set(notes="My notes.")
    Editor(gm, storman).sheet(name="Theirs").save()
    with refused("clash") as first:
        mine.save()
    assert "notes" not in first.value.detail
    Editor(gm, storman).set(notes="Their notes.").save()
    with refused("clash") as second:
        mine.save(settle=first.value.choices["theirs"])
    assert "My notes." in second.value.detail


def test_choosing_theirs_gives_up_only_what_was_listed(gm, owner, storman):
    mine = Editor(owner, storman).sheet(name="Mine").set(notes="My notes.")
    Editor(gm, storman).sheet(name="Theirs").save()
    with refused("clash") as first:
        mine.save()
    Editor(gm, storman).sheet(name="Later").set(notes="Their notes.").save()
    with refused("clash") as second:
        mine.save(settle=first.value.choices["theirs"])
    assert mine.save(settle=second.value.choices["theirs"]).name == "Later"
    assert storman.notes == "Their notes.\n\nMy notes."
