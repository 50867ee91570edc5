import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from icalendar import Calendar

from campaigns.core.commands.members import remove_member
from campaigns.core.regions import Screen, Update
from campaigns.heel.commands import play as heel
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.models.campaign import Campaign
from campaigns.table.commands.pausing import pause
from campaigns.waiting import regions
from characters.models import Character
from tests.checks import queries_in
from tests.clients import Api, Pages


def waits(member):
    return [each["text"] for each in Api(member).get("waiting/")["results"]]


def title(member, route, *args):
    return re.search(r"<title>(.*)</title>", Pages(member).read(route, *args), re.S)[1].strip()


def test_a_conflict_waits_on_each_in_turn(gm, owner, other, spectator, storman, play):
    play.open({storman: [6] * 4}, foe="the pikemen")
    assert Api(owner).get("waiting/")["results"] == [
        {
            "campaign": gm.campaign_id,
            "kind": "roll",
            "text": f"Roll for {storman.name} against the pikemen.",
            "url": reverse("table", args=[gm.campaign_id]),
        }
    ]
    assert waits(gm) == waits(other) == waits(spectator) == []
    play.stand(storman)
    assert (waits(owner), waits(gm)) == ([], [f"Resolve the conflict for {storman.name}."])
    play.resolve()
    assert (waits(owner), waits(gm)) == ([f"{storman.name} is at death’s door."], [])


def test_the_gm_is_waited_on_for_stones_and_for_a_player_who_has_left(gm, owner, storman, play):
    play.open({storman: []})
    assert (waits(owner), waits(gm)) == ([], [f"Spend stones against {storman.name}."])
    play.spend(storman, 4)
    remove_member(actor=gm, member=owner)
    assert (waits(owner), waits(gm)) == ([], [f"Roll for {storman.name}."])


def test_a_paused_table_hurries_nobody(owner, conflict):
    pause(actor=owner)
    assert waits(owner) == []


def test_rewards_wait_only_between_stories(owner, other, bjorn, story):
    Character.objects.update(rewards=2)
    assert (waits(owner), waits(other)) == ([], [f"{bjorn.name} has 2 Rewards to spend."])


def test_a_move_in_achilles_heel(owner):
    new = NewHeel(
        "hero", "Captain Weir", slips=[f"Thing {n}" for n in range(10)], mode="one_device"
    )
    game = start_game(actor=owner, new=new)
    assert waits(owner) == []
    heel.deal(actor=owner, game=game)
    (turn,) = Api(owner).get("waiting/")["results"]
    assert (turn["kind"], turn["url"]) == ("move", reverse("heel_game", args=[game.pk]))


def test_the_home_page_and_every_title_say_so(gm, owner, storman, conflict):
    assert f"Roll for {storman.name}." in Pages(owner).read("home")
    for route in [("home",), ("table", gm.campaign_id), ("journal", gm.campaign_id)]:
        assert title(owner, *route).startswith("Waiting on you · ")
        assert "Waiting" not in title(gm, *route)


def test_a_draw_costs_the_title_nothing_unless_its_player_had_stopped(
    owner, storman, play, conflict
):
    def pushed():
        events = [owner.campaign.events.latest("seq")]
        return [
            "data-waiting" in html for html in regions.turn(Update(owner, Screen.OTHER, events, {}))
        ]

    play.draw(storman, "Dark Lore", 5)
    assert (pushed(), queries_in(pushed)) == ([], 1)
    play.stand(storman)
    assert pushed() == [False]
    play.draw(storman, "Intimidate", 5)
    assert pushed() == [True]


@pytest.fixture
def day():
    return datetime.now(UTC).date() + timedelta(days=7)


def test_the_evening_is_typed_by_the_gms_clock_and_downloads_as_an_event(gm, owner, day):
    name = "Salt, sea; and 龍 " * 8 + "END:VEVENT"
    Campaign.objects.update(name=name)
    assert (
        Pages(gm).act("set_next_evening", gm.campaign_id, at=f"{day}T19:30", offset=330).status_code
        == 204
    )
    stamp = f"{day}T14:00:00+00:00"
    assert Api(owner).get(f"campaigns/{gm.campaign_id}/next-evening/") == {"at": stamp}
    for route in [("home",), ("campaign", gm.campaign_id), ("feed", gm.campaign_id)]:
        assert f'<time datetime="{stamp}"' in Pages(owner).read(*route)
    file = Pages(owner).get(reverse("download_evening", args=[gm.campaign_id]))
    (event,) = Calendar.from_ical(file.content).walk("VEVENT")
    assert (event["summary"], event["dtstart"].dt.isoformat()) == (name, stamp)
    Pages(gm).act("clear_next_evening", gm.campaign_id)
    assert (
        Api(owner).send("GET", f"campaigns/{gm.campaign_id}/next-evening/calendar/").status_code
        == 404
    )


@pytest.mark.parametrize(
    "at", ["", "soon", "2001-01-01T19:00", "0001-01-01T00:00", "9999-12-31T23:59"]
)
def test_an_evening_that_cannot_be_is_refused(gm, at):
    for offset in (-600, 600):
        assert (
            Pages(gm).act("set_next_evening", gm.campaign_id, at=at, offset=offset).status_code
            == 400
        )


def test_an_evening_that_is_over_is_not_shown(gm):
    Campaign.objects.update(next_evening=datetime.now(UTC) - timedelta(hours=5))
    assert Api(gm).get(f"campaigns/{gm.campaign_id}/next-evening/") == {"at": None}
