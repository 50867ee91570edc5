"""The cast that every test shares: one campaign, and one person in each role."""

import gc
import socket
from copy import deepcopy
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from campaigns.stories.commands.stories import start_story
from campaigns.table.commands import steps
from heartbreaker.accounts import rates
from tests.chance import seeded
from tests.checks import then_undone
from tests.factories import (
    BJORN,
    YSOLDE,
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    StoryFactory,
)
from tests.table.play import Play
from tests.world import build_world

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector would otherwise take a tenth of the run, looking over what never goes."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _seeded():
    with seeded():
        yield


@pytest.fixture(autouse=True)
def _no_name_is_looked_up(monkeypatch):
    """The world's webhook names a host, and any test may send to it."""
    resolve = socket.getaddrinfo

    def by_number(host, port, family=0, type=0, proto=0, flags=0):
        flags |= 0 if host == "localhost" else socket.AI_NUMERICHOST
        return resolve(host, port, family, type, proto, flags)

    monkeypatch.setattr(socket, "getaddrinfo", by_number)


@pytest.fixture(autouse=True)
def fresh_minute(monkeypatch):
    """No test inherits another's count of requests."""
    monkeypatch.setattr(rates, "_minute", rates.Minute(0))


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def gm(campaign):
    return MemberFactory(campaign=campaign, name="Gwen", role="gm")


@pytest.fixture
def owner(campaign):
    """Storman's player."""
    return MemberFactory(campaign=campaign, name="Olive")


@pytest.fixture
def other(campaign):
    """Ysolde's and Bjørn's player."""
    return MemberFactory(campaign=campaign, name="Piet")


@pytest.fixture
def spectator(campaign):
    return MemberFactory(campaign=campaign, name="Sam", role="spectator")


@pytest.fixture
def outsider(db):
    """The GM of another campaign."""
    return MemberFactory(name="Xan", role="gm")


@pytest.fixture
def storman(owner):
    return CharacterFactory(owner=owner)


@pytest.fixture
def ysolde(other):
    return CharacterFactory(owner=other, sheet=YSOLDE)


@pytest.fixture
def bjorn(other):
    return CharacterFactory(owner=other, sheet=BJORN)


@pytest.fixture
def draft(campaign, storman, ysolde):
    return StoryFactory(campaign=campaign, characters=[storman, ysolde])


@pytest.fixture
def story(gm, draft):
    """Storman and Ysolde's, running: 14 encounters and 37 stones."""
    start_story(actor=gm, story=draft)
    return draft


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll next. Add to it; once it is empty, they are seeded."""
    faces, chance = [], Random(1)
    monkeypatch.setattr(steps, "d6", lambda: faces.pop(0) if faces else chance.randint(1, 6))
    return faces


@pytest.fixture
def play(gm, story, dice):
    return Play(gm, story, dice)


@pytest.fixture
def conflict(play, storman, ysolde):
    """Open: Storman faces 5, 2 and 6, and Ysolde faces a 4."""
    return play.open({storman: [5, 2, 6], ysolde: [4]}, title="The bell tower")


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), then_undone():
        yield build_world()


@pytest.fixture
def world(_world, db):
    """Built once for a module, whose tests must then all be able to roll back."""
    return deepcopy(_world)
