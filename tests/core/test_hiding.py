"""A line of the log follows what it names out of sight, and back."""

import json
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from campaigns.core.commands.undo import undo
from campaigns.core.old_lines import mend_old_lines
from campaigns.core.queries.events import events
from campaigns.journal.commands.entries import delete_entry, edit_entry, restore_entry, write_entry
from campaigns.journal.commands.passages import (
    add_passage,
    edit_passage,
    erase_passage_version,
    remove_passage,
)
from campaigns.journal.commands.traits import link_trait, unlink_trait
from campaigns.journal.queries.entries import index
from campaigns.journal.queries.visible import versions
from campaigns.models.journal import Secrecy
from campaigns.stories.commands import scenes
from campaigns.table.commands.resolving import void_conflict
from campaigns.table.commands.tv import share_table
from campaigns.transfer.commands import import_campaign
from campaigns.transfer.queries import export_campaign
from tests.checks import refused
from tests.clients import Api, Pages
from tests.factories import MemberFactory, UserFactory
from tests.routes.mishaps import added_to_by_the_gm
from tests.transfer import files


def naming(viewer, word):
    return events(viewer).filter(text__contains=word).count()


@pytest.fixture
def scene(gm, draft):
    """Revealed, revised and woven into: three lines for the table."""
    scene = scenes.add_scene(actor=gm, story=draft, title="Ambush")
    scenes.reveal_scene(actor=gm, scene=scene)
    scenes.edit_scene(actor=gm, scene=scene, notes="Reeds.")
    scenes.weave(actor=gm, scene=scene, encounters=[draft.encounters.first().pk])
    return scene


def test_a_scenes_lines_go_and_come_with_it(gm, owner, scene):
    assert naming(owner, "Ambush") == 3
    scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    assert (naming(owner, "Ambush"), naming(gm, "Ambush") > 3) == (0, True)
    scenes.reveal_scene(actor=gm, scene=scene)
    assert naming(owner, "Ambush") == 4
    scenes.remove_scene(actor=gm, scene=scene)
    assert naming(owner, "Ambush") == 0


@pytest.mark.parametrize("act", ["edited", "woven", "removed"])
def test_a_hidden_scene_is_not_in_the_log_on_the_tv_or_in_search(gm, owner, story, act):
    tv, pages = reverse("tv", args=[share_table(actor=gm)]), Pages(owner)

    def named():
        log, found = (pages.read(page, gm.campaign_id, q="Ambu") for page in ("log", "search"))
        shown = {"log": log, "tv": Client().get(tv).text, "search": found}
        return [where for where, page in shown.items() if "Quokka" in page]

    scene = scenes.add_scene(actor=gm, story=story, title="Ambush at Quokka Ford")
    scenes.reveal_scene(actor=gm, scene=scene)
    assert named() == ["log", "tv", "search"]
    if act == "edited":
        scenes.edit_scene(actor=gm, scene=scene, notes="Reeds.")
    if act == "woven":
        scenes.weave(actor=gm, scene=scene, encounters=[story.encounters.first().pk])
    if act == "removed":
        scenes.remove_scene(actor=gm, scene=scene)
    else:
        scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    assert named() == []


def test_a_name_that_was_changed_while_hidden_does_not_come_back(gm, owner, scene):
    scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    scenes.edit_scene(actor=gm, scene=scene, title="A")
    scenes.reveal_scene(actor=gm, scene=scene)
    assert naming(owner, "Ambush") == 0


@pytest.mark.parametrize("name", ["Lord Ashby, “The Crow”", "The Crow” Ashby"])
def test_a_name_that_quotes_the_new_one_does_not_come_back(gm, owner, name):
    entry = write_entry(actor=gm, name=name, secrecy=Secrecy.GM)
    edit_entry(actor=gm, entry=entry, name="The Crow")
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.PUBLIC)
    assert (naming(owner, "Ashby"), naming(owner, "Crow")) == (0, 2)


