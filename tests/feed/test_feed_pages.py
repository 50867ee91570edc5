import re

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone

from campaigns.core.commands.undo import undo
from campaigns.core.regions import Screen, Update
from campaigns.feed import commands as feed
from campaigns.feed import regions
from campaigns.feed.queries import lines
from campaigns.live import presence
from campaigns.models.message import Message
from campaigns.models.presence import Presence
from campaigns.table.commands.pausing import lift_pause, pause
from tests.checks import queries_in
from tests.clients import Api, Pages


def told(viewer):
    return [(line.message or line.event).text for line in lines.latest_lines(viewer)]


def test_each_voice_of_the_composer_says_its_kind_of_line(gm, owner, storman):
    for who, voice, expected in [
        (owner, storman.pk, ("speech", storman.name)),
        (owner, "talk", ("talk", owner.name)),
        (gm, "narration", ("narration", gm.name)),
        (gm, "someone", ("speech", "The ferryman")),
    ]:
        reply = Pages(who).act(
            "post_message", gm.campaign_id, text="Hm.", voice=voice, speaker="The ferryman"
        )
        said = Message.objects.latest("seq")
        assert (reply.status_code, (said.kind, said.speaker)) == (204, expected)
    for voice in ("someone", "shouting"):
        assert (
            Pages(gm).act("post_message", gm.campaign_id, text="Hm.", voice=voice).status_code
            == 400
        )


def test_without_scripts_the_voice_and_the_hearers_stay_as_they_were_chosen(gm, owner, other):
    pages, address = Pages(gm), reverse("post_message", args=[gm.campaign_id])
    sent = {"text": "Psst.", "voice": "someone", "to": owner.pk}
    sent["back"] = f"{reverse('feed', args=[gm.campaign_id])}?to={other.pk}"
    refused = pages.post(address, sent).text
    page = pages.post(address, sent | {"speaker": "The ferryman"}, follow=True).text
    assert ['value="someone" selected' in each for each in (refused, page)] == [True, True]
    assert re.findall(r'name="to"\s+value="(\d+)"\s+checked', page) == [str(owner.pk)]
    assert f"Whisper to {owner.name}<" in page
    assert 'value="The ferryman"' in page


def test_talk_dice_and_what_came_of_it_are_in_order_without_what_was_undone(
    gm, owner, storman, play
):
    play.open({storman: [1]})
    feed.post_message(actor=owner, text="Stand back.")
    play.draw(storman, "Dark Lore", 2)
    undo(actor=gm)
    play.stand(storman)
    play.resolve(narration="The door *gives*.")
    shown = lines.latest_lines(owner)
    kinds = ["conflict.spent", "message.talk", "conflict.stood", "conflict.resolved"]
    assert [line.event.kind for line in shown[-4:]] == kinds
    assert "The door <em>gives</em>." in Pages(owner).read("feed", gm.campaign_id)


def test_dice_push_no_talk_off_the_table(owner, storman, play, monkeypatch):
    monkeypatch.setattr(lines, "AT_THE_TABLE", 2)
    feed.post_message(actor=owner, text="Stand back.")
    play.open({storman: [1]})
    for trait in ("Dark Lore", "Intimidate", "Talkative"):
        play.draw(storman, trait, 2)
    assert (told(owner)[0], len(told(owner))) == ("Stand back.", 4)


def test_it_pages_back_to_the_first_line(owner, monkeypatch):
    monkeypatch.setattr(lines, "PAGE", 2)
    for word in ("first", "second", "third"):
        feed.post_message(actor=owner, text=f"Word {word}")
    page = Pages(owner).read("feed", owner.campaign_id)
    earlier = Pages(owner).read(
        "feed", owner.campaign_id, before=re.search(r"before=(\d+)", page)[1]
    )
    assert re.findall(r"Word (\w+)", earlier + page) == ["first", "second", "third"]
    assert "before=" not in earlier.partition('id="whole-feed"')[2]


def test_search_finds_what_was_said_and_a_whisper_only_for_its_parties(gm, owner, other):
    feed.post_message(actor=owner, text="The ferry is late.")
    whisper = feed.post_message(actor=owner, text="The ferry is a trap.", to=[other.pk])

    def found(member):
        return Api(member).get(f"campaigns/{gm.campaign_id}/search/?q=ferry")["results"]

    assert [hit["kind"] for hit in found(gm)] == ["event"]
    assert [hit["kind"] for hit in found(other)] == ["whisper", "event"]
    assert f'id="said-{whisper.pk}"' in Pages(other).get(found(other)[0]["url"].split("#")[0]).text


def test_markup_stays_text(gm):
    feed.post_message(actor=gm, text="<script>x</script>", speaker="<u>Eve")
    page = Pages(gm).read("feed", gm.campaign_id)
    page += Template("{% load feed %}{% feed_latest gm %}").render(Context({"gm": gm}))
    assert not re.search("<script>x|<u>", page)


def test_two_who_mend_one_line_lose_nothing(gm, owner):
    line = feed.post_message(actor=owner, text="One. Two.")
    Pages(gm).act("edit_message", line.pk, was_text="One. Two.", text="Uno. Two.")
    Pages(owner).act("edit_message", line.pk, was_text="One. Two.", text="One. Dos.")
    assert told(owner) == ["Uno. Dos."]
    clash = Pages(gm).act("edit_message", line.pk, was_text="Uno. Two.", text="Uno. Zwei.")
    assert (clash.status_code, told(owner)) == (409, ["Uno. Dos."])


def test_a_draw_is_one_short_line_for_everyone_and_no_query(gm, owner, storman, conflict, play):
    play.draw(storman, "Dark Lore", 5)
    events, shared, drawn = [gm.campaign.events.latest("seq")], {}, []

    def push():
        for viewer in (gm, owner):
            drawn.extend(regions.lines(Update(viewer, Screen.TABLE, events, shared)))

    assert queries_in(push) == 0
    assert drawn[0] is drawn[1]
    assert len(drawn[0].encode()) < 300


@pytest.fixture
def connected(gm):
    def read():
        rows = Api(gm).get(f"campaigns/{gm.campaign_id}/presence/")["results"]
        return {row["member"]: row["connected"] for row in rows}

    return read


def test_presence_follows_the_roll_call_and_no_act(connected, owner, other):
    presence.note({owner.pk, 0})
    Pages(other).act("post_message", other.campaign_id, text="Here.")
    assert connected() == {owner.pk: True, other.pk: False}
    Presence.objects.update(until=timezone.now())
    assert connected() == {owner.pk: False, other.pk: False}


def test_presence_cannot_tell_who_came_and_paused(connected, gm, owner, other):
    presence.note({owner.pk})
    before = connected()
    pause(actor=other)
    presence.note({owner.pk, other.pk})
    assert connected() == {owner.pk: None, other.pk: None}
    assert other.name not in Pages(gm).read("presence", gm.campaign_id)
    lift_pause(actor=gm)
    assert connected() == before


def test_a_line_drawn_before_follows_its_words_its_people_and_its_reader(gm, owner, other, storman):
    def read(member):
        return Pages(member).read("feed", gm.campaign_id)

    line = feed.post_message(actor=gm, text="Halt.", character=storman.pk)
    assert 'class="mend"' in read(gm)
    assert 'class="mend"' not in read(other)
    assert "voiced by Gwen" in read(other)
    gm.name = "Gwendolyn"
    gm.save()
    assert "voiced by Gwendolyn" in read(other)
    Pages(gm).act("edit_message", line.pk, was_text="Halt.", text="Pass.")
    assert "<p>Pass.</p>" in read(other)
