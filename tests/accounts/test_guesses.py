"""What a program that was written from the short list of routes is likely to send."""

import pytest

from tests.clients import Api


def log(api, campaign):
    return api.get(f"campaigns/{campaign.pk}/events/")["results"]


@pytest.mark.parametrize("guess", [{}, {"die": 0}, {"side": "own", "index": 0}, {"replace": 0}])
def test_a_cast_that_names_no_die_is_told_which_it_can(owner, conflict, storman, ysolde, guess):
    api, here = Api(owner), f"conflicts/{conflict.pk}/"
    (die,) = api.get(here)["against"][1]["opposition"]
    body = {"character": storman.pk, "target": ysolde.pk, "kind": "law"}
    detail = api.send("POST", f"{here}cast/", body | guess).json()["detail"]
    assert f"`replace` with the id of a plain die: {die['id']} (opposition, showing 4)." in detail
    api.post(f"{here}cast/", **body, replace=die["id"])


def test_a_misspelt_field_does_not_widen_an_act(gm, campaign, play, conflict, storman, ysolde):
    play.stand(storman)
    play.stand(ysolde)
    api = Api(gm)
    before = log(api, campaign)
    resolved = api.send("POST", f"conflicts/{conflict.pk}/resolve/", {"characters": [storman.pk]})
    assert (resolved.status_code, resolved.json()["detail"][-17:]) == (400, "spare, narration.")
    assert api.refusal(f"campaigns/{campaign.pk}/undo/", seq=1) == (400, "malformed")
    assert log(api, campaign) == before


@pytest.mark.parametrize("kind", ["session.opened", "conflict.opened", "conflict.spent"])
def test_any_line_of_an_act_names_it_for_undo(gm, campaign, story, conflict, kind):
    api, undo = Api(gm), f"campaigns/{campaign.pk}/undo/"
    seq = next(event["seq"] for event in log(api, campaign) if event["kind"] == kind)
    assert "undid this: A conflict began" in api.post(undo, event=seq)["text"]
    assert api.get(f"stories/{story.pk}/")["pool"]["spent"] == 0
    assert api.refusal(undo, event=seq) == (409, "already_undone")


def test_prep_for_a_latecomer_outlives_the_undoing_of_their_arrival(gm, campaign, story, bjorn):
    api, here = Api(gm), f"stories/{story.pk}/"
    before = api.get(here)
    late = api.post(f"{here}join/", character=bjorn.pk)["encounters"][-1]
    api.patch(f"encounters/{late['id']}/", notes="The ferry sinks.")
    api.post(f"campaigns/{campaign.pk}/undo/")
    assert api.get(here) == before
    again = api.post(f"{here}join/", character=bjorn.pk)["encounters"][-1]
    assert again == late | {"notes": "The ferry sinks."}


@pytest.mark.parametrize("mode", ["two_devices", "computer"])
def test_only_a_gm_ends_an_interlude_from_outside_it(gm, owner, other, campaign, mode):
    game = Api(owner).post(f"campaigns/{campaign.pk}/heel/", role="hero", persona="Io", mode=mode)
    abandon = f"heel/{game['id']}/abandon/"
    assert Api(other).refusal(abandon) == (403, "not_seated")
    assert Api(gm).post(abandon)["phase"] == "abandoned"
    assert log(Api(other), campaign)[-1]["actor"] == gm.pk


def test_an_optional_field_may_be_null(gm, story, storman):
    api, path = Api(gm), f"stories/{story.pk}/conflicts/"
    assert api.refusal(path, against=None) == (400, "malformed")
    against = [{"character": storman.pk, "stones": 1, "dice": None}]
    assert api.post(path, against=against, encounters=None, title=None)["status"] == "open"


def test_a_wrong_choice_is_told_the_right_ones(owner, conflict, storman):
    api, body = Api(owner), {"character": storman.pk, "target": storman.pk, "kind": "good"}
    cast = api.send("POST", f"conflicts/{conflict.pk}/cast/", body).json()
    spend = api.send("POST", f"characters/{storman.pk}/spend/", body).json()
    assert cast["detail"] == "kind: Choose one of: white, black, law, chaos."
    assert spend["detail"].endswith("add_box, new_trait, new_item, improve_item, heal.")
