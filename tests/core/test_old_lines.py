"""What 1.0.0 left in the log and would be out of sight today. Only what is Open should be read."""

import json
import re

import pytest
from django.apps import apps

from campaigns.core.old_lines import mend_old_lines
from campaigns.heel.commands.narration import narrate
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.models.heel import HeelMode
from campaigns.transfer.old_words import withdraw_old_words
from campaigns.transfer.queries import export_campaign
from characters.models import Character
from tests.factories import MemberFactory
from tests.transfer import files


def say(actor, kind, did, audience="table", story=None, **data):
    campaign = actor.campaign
    campaign.refresh_from_db()
    campaign.seq += 1
    campaign.save()
    said = {"kind": kind, "text": f"{actor.name} {did}", "data": data, "audience": audience}
    return campaign.events.create(
        seq=campaign.seq, act=campaign.seq, actor=actor, story=story, **said
    )


@pytest.fixture(params=["migrated", "imported"])
def read_by_a_player(request, gm):
    def read():
        if request.param == "imported":
            campaign = files.imported(files.exported(gm)).campaign
        else:
            campaign = gm.campaign
            mend_old_lines(apps, campaign.pk)
            withdraw_old_words(apps, campaign.pk)
        document = export_campaign(MemberFactory(campaign=campaign))
        return set(re.findall(r"(?:Shut|Open)\d", json.dumps(document["events"])))

    return read


def test_a_scene_that_was_hidden_and_renamed_loses_its_old_title(gm, draft, read_by_a_player):
    scene = draft.scenes.create(title="Open1", revealed=True)
    say(gm, "scene.revealed", "revealed the scene “Shut1”.", "gm", draft, scene=scene.pk)
    say(gm, "prep.changed", "revised the scene “Shut1”.", story=draft)
    opening = say(gm, "conflict.opened", "began “Shut1”.", story=draft, title="Shut1")
    opening.undone = True
    opening.save()
    say(gm, "undo", "undid this: “Shut1”.", story=draft, undid=opening.seq)
    say(gm, "scene.revealed", "revealed the scene “Open2”.", story=draft, scene=scene.pk)
    say(gm, "prep.changed", "revised the scene “Open1”.", story=draft)
    assert read_by_a_player() == {"Open1", "Open2"}


def test_what_a_gm_deleted_stays_unnamed(gm, owner, other, read_by_a_player):
    entries = gm.campaign.entries
    back = entries.create(author=gm, name="Open1").pk
    say(gm, "journal.written", "wrote “Shut1” in the journal.", entry=back)
    for kind in ("deleted", "restored"):
        say(gm, f"journal.{kind}", f"{kind} “Open1”.", entry=back)
    theirs = entries.create(author=other, name="Shut2", deleted_at=gm.joined_at).pk
    say(other, "journal.deleted", "deleted “Shut2”.", entry=theirs)
    say(other, "member.role", "handed the campaign on to Gwen.", member=gm.pk)
    say(gm, "journal.deleted", "deleted “Shut3”.", entry=theirs + 1)
    say(owner, "journal.deleted", "deleted “Open2”.", entry=theirs + 2)
    assert read_by_a_player() == {"Open1", "Open2"}


def test_epitaphs_and_narration_that_were_changed_leave(gm, owner, storman, read_by_a_player):
    Character.objects.filter(pk=storman.pk).update(status="retired", epitaph="Open1")
    for words in ("Shut1", "Open1", "Shut2"):
        line = say(owner, "character.remembered", f"wrote of Storman: “{words}”")
        line.involved.create(character=storman, seq=line.seq)
    undoing = say(gm, "undo", f"undid this: {line.text}", undid=line.seq)
    undoing.involved.create(character=storman, seq=undoing.seq)
    game = start_game(actor=gm, new=NewHeel("hero", "Wren", None, HeelMode.ONE_DEVICE, "Gloom"))
    narrate(actor=gm, game=game, part="opening", text="Open2")
    for part, words in (("opening", "Shut3"), ("setting", "Shut4")):
        say(gm, "heel.told", f"told the {part}: {words}", game=game.pk, part=part, number=0)
    assert read_by_a_player() == {"Open1", "Open2"}
