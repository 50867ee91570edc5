"""“What happened?”: asked at four moments, never required, and never taken away by an undo."""

from campaigns.core.commands.undo import undo
from campaigns.models.chronicle import Recollection
from tests.checks import refused
from tests.clients import Api, Pages


def kept():
    return list(Recollection.objects.values_list("occasion", "author__name", "text"))


def test_each_of_four_moments_takes_narration(play, storman, gm, owner, spectator):
    conflict = play.open({storman: [4, 4, 4, 4]})
    play.stand(storman)
    Api(gm).post(f"conflicts/{conflict.pk}/resolve/", narration="The rope parts.")
    Api(owner).post(f"characters/{storman.pk}/die/", confirm=True, narration="He lets go.")
    Api(gm).post(f"stories/{play.story.pk}/end/", confirm_unplayed=True, narration="It is quiet.")
    Pages(gm).act("end_session", conflict.session_id, narration="We ate late.")
    assert kept() == [
        ("conflict", "Gwen", "The rope parts."),
        ("death", "Olive", "He lets go."),
        ("story", "Gwen", "It is quiet."),
        ("session", "Gwen", "We ate late."),
    ]
    assert {row.session_id for row in Recollection.objects.all()} == {conflict.session_id}
    lines = Api(spectator).get(f"campaigns/{gm.campaign_id}/chronicle/")["results"]
    assert [line["text"] for line in lines if line["recollection"]] == [row[2] for row in kept()]


def test_words_outlive_an_undo_and_are_kept_once(play, storman, gm):
    play.open({storman: [4]})
    play.stand(storman)
    play.resolve(narration="The rope parts.")
    undo(actor=gm)
    assert kept() == [("conflict", "Gwen", "The rope parts.")]
    play.resolve(narration="The rope parts.")
    assert len(kept()) == 1


def test_bad_narration_resolves_nothing(play, storman):
    play.open({storman: [4]})
    play.stand(storman)
    with refused("too_long"):
        play.resolve(narration="a" * 20_001)
    play.resolve(narration=" \n")
    assert kept() == []


def test_a_player_adds_theirs_later(play, storman, owner, outsider):
    play.face(storman, 4)
    body = {"text": "I meant to fall.", "conflict": play.conflict.pk}
    Api(owner).post(f"campaigns/{owner.campaign_id}/chronicle/", **body)
    assert [row.text for row in play.conflict.narrations.all()] == ["I meant to fall."]
    elsewhere = f"campaigns/{outsider.campaign_id}/chronicle/"
    assert Api(outsider).refusal(elsewhere, **body) == (404, "not_found")
