import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.cleanup import tidy
from campaigns.core.commands.invitations import invite
from campaigns.core.commands.members import change_member, remove_member
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import returned_to
from campaigns.joining.commands.accepting import accept_invitation
from campaigns.journal.commands.entries import delete_entry, edit_entry, restore_entry, write_entry
from campaigns.journal.commands.passages import (
    add_passage,
    edit_passage,
    erase_passage_version,
    put_passage_back,
    remove_passage,
)
from campaigns.journal.queries import visible
from campaigns.models.journal import Entry, Passage
from characters.commands.editing import edit_character
from characters.commands.merging import Edit
from characters.queries.versions import version_of
from heartbreaker.rules.errors import Invalid
from tests.clients import Api, Pages
from tests.factories import UserFactory
from tests.pictures import picture
from tests.rules.refusals import problem
from tests.transfer.files import exported, imported


@pytest.fixture
def passage(owner, other):
    entry = write_entry(actor=other, name="Old Tom")
    return add_passage(actor=owner, entry=entry, text="Quokkish.")


def finds(member, passage):
    pages = Pages(member)
    found = {
        "Quokkish" in pages.read("entry", passage.entry_id),
        "Quokkish" in pages.read("export_campaign", member.campaign_id),
    }
    assert len(found) == 1
    return found.pop()


def test_its_writer_puts_back_what_the_gm_removed(gm, owner, other, spectator, passage):
    later = add_passage(actor=other, entry=passage.entry, text="Later.")
    remove_passage(actor=gm, passage=passage)
    assert [finds(each, passage) for each in (gm, owner, other, spectator)] == [1, 1, 0, 0]
    assert Pages(other).act("put_passage_back", passage.pk).status_code == 404
    assert Pages(owner).act("edit_passage", passage.pk, text="New.").status_code == 404
    Api(owner).post(f"passages/{passage.pk}/put-back/")
    shown = Api(spectator).get(f"entries/{passage.entry_id}/")["passages"]
    assert [each["id"] for each in shown] == [passage.pk, later.pk]


def test_an_author_cannot_erase_what_another_wrote_in_it(gm, owner, other, passage):
    edit_passage(actor=other, passage=passage, text="Quokkish, and more.")
    remove_passage(actor=owner, passage=passage)
    assert [finds(each, passage) for each in (gm, owner, other)] == [1, 0, 1]


def test_ones_own_words_go_for_good(owner, passage):
    remove_passage(actor=owner, passage=passage)
    assert not Passage.objects.exists()


def test_it_needs_no_shelter_and_is_erased_in_the_end(gm, other, passage):
    remove_passage(actor=gm, passage=passage)
    delete_entry(actor=other, entry=passage.entry)
    assert Entry.objects.count() == 1
    Passage.objects.update(removed_at=timezone.now() - timedelta(days=99))
    tidy()
    assert not Passage.objects.exists()


@pytest.mark.parametrize("whole", [False, True])
def test_a_player_who_makes_it_their_own_gives_others_their_part(gm, owner, other, whole):
    entry = write_entry(actor=owner, name="Tam", text="Tall.")
    passage = entry.passages.get()
    for actor, more in ((other, "Owes me."), (gm, "Limps.")):
        edit_passage(actor=actor, passage=passage, text=f"{passage.text} {more}")
    if whole:
        edit_entry(actor=owner, entry=entry, secrecy="own")
    else:
        edit_passage(actor=owner, passage=passage, text="Quokkish.", secrecy="own")
    returned = [line.split("It said: ")[1] for who in (other, gm) for line in returned_to(who, 9)]
    assert returned == ["Owes me.", "Limps."]


