"""`Idempotency-Key` where the act is slow, handles a secret, or removes its own row."""

from random import Random

import pytest
from axes.models import AccessAttempt

from api.routing.endpoint import ENDPOINTS
from campaigns.models.webhook import Delivery
from campaigns.webhooks import address, transport
from heartbreaker.accounts import idempotency
from heartbreaker.accounts.models import Receipt
from tests.clients import Api
from tests.pictures import picture

PASSWORDS = {"password": "a long enough password", "new_password": "salt and seven bells"}


@pytest.fixture
def api(gm):
    return Api(gm)


def twice(api, method, path, body=None):
    first, again = (api.send(method, path, body, key=path) for _ in range(2))
    assert first.status_code < 300
    assert (again.status_code, again.content) == (first.status_code, first.content)
    return first


def test_only_these_posts_keep_no_receipt():
    unkept = {e.function.__name__ for e in ENDPOINTS if (e.method, e.keep) == ("post", "nothing")}
    assert unkept == {"pause_table", "delete_account", "preview_characters"}


def test_a_token_is_made_once_and_only_its_maker_can_read_the_receipt(api, gm):
    token = twice(api, "POST", "tokens/", {"name": "Bot"}).json()["token"]
    assert gm.user.tokens.filter(name="Bot").count() == 1
    assert token.encode() not in bytes(Receipt.objects.get().body)
    refusal = Api(gm).send("POST", "tokens/", {"name": "Bot"}, key="tokens/")
    assert refusal.json()["code"] == "key_reused"


def test_a_password_is_changed_once_and_a_wrong_guess_still_counts(api):
    guess = {**PASSWORDS, "password": "a guess"}
    assert api.send("POST", "account/password/", guess, key="k").status_code == 400
    assert (AccessAttempt.objects.count(), Receipt.objects.count()) == (1, 0)
    twice(api, "POST", "account/password/", PASSWORDS)


def test_a_webhook_is_tested_once_and_a_twin_meanwhile_is_told_so(api, campaign, monkeypatch):
    def receive(*message, **options):
        assert api.send("POST", path, key=path).json()["code"] == "under_way"
        return transport.Reply(200)

    monkeypatch.setattr(address, "permitted_ips", lambda *given, **options: [])
    monkeypatch.setattr(transport, "post", receive)
    hook = twice(api, "POST", f"campaigns/{campaign.pk}/webhooks/", {"url": "https://a.test/"})
    path = f"webhooks/{hook.json()['id']}/test/"
    twice(api, "POST", path)
    assert Delivery.objects.count() == 1


def test_a_removal_answers_the_same_though_its_row_is_gone(api, owner):
    twice(api, "DELETE", f"members/{owner.pk}/")


def test_large_replies_take_bounded_room_and_still_act_once(owner, storman, monkeypatch):
    monkeypatch.setattr(idempotency, "MAX_KEPT_BYTES", 30_000)
    api, path, noise = Api(owner), f"characters/{storman.pk}/", Random(1).randbytes(9000).hex()
    api.patch(path, notes=noise)

    def rename(number):
        return api.send("PATCH", path, {"name": f"Storman {number}"}, key=f"key {number}")

    replies = [rename(number) for number in range(8)]
    assert sum(len(each.body) for each in Receipt.objects.all()) < 45_000
    assert rename(6).content == replies[6].content
    assert rename(0).json()["code"] == "already_done"
    assert api.get(path)["name"] == "Storman 7"


def test_a_request_with_another_query_is_no_retry(api, campaign):
    def show(title):
        path = f"/api/v1/campaigns/{campaign.pk}/handouts/picture/?title={title}"
        return api.client.post(path, image, "image/png", headers={"Idempotency-Key": "k"}).json()

    image = picture()
    assert show("Map") == show("Map")
    assert show("Letter").get("code") == "key_reused"