def test_an_entrys_lines_follow_it_through_every_secrecy(gm, owner, other):
    entry = write_entry(actor=owner, name="Tam")
    edit_entry(actor=gm, entry=entry, kind="person")
    add_passage(actor=other, entry=entry, text="Mine.", secrecy=Secrecy.OWN)
    readers = (gm, owner, other)
    edit_entry(actor=owner, entry=entry, secrecy=Secrecy.OWN)
    assert [naming(who, "Tam") for who in readers] == [0, 2, 0]
    edit_entry(actor=owner, entry=entry, secrecy=Secrecy.PUBLIC)
    assert [naming(who, "Tam") for who in readers] == [4, 4, 5]
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    assert [naming(who, "Tam") for who in readers] == [5, 0, 0]


@pytest.mark.parametrize("secrecy", [Secrecy.GM, Secrecy.PUBLIC])
def test_a_tie_that_was_cut_in_secret_is_not_revealed_with_its_entry(gm, owner, ysolde, secrecy):
    entry = write_entry(actor=gm, name="The masked man", secrecy=secrecy)
    tie = {"actor": gm, "entry": entry, "trait": ysolde.traits.get(name__startswith="Tam").pk}
    link_trait(**tie)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    unlink_trait(**tie)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.PUBLIC)
    assert (naming(owner, "Tam"), naming(gm, "Tam")) == (0, 2)


def test_a_version_that_one_gm_took_for_their_own_is_kept_from_the_other(gm):
    co_gm = MemberFactory(campaign=gm.campaign, role="gm")
    passage = add_passage(actor=gm, entry=write_entry(actor=gm, name="Tam"), text="1", secrecy="gm")
    for change in ({"text": "2"}, {"secrecy": Secrecy.OWN}, {"secrecy": Secrecy.GM}):
        edit_passage(actor=gm, passage=passage, **change)
    assert (versions(gm).count(), versions(co_gm).count()) == (1, 0)


def test_open_pages_are_told_of_each_hiding_and_of_nothing_else(gm):
    entry = write_entry(actor=gm, name="Tam", text="Tall.")
    add_passage(actor=gm, entry=entry, text="A spy.", secrecy=Secrecy.GM)
    edit_passage(actor=gm, passage=entry.passages.first(), secrecy=Secrecy.GM)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    edit_entry(actor=gm, entry=entry, name="Tom")
    assert ["hides" in line.data for line in events(gm)] == [False, False, True, True, False]


def test_open_pages_are_told_when_an_entry_with_no_lines_is_hidden(gm, owner):
    entry = write_entry(actor=owner, name="Tam")
    add_passage(actor=gm, entry=entry, text="A spy.", secrecy=Secrecy.GM)
    delete_entry(actor=owner, entry=entry)
    edit_entry(actor=gm, entry=entry.shelters.get(), secrecy=Secrecy.OWN)
    assert "hides" in events(gm).last().data


def test_what_the_gm_deleted_is_the_gms_alone_until_it_is_restored(gm, owner):
    entry = write_entry(actor=owner, name="Tam", text="Tall.")
    delete_entry(actor=gm, entry=entry)
    assert (index(owner, deleted=True), naming(owner, "Tam")) == ([], 0)
    assert Pages(owner).get(f"/journal/{entry.pk}/").status_code == 404
    with refused("not_found"):
        restore_entry(actor=owner, entry=entry)
    restore_entry(actor=gm, entry=entry)
    assert (len(index(owner)), naming(owner, "Tam")) == (1, 3)


@pytest.fixture
def as_released(gm, owner, draft):
    """The rows that 1.0.0 left after each of its gaps. Only what is named Open should be read."""
    campaign = gm.campaign
    hidden = draft.scenes.create(title="Shut 2")
    shown = draft.scenes.create(title="Open scene", revealed=True)
    gone = campaign.entries.create(author=owner, name="Shut 5", deleted_at=draft.created_at)
    back = campaign.entries.create(author=gm, name="Open entry")
    lines = [
        ("scene.revealed", "revealed the scene “Shut 1”", {"scene": hidden.pk}, "gm"),
        ("prep.changed", "wove encounters into “Shut 1”", {}, "table"),
        ("prep.changed", "revised the scene “Shut 2”", {}, "table"),
        ("scene.revealed", "revealed the scene “Shut 3”", {"scene": 0}, "table"),
        ("prep.changed", "removed the scene “Shut 4”", {}, "table"),
        ("journal.deleted", "deleted “Shut 5”", {"entry": gone.pk}, "table"),
        ("scene.revealed", "revealed the scene “Open scene”", {"scene": shown.pk}, "gm"),
        ("prep.changed", "revised the scene “Open scene”", {}, "table"),
        ("journal.written", "wrote “Open entry”", {"entry": back.pk}, "gm"),
        ("journal.written", "added to “Open entry”", {"entry": back.pk}, "gm"),
        ("journal.linked", "linked Shut 6 to “Open entry”", {"entry": back.pk}, "gm"),
    ]
    for seq, (kind, did, data, audience) in enumerate(lines, 100):
        said = {"kind": kind, "text": f"Gwen {did}.", "data": data, "audience": audience}
        campaign.events.create(seq=seq, act=seq, actor=gm, story=draft, **said)
    type(campaign).objects.filter(pk=campaign.pk).update(seq=seq)