@pytest.mark.parametrize("erased", [False, True])
def test_an_undone_connection_returns_with_whatever_links_are_left(gm, owner, storman, erased):
    trait = storman.traits.filter(category="connections").first()
    entry = write_entry(actor=gm, name="Tam", secrecy="gm", trait=trait.pk)
    seen = version_of(storman, gm.campaign.rules)
    sheet = replace(seen.sheet, traits=tuple(t for t in seen.sheet.traits if t.id != trait.pk))
    edit_character(actor=owner, character=storman, edit=Edit(seen, replace(seen, sheet=sheet)))
    if erased:
        Entry.objects.update(deleted_at=timezone.now() - timedelta(days=99))
        tidy()
    undo(actor=owner)
    assert [link.entry_id for link in trait.links.all()] == ([] if erased else [entry.pk])


def test_a_shelter_that_was_given_a_portrait_outlasts_its_entrys_return(owner, other, passage):
    entry = passage.entry
    edit_passage(actor=owner, passage=passage, secrecy="own")
    delete_entry(actor=other, entry=entry)
    image = SimpleUploadedFile("a.png", picture())
    Pages(owner).act("set_entry_portrait", entry.shelters.get().pk, image=image)
    restore_entry(actor=other, entry=entry)
    assert (entry.passages.get(), bool(entry.shelters.get().portrait)) == (passage, True)


@pytest.mark.parametrize("whole", [False, True])
def test_what_will_be_erased_is_given_back_first(gm, owner, other, passage, whole):
    if whole:
        delete_entry(actor=other, entry=passage.entry)
    else:
        remove_passage(actor=gm, passage=passage)
    assert [line.split("It said: ")[1] for line in returned_to(owner, 9)] == ["Quokkish."]


def test_a_former_gm_keeps_all_of_an_entry_that_was_theirs_alone(gm, other):
    change_member(actor=gm, member=other, role="gm")
    entry = write_entry(actor=other, name="Quokkish plans", secrecy="own")
    add_passage(actor=other, entry=entry, text="Zyzzyva.", secrecy="gm")
    change_member(actor=gm, member=other, role="player")
    kept = "Zyzzyva" in Pages(other).read("entry", entry.pk)
    delete_entry(actor=other, entry=entry)
    assert (kept, "Quokkish" in Pages(gm).read("journal", gm.campaign_id)) == (True, False)


def test_even_a_passage_that_another_gm_once_reworded(gm, other):
    change_member(actor=gm, member=other, role="gm")
    entry = write_entry(actor=other, name="Tam")
    passage = add_passage(actor=other, entry=entry, text="A spy.", secrecy="gm")
    edit_passage(actor=gm, passage=passage, text="A tall spy.")
    edit_entry(actor=other, entry=entry, secrecy="own")
    edit_passage(actor=other, passage=passage, text="Zyzzyva.")
    change_member(actor=gm, member=other, role="player")
    delete_entry(actor=other, entry=entry)
    assert ["Zyzzyva" in json.dumps(exported(who)) for who in (gm, other)] == [False, True]


def test_a_former_gms_entry_takes_no_secret_from_the_gms(gm, other):
    change_member(actor=gm, member=other, role="gm")
    entry = write_entry(actor=other, name="Tam")
    passage = add_passage(actor=other, entry=entry, text="A spy.", secrecy="gm")
    change_member(actor=gm, member=other, role="player")
    edit_entry(actor=other, entry=entry, secrecy="own")
    assert list(visible.passages(gm)) == [passage]
    edit_entry(actor=other, entry=entry, secrecy="public")
    assert entry.passages.get() == passage


def test_what_a_gm_took_back_stays_so_when_they_return_as_a_player(gm, owner, other):
    change_member(actor=gm, member=other, role="gm")
    passage = write_entry(actor=other, name="Tam", text="A spy.").passages.get()
    edit_passage(actor=owner, passage=passage, text="A spy. And tall.")
    remove_passage(actor=other, passage=passage)
    remove_member(actor=other, member=other)
    assert accept_invitation(user=other.user, code=invite(actor=gm).code).role == "player"
    assert "A spy" not in Pages(owner).read("entry", passage.entry_id)


