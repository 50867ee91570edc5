"""32 clients want the last of something. One gets it, and the rest are refused."""

from collections import Counter

import pytest

from tests.checks import race
from tests.ops.conftest import CLIENTS
from tests.ops.faults.conftest import IN_FULL
from tests.ops.table import Table, sheet
from tests.servers import Api


@pytest.fixture(scope="module")
def server(new_site, database):
    with new_site(database).serve("--workers", 2 if database == "postgres" else 1) as running:
        yield running


@pytest.fixture(params=range(10 if IN_FULL else 1))
def table(server):
    return Table(server)


def statuses(attempt):
    return Counter(reply.status for reply in race(CLIENTS, attempt))


def test_the_last_box(table):
    ada = table.add(sheet("Ada", boxes=1))
    assert statuses(lambda _: table.check(ada)) == {200: 1, 409: CLIENTS - 1}
    assert (table.checked(ada), len(table.events("box.checked"))) == (1, 1)


def test_the_last_reward_point(table):
    path = f"characters/{table.add(sheet('Ada') + 'Rewards: 1')['id']}/"
    buy = {"kind": "new_trait", "category": "knowledge"}
    replies = statuses(lambda n: table.gm.send("POST", f"{path}spend/", {**buy, "name": f"{n}"}))
    assert replies == {200: 1, 409: CLIENTS - 1}
    ada = table.gm.get(path)
    assert (ada["rewards"], len(ada["traits"])) == (0, 3)


def test_the_last_stone(table):
    ada = table.add(sheet("Ada", boxes=1))
    story = f"stories/{table.start_story(ada)['id']}/"
    against = [{"character": ada["id"], "stones": 3}]
    conflict = table.gm.post(f"{story}conflicts/", encounters=[], against=against)
    path, body = f"conflicts/{conflict['id']}/spend/", {"character": ada["id"], "stones": 1}
    assert statuses(lambda _: table.gm.send("POST", path, body)) == {200: 1, 409: CLIENTS - 1}
    assert table.gm.get(story)["pool"]["left"] == 0


def test_the_last_seat_at_achilles_heel(server, table):
    rivals = [Api(server, token) for token in server.site.tokens[1:]]
    slips = [f"Thing {number}" for number in range(10)]
    game = table.gm.post("heel/", role="hero", persona="Comet", slips=slips)
    path = f"invites/{game['invite_code']}/accept/"
    replies = statuses(lambda n: rivals[n].send("POST", path, {"persona": f"Villain {n}"}))
    assert replies[200] == 1
    assert set(replies) <= {200, 404, 409}
    assert sum(rival.send("GET", f"heel/{game['id']}/").status == 200 for rival in rivals) == 1
