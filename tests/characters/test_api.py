import pytest

from tests.checks import queries_in
from tests.clients import Api
from tests.factories import AWKWARD_NAMES, PARTY_TEXT, STORMAN_TEXT, YSOLDE, CharacterFactory


def named(character, name):
    return next(trait for trait in character["traits"] if trait["name"] == name)


def figures(story):
    return len(story["encounters"]), story["pool"]["total"]


def test_a_story_from_the_sheet_to_its_rewards(gm, owner):
    keeper, player = Api(gm.user), Api(owner.user)
    campaign = keeper.post("campaigns/", name="Storisvil")
    player.post(f"invites/{campaign['invite_code']}/accept/")
    home = f"campaigns/{campaign['id']}"
    storman = player.post(f"{home}/characters/", sheet=STORMAN_TEXT)
    sheet, intimidate = f"characters/{storman['id']}", named(storman, "Intimidate")["id"]
    frame = {"title": "One", "setting": "", "premise": "", "characters": [storman["id"]]}
    story = player.post(f"{home}/stories/", **frame)
    assert (figures(story), storman["cap"], len(storman["warnings"])) == ((6, 15), 4, 3)

    keeper.post(f"stories/{story['id']}/start/")
    assert named(player.post(f"{sheet}/check/", trait=intimidate), "Intimidate")["checked"] == 1
    keeper.post(f"stories/{story['id']}/end/", confirm_unplayed=True)
    storman = player.get(f"{sheet}/")
    assert (named(storman, "Intimidate")["checked"], storman["rewards"]) == (0, 4)

    boxes = player.get(f"{sheet}/offers/")["results"][0]["traits"]
    effect = next(box["effect"] for box in boxes if box["trait"] == intimidate)
    assert effect == "Intimidate becomes an encounter: +2 stones for the GM."
    player.post(f"{sheet}/spend/", kind="add_box", trait=intimidate)
    shares = [{"name": "Whispers", "boxes": 3}]
    storman = player.post(f"{sheet}/spend/", kind="new_item", name="Skull", traits=shares)
    assert (storman["rewards"], storman["items"][0]["traits"][0]["boxes"]) == (2, 3)
    assert [line["points"] for line in player.get(f"{sheet}/ledger/")["results"]] == [-1, -1, 4]
    assert figures(keeper.post(f"{home}/stories/", **frame)) == (7, 17)


def test_a_bad_sheet_names_its_field_and_line(owner, campaign):
    sheet = "Ann\nSpells: Fire [ ]"
    reply = Api(owner).send("POST", f"campaigns/{campaign.pk}/characters/", {"sheet": sheet})
    assert reply.status_code == 400
    assert reply.json()["fields"]["sheet"][0].startswith("Line 2: “Spells” is not a category.")


def test_several_characters_are_previewed_and_sent_as_a_batch(owner, campaign):
    api, path = Api(owner), f"campaigns/{campaign.pk}/characters/"
    assert api.refusal(path, sheet=PARTY_TEXT) == (400, "several_characters")
    previews = api.post(f"{path}preview/", sheet=PARTY_TEXT)["results"]
    assert [each["demand"]["stones"] for each in previews] == [22, 15]
    assert api.get(path)["results"] == []
    api.post(f"{path}batch/", sheet=PARTY_TEXT)
    assert [each["name"] for each in api.get(path)["results"]] == ["Ysolde Marrow", "Bjørn Ó Néill"]


