import pytest

from tests.clients import Api


@pytest.mark.parametrize(("share", "odds"), [("1", (0.0298, 0.0022)), ("0.66", (0.2983, 0.0551))])
def test_the_forecast_reproduces_the_table(share, odds, gm, draft, storman):
    found = Api(gm).get(f"stories/{draft.pk}/forecast/?share={share}")["characters"][0]
    assert (found["character"], round(found["hurt"], 4), round(found["death"], 4)) == (
        storman.pk,
        *odds,
    )


@pytest.mark.parametrize("share", ["1.5", "-1", "nan", "half"])
def test_a_bad_share_is_refused(share, gm, draft):
    assert Api(gm).send("GET", f"stories/{draft.pk}/forecast/?share={share}").status_code == 400


def test_drafting_and_scenes(gm, owner, draft, storman):
    api, player, here = Api(gm), Api(owner), f"stories/{draft.pk}"
    assert len(api.post(f"{here}/draft/", scenes=4)["scenes"]) == 4
    assert api.post(f"{here}/draft/undo/")["scenes"] == []
    first, second = (each["id"] for each in api.get(f"{here}/")["encounters"][:2])
    api.post(f"{here}/scenes/", title="Prologue")
    scene = f"scenes/{api.post(f'{here}/scenes/', encounters=[first])['id']}"
    assert len(api.post(f"{scene}/weave/", encounters=[second])["encounters"]) == 2
    assert api.post(f"encounters/{first}/unweave/")["scene"] is None
    assert api.patch(f"{scene}/", title="龍")["title"] == "龍"
    assert api.post(f"{scene}/move/", number=1)["number"] == 1
    api.post(f"{scene}/stones/", character=storman.pk, stones=3)
    assert api.get(f"{here}/budget/")["planned"] == 3
    refusals = [
        player.send("GET", f"{path}/") for path in (scene, f"{here}/budget", f"{here}/forecast")
    ]
    assert [response.status_code for response in refusals] == [404, 403, 403]
    api.post(f"{scene}/reveal/")
    assert [each["title"] for each in player.get(f"{here}/scenes/")["results"]] == ["龍"]
    api.delete(f"{scene}/")
    assert player.get(f"{here}/scenes/")["results"] == []


def test_ideas_and_a_campaigns_prompts(campaign, gm, owner, draft, storman):
    api, listing = Api(gm), f"campaigns/{campaign.pk}/prompts/"
    prompt = f"prompts/{api.post(listing, category='life', title='Ours', text='x')['id']}/"
    assert api.patch(prompt, text="{who} sinks.") == api.get(listing)["results"][0]
    assert Api(owner).send("GET", prompt).status_code == 404
    here = f"encounters/{draft.encounters.get(character=storman, name='Life').pk}/idea/"
    idea = api.get(here)
    assert api.post(f"{here}another/") != idea
    assert api.post(f"{here}take/", key=idea["key"])["notes"] == "Storman the Bold sinks."
    api.delete(prompt)
    assert api.get(listing)["results"] == []
