import pytest

from campaigns.core.act import acting_in, record
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.feed import commands as feed
from campaigns.feed.queries.lines import lines_of
from campaigns.feed.queries.messages import fiction, messages
from campaigns.models.event import Undo
from tests.checks import refused
from tests.clients import Api
from tests.transfer.files import exported, imported


def say(member, text="Hello.", **how):
    return Api(member).post(f"campaigns/{member.campaign_id}/messages/", text=text, **how)


def heard(member):
    return [
        m["text"] for m in Api(member).get(f"campaigns/{member.campaign_id}/messages/")["results"]
    ]


def log_of(member):
    return [event.text for event in events(member)]


def test_each_voice_has_its_name_and_only_the_fiction_goes_on(gm, owner, storman, story):
    said = [
        say(owner, "Back in five."),
        say(owner, "Cut her loose!", character=storman.pk),
        say(gm, "The water rises.", kind="narration"),
        say(gm, "No.", speaker="The sergeant"),
        say(owner, "Run.", character=storman.pk, to=[gm.pk]),
    ]
    assert [(line["kind"], line["speaker"]) for line in said[:4]] == [
        ("talk", owner.name),
        ("speech", storman.name),
        ("narration", gm.name),
        ("speech", "The sergeant"),
    ]
    assert [m.text for m in fiction(gm)] == ["Cut her loose!", "The water rises.", "No."]
    line = events(gm).get(seq=said[1]["seq"])
    assert (line.text, line.story) == (f"{storman.name}: “Cut her loose!”", story)


def test_nobody_borrows_a_voice(owner, spectator, ysolde):
    with refused("not_yours"):
        feed.post_message(actor=owner, text="I yield.", character=ysolde.pk)
    with refused("gm_only"):
        feed.post_message(actor=owner, text="I yield.", speaker=ysolde.name)
    with refused("players_only"):
        feed.post_message(actor=spectator, text="It rains.", kind="narration")
    with refused("whose_voice"):
        feed.post_message(actor=owner, text="Who?", kind="speech")
    assert say(spectator)["kind"] == "talk"


def test_a_line_has_one_voice(gm, ysolde):
    with refused("whose_voice"):
        feed.post_message(actor=gm, text="I yield.", character=ysolde.pk, speaker="Old Tom")


def test_a_whisper_whose_to_is_misspelt_is_not_said_aloud(gm, owner, other):
    body = {"text": "Psst.", "whisper_to": [other.pk]}
    reply = Api(owner).send("POST", f"campaigns/{gm.campaign_id}/messages/", body)
    assert reply.status_code == 400
    assert "“whisper_to”" in reply.json()["detail"]
    assert heard(gm) == []


def test_a_whisper_is_for_its_parties_even_when_mended_or_removed(gm, owner, other, outsider):
    whisper = say(owner, "Psst.", to=[other.pk, other.pk])
    path = f"messages/{whisper['id']}/"
    assert whisper["to"] == [other.pk]
    assert (heard(owner), heard(other), heard(gm)) == (["Psst."], ["Psst."], [])
    assert [Api(gm).send(verb, path).status_code for verb in ("GET", "DELETE")] == [404, 404]
    assert Api(other).send("DELETE", path).status_code == 403
    Api(owner).patch(path, text="Hush.")
    assert heard(other) == ["Hush."]
    Api(owner).delete(path)
    assert (len(log_of(owner)), len(log_of(other)), log_of(gm)) == (3, 3, [])
    with refused("not_found"):
        feed.post_message(actor=owner, text="Psst.", to=[outsider.pk])
    with refused("no_hearer"):
        feed.post_message(actor=owner, text="Psst.", to=[owner.pk])


def test_mended_and_removed_words_leave_the_log(gm, owner, other):
    path = f"messages/{say(owner, 'Teh rude word.')['id']}/"
    assert Api(other).send("PATCH", path, {"text": "Mine."}).status_code == 403
    assert Api(gm).patch(path, text="The rude word.")["mended_by"] == gm.pk
    assert log_of(other)[0] == f"{owner.name}: The rude word."
    Api(gm).delete(path)
    assert "rude" not in " ".join(log_of(other))
    assert heard(other) == []


def test_the_computer_narrates_under_no_name_and_is_undone_with_its_act(campaign, gm, owner):
    with acting_in(campaign) as act:
        act.actor = owner
        feed.narrate(campaign, "Night falls.")
        record("test", "Something that can be undone.", undo=Undo.GM)
    assert (messages(owner).get().author, events(owner).first().actor) == (None, None)
    undo(actor=gm)
    assert not messages(owner)


def test_the_list_pages(owner):
    for word in "abc":
        say(owner, word)
    first = Api(owner).get(f"campaigns/{owner.campaign_id}/messages/?limit=2")
    rest = Api(owner).get(first["next"].partition("/api/v1/")[2])
    assert ([m["text"] for m in first["results"] + rest["results"]], rest["next"]) == (
        [*"abc"],
        None,
    )


@pytest.mark.parametrize(
    ("text", "code"),
    [(" \n", "required"), ("a" * (feed.MAX_MESSAGE + 1), "too_long"), ("\x07", "bad_text")],
    ids=["blank", "long", "control"],
)
def test_bad_text_is_refused(owner, text, code):
    with refused(code):
        feed.post_message(actor=owner, text=text)


def test_a_flood_stops_only_its_author(owner, other, monkeypatch):
    monkeypatch.setattr(feed, "MAX_A_MINUTE", 2)
    say(owner), say(owner)
    with refused("too_fast"):
        feed.post_message(actor=owner, text="And another thing.")
    assert say(other)


def test_removing_an_imported_whisper_takes_no_later_line_with_it(gm, owner, other):
    feed.post_message(actor=gm, text="Psst.", to=[owner.pk, other.pk])
    gm = imported(exported(gm))
    feed.post_message(actor=gm, text="Welcome back.")
    feed.remove_message(actor=gm, message=messages(gm).get(whispered=True))
    assert "Gwen: Welcome back." in log_of(gm)


def test_a_whisper_stays_in_each_partys_feed_after_a_move(gm, owner, other):
    for author, hearer, text in ((owner, gm, "Psst."), (gm, owner, "Yes?"), (other, owner, "Hi.")):
        feed.post_message(actor=author, text=text, to=[hearer.pk])
    moved = imported(exported(gm)).campaign

    def read_by(member):
        log = list(events(there := moved.members.get(name=member.name)))
        return [line.message.text for line in lines_of(there, log)], len(log)

    both = (["Psst.", "Yes?"], 2)
    assert [read_by(each) for each in (gm, owner, other)] == [both, both, ([], 0)]