def test_a_shelter_that_was_made_public_keeps_what_others_wrote_in_it(gm, owner, other, passage):
    entry = passage.entry
    edit_passage(actor=owner, passage=passage, secrecy="own")
    delete_entry(actor=other, entry=entry)
    edit_entry(actor=owner, entry=(shelter := entry.shelters.get()), secrecy="public")
    add_passage(actor=gm, entry=shelter, text="A spy.", secrecy="gm")
    restore_entry(actor=other, entry=entry)
    assert shelter.passages.count() == 2


def test_a_shelter_that_was_made_private_gives_the_other_gms_nothing(gm, owner, other):
    change_member(actor=gm, member=other, role="gm")
    entry = write_entry(actor=owner, name="Tam")
    passage = add_passage(actor=other, entry=entry, text="A spy.", secrecy="gm")
    delete_entry(actor=owner, entry=entry)
    edit_entry(actor=other, entry=entry.shelters.get(), secrecy="own")
    edit_passage(actor=other, passage=passage, text="Zyzzyva.")
    restore_entry(actor=owner, entry=entry)
    assert ["Zyzzyva" in json.dumps(exported(who)) for who in (gm, other)] == [False, True]


def test_what_was_removed_from_a_private_entry_is_not_shown_with_it(gm, owner, other):
    passage = write_entry(actor=owner, name="Diary", text="Dear.").passages.get()
    edit_passage(actor=other, passage=passage, text="Dear diary.")
    edit_entry(actor=owner, entry=passage.entry, secrecy="own")
    edit_passage(actor=owner, passage=passage, text="Quokkish.")
    remove_passage(actor=owner, passage=passage)
    edit_entry(actor=owner, entry=passage.entry, secrecy="public")
    assert [finds(member, passage) for member in (gm, owner)] == [False, True]


def test_a_private_entry_takes_back_no_passage_of_anothers(gm, owner):
    """Its author would read the versions that were written there."""
    passage = add_passage(actor=owner, entry=write_entry(actor=gm, name="Plans"), text="Mine.")
    remove_passage(actor=gm, passage=passage)
    edit_entry(actor=gm, entry=passage.entry, secrecy="own")
    assert problem(put_passage_back, actor=gm, passage=passage)[1] == "shared_entry"


def moved(gm):
    gm = imported(exported(gm))
    for member in gm.campaign.members.filter(user=None):
        member.user = UserFactory()
        member.save()
    return gm


@pytest.mark.parametrize("began", ["gm", "player"])
@pytest.mark.parametrize("proof", ["erased", "stood down"])
def test_what_a_gm_wrote_stays_removed_after_a_move(gm, owner, other, began, proof):
    first = gm if began == "gm" else owner
    passage = write_entry(actor=first, name="Tam", text="A smith.").passages.get()
    edit_passage(actor=gm, passage=passage, text="A smith. Quokkish. Wombatty.")
    edit_passage(actor=owner, passage=passage, text="A smith. Quokkish. And tall.")
    change_member(actor=gm, member=other, role="gm")
    if proof == "erased":
        for version in passage.versions.filter(writer=gm):
            erase_passage_version(actor=gm, version=version)
        assert "Wombatty" not in json.dumps(exported(other))
    change_member(actor=other, member=gm, role="player")

    other = moved(other)
    owner = other.campaign.members.get(name=owner.name)
    passage = other.campaign.entries.get().passages.get()
    remove_passage(actor=other, passage=passage)
    assert [finds(member, passage) for member in (other, owner)] == [True, False]
    log = Pages(owner).read("log", owner.campaign_id)
    assert "And tall." in log
    assert "Quokkish" not in log


@pytest.mark.parametrize(
    ("credits", "cause"),
    [
        ({}, "must be a list"),
        ([{"passage": 9, "member": 1, "text": "A."}], "passage 9"),
        ([{"passage": 1, "member": 9, "text": "A."}], "member 9"),
        ([{"passage": 1, "member": 1, "text": "A."}] * 2, "repeat"),
    ],
)
def test_credits_that_do_not_fit_their_file_are_refused(gm, credits, cause):
    write_entry(actor=gm, name="Tam", text="A.")
    with pytest.raises(Invalid, match=cause):
        imported(exported(gm) | {"credits": credits})
