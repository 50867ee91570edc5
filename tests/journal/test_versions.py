"""Nobody can replace a passage or erase a portrait for good."""

import pytest

from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import edit_passage, erase_passage_version
from campaigns.journal.commands.versions import VERSIONS_EACH
from campaigns.journal.queries.versions import versions_of
from campaigns.models.journal import Secrecy
from campaigns.portraits.commands import EARLIER_EACH, erase_earlier_portrait, set_portrait
from campaigns.portraits.queries import earlier_portraits, portrait_of
from tests.checks import refused
from tests.clients import Api, Pages

WARNING = "everyone will see it once it is restored"


@pytest.fixture
def passage(gm):
    write_entry(actor=gm, name="The ford")
    return write_entry(actor=gm, name="Tam", text="Keeps @The ford.").passages.get()


def earlier(viewer, passage):
    return [(each.writer, each.text) for each in versions_of(viewer, passage, 100, 0)]


def test_a_players_edit_is_signed_and_any_player_restores_the_gms_words(passage, owner, other):
    edit_passage(actor=owner, passage=passage, text="A fool.")
    assert "Edited by Olive" in Pages(other).read("entry", passage.entry_id)
    assert "Keeps @The ford." in Pages(other).read("passage_versions", passage.pk)
    (version,) = Api(other).get(f"passages/{passage.pk}/versions/")["results"]
    with refused("not_yours"):
        erase_passage_version(actor=owner, version=passage.versions.get())
    restored = Api(other).post(f"passage-versions/{version['id']}/restore/")
    assert (restored["text"], restored["editor"]) == ("Keeps @The ford.", "Piet")
    assert [each["subject"]["name"] for each in restored["mentions"]] == ["The ford"]
    assert earlier(other, passage) == [("Olive", "A fool."), ("Gwen", "Keeps @The ford.")]


def test_many_edits_crowd_out_only_their_own_writers(passage, owner):
    for number in range(VERSIONS_EACH + 3):
        edit_passage(actor=owner, passage=passage, text=f"Edit {number}.")
    writers = [writer for writer, _ in earlier(owner, passage)]
    assert writers == ["Olive"] * VERSIONS_EACH + ["Gwen"]


@pytest.mark.parametrize("hidden", ["passage", "entry"])
def test_what_was_taken_out_in_secret_stays_secret(passage, gm, owner, hidden):
    def readers(secrecy):
        if hidden == "entry":
            edit_entry(actor=gm, entry=passage.entry, secrecy=secrecy)
        else:
            edit_passage(actor=gm, passage=passage, secrecy=secrecy)

    edit_passage(actor=gm, passage=passage, text="The killer.")
    readers(Secrecy.GM)
    edit_passage(actor=gm, passage=passage, text="A ferryman.")
    readers(Secrecy.PUBLIC)
    assert (earlier(owner, passage), len(earlier(gm, passage))) == ([], 2)
    assert Pages(owner).act("restore_passage", passage.versions.first().pk).status_code == 404


def test_a_portrait_that_a_player_took_down_is_restored(passage, gm, owner, other):
    entry = passage.entry
    set_portrait(actor=gm, sitter=entry, image=b"the GM's")
    for number in range(EARLIER_EACH + 2):
        set_portrait(actor=owner, sitter=entry, image=b"%d" % number)
    set_portrait(actor=owner, sitter=entry, image=None)
    *hers, first = earlier_portraits(other, entry)
    assert (len(hers), first.put_up_by, first.taken_down_by) == (EARLIER_EACH, "Gwen", "Olive")
    listed = Pages(other).read("earlier_entry_portraits", entry.pk)
    assert "Taken down by Olive" in listed
    assert WARNING not in listed
    with refused("not_yours"):
        erase_earlier_portrait(actor=owner, earlier=entry.earlier_portraits.last())
    Pages(other).act("restore_portrait", first.id)
    assert portrait_of(other, entry) == b"the GM's"
    for secrecy, warnings in [(Secrecy.GM, 0), (Secrecy.PUBLIC, 3)]:
        edit_entry(actor=gm, entry=entry, secrecy=secrecy)
        assert Pages(gm).read("earlier_entry_portraits", entry.pk).count(WARNING) == warnings
    assert (earlier_portraits(other, entry), len(earlier_portraits(gm, entry))) == ([], 3)


def test_a_portrait_that_is_sent_again_crowds_out_no_earlier_one(owner, storman):
    for image in (b"old", *[b"new"] * (EARLIER_EACH + 1)):
        set_portrait(actor=owner, sitter=storman, image=image)
    assert [bytes(each.image) for each in storman.earlier_portraits.all()] == [b"old"]


def test_only_those_who_act_for_a_character_restore_its_portrait(owner, other, storman):
    for image in (b"old", None):
        set_portrait(actor=owner, sitter=storman, image=image)
    (old,) = earlier_portraits(other, storman)
    assert Pages(other).act("restore_portrait", old.id).status_code == 403
    Pages(owner).act("restore_portrait", old.id)
    assert portrait_of(other, storman) == b"old"
