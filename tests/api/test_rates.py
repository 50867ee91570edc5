import pytest

from heartbreaker.accounts import rates
from tests.clients import Api, Pages


@pytest.fixture
def clock(monkeypatch, settings):
    settings.REQUESTS_PER_MINUTE = 6
    monkeypatch.setattr(rates, "BATCH", 2)
    minute = [1]
    monkeypatch.setattr(rates, "this_minute", lambda: minute[0])
    return minute


def statuses(api, member, times):
    path = f"campaigns/{member.campaign_id}/events/"
    return [api.send("GET", path).status_code for _ in range(times)]


def test_past_the_limit_only_that_account_waits_for_the_next_minute(clock, gm, owner):
    api = Api(gm)
    assert statuses(api, gm, 7) == [200] * 6 + [429]
    refusal = api.send("GET", "campaigns/1/events/")
    assert (refusal.json()["code"], refusal["Retry-After"]) == ("too_fast", "60")
    assert Pages(gm).act("undo", gm.campaign_id, event=1).status_code == 429
    assert statuses(Api(owner), owner, 1) == [200]
    clock[0] += 1
    assert statuses(api, gm, 1) == [200]


def test_workers_share_the_tally(clock, gm, monkeypatch):
    assert statuses(Api(gm), gm, 4) == [200] * 4
    monkeypatch.setattr(rates, "_minute", rates.Minute(1))  # As another worker has it.
    assert statuses(Api(gm), gm, 3) == [200, 200, 429]