@pytest.mark.parametrize("imported", [False, True])
def test_lines_that_were_stored_before_are_mended(as_released, gm, imported):
    if imported:
        document = export_campaign(gm) | {"version": 1}
        for row in document["events"]:
            del row["about"], row["meant_for"]
        gm = import_campaign(user=UserFactory(), upload=json.dumps(document).encode())
    else:
        mend_old_lines(apps, gm.campaign_id)
    player = MemberFactory(campaign=gm.campaign)
    assert (naming(player, "Shut"), naming(gm, "Shut"), naming(player, "Open")) == (0, 7, 3)
    assert index(player, deleted=True) == []
    scenes.reveal_scene(
        actor=gm, scene=gm.campaign.stories.get().scenes.get(revealed=True), revealed=False
    )
    assert naming(player, "Open") == 1


def test_an_entry_that_the_gm_deleted_before_stays_unnamed_once_it_is_erased(gm, owner):
    for seq, kind in enumerate(["journal.written", "journal.deleted"], 100):
        said = {"kind": kind, "text": "Of “Shut”.", "data": {"entry": 7}}
        gm.campaign.events.create(seq=seq, act=seq, actor=gm, **said)
    mend_old_lines(apps, gm.campaign_id)
    assert (naming(owner, "Shut"), naming(gm, "Shut")) == (0, 2)


@pytest.mark.parametrize("end", ["undone", "void", "open"])
def test_a_conflict_that_was_stored_before_gives_back_its_scenes_title(
    play, gm, owner, storman, end
):
    scene = scenes.add_scene(actor=gm, story=play.story, title="Ambush")
    scenes.reveal_scene(actor=gm, scene=scene)
    conflict = play.open({storman: [5]}, scene=scene.pk, title=scene.title)
    # As 1.0.0 wrote them: nothing ties the opening to its scene, so it stays in sight.
    opening = gm.campaign.events.get(kind="conflict.opened")
    del opening.data["scene"]
    opening.save()
    if end == "undone":
        undo(actor=gm)
    if end == "void":
        void_conflict(actor=gm, conflict=conflict)
    scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    gm.campaign.events.update(about="")
    mend_old_lines(apps, gm.campaign_id)
    if end == "open":
        assert naming(owner, "Ambush") == 1
        void_conflict(actor=gm, conflict=conflict)
    assert "Ambush" not in json.dumps(export_campaign(owner))


def test_the_line_of_an_undo_is_hidden_with_the_act_that_it_repeats(gm, owner):
    Pages(gm).act("add_clock", gm.campaign_id, name="Betrayal", size=2, shown="on")
    path = f"clocks/{gm.campaign.clocks.get().pk}/"
    Api(gm).patch(path, filled=1)
    assert "Betrayal" in undo(actor=gm).text
    Api(gm).patch(path, shown=False)
    assert naming(owner, "Betrayal") == 0


def test_a_removed_passage_that_a_gm_wrote_in_stays_theirs_after_a_move(gm, owner):
    passage = added_to_by_the_gm(SimpleNamespace(gm=gm, owner=owner), "xyzzy")
    erase_passage_version(actor=gm, version=passage.versions.get(writer=gm))
    remove_passage(actor=gm, passage=passage)
    gm = files.imported(files.exported(gm))
    owner = gm.campaign.members.get(name=owner.name)
    assert ["xyzzy" in str(export_campaign(each)) for each in (gm, owner)] == [True, False]