def test_a_ready_made_sheet_can_be_sent_straight_back(owner, campaign):
    api, path = Api(owner), f"campaigns/{campaign.pk}/characters/"
    offered = api.get(f"{path}ready-made/")["results"][0]
    assert api.post(path, sheet=offered["sheet"])["name"] == offered["name"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names_survive_an_edit_and_the_notation(other, ysolde, campaign, name):
    api, path = Api(other), f"characters/{ysolde.pk}/"
    read = api.get(path)
    read["name"] = read["traits"][0]["name"] = read["items"][0]["name"] = name
    assert api.patch(path, **read) == read
    copy = api.post(f"campaigns/{campaign.pk}/characters/", **api.get(f"{path}notation/"))
    assert {copy["name"], copy["traits"][0]["name"], copy["items"][0]["name"]} == {name}


def test_an_edit_with_its_base_is_merged_or_clashes(gm, owner, storman):
    api, path = Api(owner), f"characters/{storman.pk}/"
    base = api.get(path)
    Api(gm).post(f"{path}correct/", name="Theirs", burden=2, reason="Forgot the reckoning")
    merged = api.patch(path, **base | {"notes": "Tall.", "base": base})
    assert (merged["name"], merged["notes"], merged["burden"]) == ("Theirs", "Tall.", 2)
    clash = api.send("PATCH", path, {"name": "Mine", "base": base})
    assert (clash.status_code, clash.json()["code"]) == (409, "clash")


def test_an_edit_cannot_reach_another_characters_trait(owner, storman, ysolde):
    api, path = Api(owner), f"characters/{storman.pk}/"
    wry = ysolde.traits.get(name="Wry")
    taken = {"id": wry.pk, "category": "knowledge", "name": "Taken", "boxes": 1}
    edited = api.patch(path, traits=[*api.get(path)["traits"], taken])
    assert named(edited, "Taken")["id"] != wry.pk
    assert ysolde.traits.filter(name="Wry").exists()


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"kind": "wish"}, (400, "malformed")),
        ({"kind": "add_box"}, (400, "unknown_trait")),
        ({"kind": "new_trait", "category": "life", "name": "More"}, (409, "one_life")),
        ({"kind": "new_item", "name": "Axe", "traits": []}, (409, "wrong_boxes")),
    ],
)
def test_a_purchase_that_cannot_be_made(other, ysolde, body, refusal):
    assert Api(other).refusal(f"characters/{ysolde.pk}/spend/", **body) == refusal


def test_a_character_is_handed_over_retired_deleted_and_restored(gm, other, storman, campaign):
    api, path = Api(other), f"characters/{storman.pk}/"
    assert Api(gm).post(f"{path}hand-over/", member=other.pk)["owner"] == other.pk
    assert api.post(f"{path}retire/")["status"] == "retired"
    assert api.post(f"{path}epitaph/", epitaph="Gone fishing.")["epitaph"] == "Gone fishing."
    assert api.delete(path)["deleted_at"]
    assert len(api.get(f"campaigns/{campaign.pk}/characters/deleted/")["results"]) == 1
    assert api.post(f"{path}restore/")["deleted_at"] is None


def test_the_list_takes_no_more_queries_for_more_characters(owner, ysolde, campaign):
    api, path = Api(owner), f"campaigns/{campaign.pk}/characters/"
    api.get(path)
    few = queries_in(lambda: api.get(path))
    CharacterFactory.create_batch(3, owner=owner, sheet=YSOLDE)
    assert queries_in(lambda: api.get(path)) == few


def test_ratings_that_are_left_out_stay_as_they_were(other, ysolde):
    edited = Api(other).patch(f"characters/{ysolde.pk}/", ratings={"law": 0})
    assert edited["ratings"] == {"good": 2, "evil": 0, "law": 0, "chaos": 1}


def test_a_correction_of_a_count_stands_beside_what_play_did_to_it(gm, owner, storman):
    api, path = Api(gm), f"characters/{storman.pk}/"
    base = api.post(f"{path}correct/", rewards=4)
    Api(owner).patch(path, rewards=3)
    assert api.post(f"{path}correct/", rewards=3, base=base)["rewards"] == 2
    clash = api.send("POST", f"{path}correct/", {"rewards": 0, "base": base}).json()
    assert clash["clashes"] == ["Rewards: you changed 4 to 0, but it has since gone to 2."]
    settled = api.post(f"{path}correct/", rewards=0, base=base, settle=clash["choices"]["mine"])
    assert settled["rewards"] == 0


@pytest.mark.parametrize("route", ["", "batch/", "preview/"])
def test_every_remark_on_the_text_reaches_the_reply(owner, campaign, route):
    text = "Hi all,\nAnn\nKnowledge: Ores [ ] x3\nLife [ ]\nNotes: tall"
    reply = Api(owner).post(f"campaigns/{campaign.pk}/characters/{route}", sheet=text)
    found = reply["results"][0] if route else reply
    assert sorted(each[:6] for each in found["warnings"][:3]) == ["Line 1", "Line 3", "Line 5"]
