from django.test import Client

from campaigns.table.commands.steps import d6
from tests.clients import Api


def test_a_retried_draw_rolls_once(owner, conflict, dice, storman):
    dice.extend([6, 1])
    api, body = Api(owner), {"character": storman.pk, "trait": storman.traits.get(boxes=3).pk}
    first, again = (api.send("POST", f"conflicts/{conflict.pk}/draw/", body, "k") for _ in range(2))
    assert first.content == again.content
    assert [die["face"] for die in api.get(f"conflicts/{conflict.pk}/")["against"][0]["dice"]] == [
        6
    ]


def test_the_servers_die_has_six_faces():
    assert {d6() for _ in range(1000)} == {1, 2, 3, 4, 5, 6}


def test_a_link_to_the_tv_view_lasts_until_it_is_replaced_or_revoked(gm, owner, campaign):
    api, path = Api(gm), f"campaigns/{campaign.pk}/table-link/"
    old, new = api.post(path)["code"], api.post(path)["code"]
    assert Api(owner).send("GET", path).status_code == 403
    assert [Client().get(f"/tv/{code}/").status_code for code in (old, new)] == [404, 200]
    api.delete(path)
    assert (Client().get(f"/tv/{new}/").status_code, api.get(path)) == (404, {"code": None})


def test_a_test_of_nature_answers_with_its_dice(gm, dice, storman):
    dice.extend([6, 1])
    tested = Api(gm).post(f"characters/{storman.pk}/test-nature/", deed="selfless")
    assert (tested["attempt"], tested["against"], tested["good"]) == ([6], [1], 2)
