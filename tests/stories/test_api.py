import pytest

from tests.checks import queries_in
from tests.clients import Api
from tests.factories import AWKWARD_NAMES, CharacterFactory, StoryFactory


def test_a_story_from_its_frame_to_its_end(campaign, gm, owner, storman, ysolde):
    api, player = Api(gm), Api(owner)
    story = player.post(
        f"campaigns/{campaign.pk}/stories/", title="T", setting="S", characters=[storman.pk]
    )
    assert (story["status"], story["pool"]["total"], story["pool"]["left"]) == ("draft", 15, 15)
    assert (story["pool"]["arithmetic"], story["cast"][0]["cap"]) == ("4×2 + 3 + 4", 4)
    assert [(e["trait"], e["boxes"], e["played"]) for e in story["encounters"]][-2:] == [
        ("Control Necromantic Magic", 3, False),
        ("Life", 4, False),
    ]
    here = f"stories/{story['id']}"
    assert player.patch(f"{here}/", premise="P")["premise"] == "P"
    assert player.refusal(f"{here}/start/") == (403, "gm_only")
    assert api.post(f"{here}/start/")["status"] == "running"
    assert api.post(f"{here}/join/", character=ysolde.pk)["pool"]["total"] == 37
    assert player.post(f"{here}/sit-out/", character=storman.pk)["cast"][0]["sitting_out"]
    assert player.post(f"{here}/return/", character=storman.pk)["cast"][0]["in_play"]
    assert api.post(f"encounters/{story['encounters'][0]['id']}/mark/")["played"]
    assert len(api.get(f"{here}/end/")["unplayed"]) == 13
    assert api.refusal(f"{here}/end/") == (409, "unplayed_encounters")
    ended = api.post(f"{here}/end/", confirm_unplayed=True, leave_out=[ysolde.pk])
    assert (ended["status"], [member["award"] for member in ended["cast"]]) == ("ended", [4, 0])
    assert api.refusal(f"{here}/abandon/") == (409, "story_over")


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_prep_is_the_gms_until_revealed(name, gm, owner, draft):
    api, player = Api(gm), Api(owner)
    here = f"encounters/{draft.encounters.first().pk}"
    prep = {"title": name, "notes": "A trap", "stones": 3}
    assert api.patch(f"{here}/", **prep).items() >= prep.items()
    assert player.get(f"{here}/").items() >= dict.fromkeys(prep).items()
    assert player.send("PATCH", f"{here}/", prep).status_code == 403
    assert "A trap" not in str(player.get(f"stories/{draft.pk}/"))
    api.post(f"{here}/reveal/")
    assert player.get(f"{here}/").items() >= prep.items()
    assert api.patch(f"{here}/", stones=None).items() >= {**prep, "stones": None}.items()


def test_the_list_takes_as_many_queries_for_twice_the_stories(campaign, gm, owner, draft):
    api, path = Api(gm), f"campaigns/{campaign.pk}/stories/"
    api.get(path)
    before = queries_in(lambda: api.get(path))
    StoryFactory(campaign=campaign, characters=CharacterFactory.create_batch(2, owner=owner))
    assert queries_in(lambda: api.get(path)) == before
    assert [story["pool"]["total"] for story in api.get(path)["results"]] == [37, 30]
