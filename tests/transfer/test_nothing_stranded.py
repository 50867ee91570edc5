import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.cleanup import tidy
from campaigns.core.commands.invitations import issue_reentry
from campaigns.joining.commands.accepting import accept_as_guest
from campaigns.journal.commands import entries, passages
from campaigns.journal.queries import visible
from campaigns.journal.queries.passages import read_passages
from campaigns.models.campaign import Campaign
from campaigns.models.event import Event
from campaigns.models.journal import Secrecy
from campaigns.portraits.commands import set_portrait
from campaigns.portraits.pictures import make_portrait
from campaigns.transfer import commands, reading
from campaigns.transfer.queries import export_campaign
from tests.checks import refused
from tests.clients import Api, Pages
from tests.pictures import picture
from tests.transfer.files import exported, imported


def test_a_player_brings_their_private_notes_after_a_move(gm, owner):
    ford = entries.write_entry(actor=gm, name="The Ford", text="Shallow.")
    passages.add_passage(actor=owner, entry=ford, text="I hid it here.", secrecy=Secrecy.OWN)
    diary = entries.write_entry(
        actor=owner, name="Diary", text="Trust @The Ford.", secrecy=Secrecy.OWN
    )
    set_portrait(actor=owner, sitter=diary, image=(sketch := make_portrait(picture())))
    own, moved = exported(owner), imported(exported(gm))
    entries.edit_entry(actor=moved, entry=moved.campaign.entries.get(), name="The Old Ford")
    code = issue_reentry(actor=moved, member=moved.campaign.members.get(name=owner.name)).code
    back = accept_as_guest(code=code).memberships.get()

    file = SimpleUploadedFile("mine.json", json.dumps(own).encode())
    assert "HX-Redirect" in Pages(back).act("import_private_notes", back.campaign_id, file=file)
    assert Api(back).post(f"campaigns/{back.campaign_id}/journal/import/", **own) == {"added": 0}
    assert set(visible.passages(back).values_list("entry__name", "text")) == {
        ("The Old Ford", "Shallow."),
        ("The Old Ford", "I hid it here."),
        ("Diary", "Trust @The Ford."),
    }
    assert bytes(moved.campaign.portraits.get(entry__name="Diary").image) == sketch
    assert [word for word in ("hid it", "Diary") if word in json.dumps(exported(moved))] == []


@pytest.mark.parametrize("alone", [False, True])
def test_a_private_note_names_the_same_people_after_a_move(gm, owner, storman, alone):
    stranger, tom = (entries.write_entry(actor=gm, name=name) for name in ("The Stranger", "Tom"))
    text = f"@The Stranger and @Tom robbed @{storman.name}."
    entries.write_entry(actor=owner, name="Diary", text=text, secrecy=Secrecy.OWN)
    entries.edit_entry(actor=gm, entry=stranger, name="Ashby")
    for name in ("The Stranger", "Tom"):
        entries.write_entry(actor=gm, name=name)
    file = json.dumps(export_campaign(owner, private_notes=alone)).encode()
    moved = imported(exported(gm))
    moved.campaign.characters.update(name="Storman the Old")

    assert [commands.import_private_notes(actor=moved, upload=file) for _ in range(2)] == [1, 0]
    (note,) = read_passages(moved, visible.passages(moved))
    assert note.text == "@Ashby and @Tom robbed @Storman the Old."
    meant = moved.campaign.entries.filter(mentions__passage=note.id)
    assert {entry.created_at for entry in meant} == {stranger.created_at, tom.created_at}


def test_two_private_entries_of_one_name_are_brought_apart(gm, owner):
    for text in ("The village.", "The man."):
        entries.write_entry(actor=owner, name="Ash", text=text, secrecy=Secrecy.OWN)
    file = json.dumps(exported(owner)).encode()
    gm.campaign.entries.all().delete()
    assert [commands.import_private_notes(actor=owner, upload=file) for _ in range(2)] == [2, 0]
    assert [each.passages.get().text for each in gm.campaign.entries.order_by("pk")] == [
        "The village.",
        "The man.",
    ]


def test_private_notes_travel_alone_when_the_campaign_is_too_large(gm, owner, storman, monkeypatch):
    ford = entries.write_entry(actor=gm, name="The Ford", text="Shallow. " * 1000)
    passages.add_passage(actor=owner, entry=ford, text="I hid it here.", secrecy=Secrecy.OWN)
    diary = entries.write_entry(actor=owner, name="Diary", text="Dear me.", secrecy=Secrecy.OWN)
    set_portrait(actor=owner, sitter=diary, image=make_portrait(picture()))
    moved = imported(exported(gm))
    monkeypatch.setattr(reading, "MAX_BYTES", 9000)
    assert "?private_notes=1" in Pages(owner).read("export_campaign", gm.campaign_id)
    file = Pages(owner).read("export_campaign", gm.campaign_id, private_notes=1).encode()
    by_api = Api(owner).get(f"campaigns/{gm.campaign_id}/export/?private_notes=true")
    assert by_api["passages"] == json.loads(file)["passages"]

    with refused("too_large") as caught:
        commands.import_private_notes(actor=moved, upload=json.dumps(exported(owner)).encode())
    assert "private notes alone" in caught.value.detail
    assert commands.import_private_notes(actor=moved, upload=file) == 2
    assert moved.campaign.entries.get(name="The Ford").passages.count() == 2
    assert moved.campaign.entries.get(name="Diary").portrait


def test_someone_elses_export_is_said_to_hold_no_notes(gm, owner):
    with refused("no_private_notes"):
        commands.import_private_notes(actor=owner, upload=json.dumps(exported(gm)).encode())


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_VALUES"])
def test_an_export_that_no_upload_would_take_says_so_first(gm, storman, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 100)
    pages, way = Pages(gm), "heartbreaker import FILE USERNAME"
    assert way in pages.read("export_campaign", gm.campaign_id)
    assert way in Api(gm).send("GET", f"campaigns/{gm.campaign_id}/export/")["Heartbreaker-Warning"]
    file = pages.read("export_campaign", gm.campaign_id, anyway=1).encode()
    with refused("too_large") as caught:
        imported(file)
    assert way in caught.value.detail
    arrived = commands.import_campaign(user=gm.user, upload=file, any_size=True)
    assert arrived.campaign.characters.get().name == storman.name


def test_an_import_cut_short_by_a_crash_is_erased_within_hours(gm, conflict, monkeypatch):
    document, before = exported(gm), Event.objects.count()
    with monkeypatch.context() as crash:
        crash.setattr(commands, "follow_sheets", lambda campaign: 1 / 0)
        crash.setattr(Campaign, "delete", lambda self: None)
        with pytest.raises(ZeroDivisionError):
            imported(document)
    tidy()
    assert Campaign.objects.count() == 2  # Another machine may still be importing it.
    later = timezone.now() + timedelta(minutes=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    tidy()
    assert (Campaign.objects.get(), Event.objects.count()) == (gm.campaign, before)


def test_a_character_with_an_endless_ledger_is_refused(gm, storman):
    document = Api(gm).get(f"characters/{storman.pk}/export/")
    document["ledger"] = [{}] * (reading.MAX_CHARACTER_ROWS + 1)
    path = f"campaigns/{gm.campaign_id}/characters/import/"
    assert Api(gm).refusal(path, **document) == (413, "too_large")
