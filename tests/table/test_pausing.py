from django.apps import apps

from campaigns.core.queries.events import events
from campaigns.table.commands.pausing import lift_pause, pause
from tests.checks import refused, then_undone
from tests.clients import Api, Pages


def test_a_pause_stops_play_until_the_gm_lifts_it(gm, owner, spectator, conflict, play, storman):
    pause(actor=spectator)
    pause(actor=owner)
    with refused("paused"):
        play.stand(storman)
    with refused("gm_only"):
        lift_pause(actor=owner)
    lift_pause(actor=gm)
    play.stand(storman)
    assert events(gm).filter(kind="table.paused").count() == 1


def test_a_conflict_can_be_voided_during_a_pause(owner, conflict, play):
    pause(actor=owner)
    play.void()
    assert conflict.status == "void"


def test_the_database_is_the_same_whoever_paused(gm, owner, spectator):
    def everything_after(api):
        with then_undone():
            assert api.send("POST", f"campaigns/{gm.campaign_id}/pause/", key="k").json()["paused"]
            rows = {model: list(model._base_manager.values()) for model in apps.get_models()}
        for event in rows[apps.get_model("campaigns.Event")]:
            del event["id"], event["at"]
        return rows

    first, *others = map(everything_after, [Api(who) for who in (gm, owner, spectator)])
    assert others == [first, first]


def test_the_servers_log_does_not_say_where_a_pause_came_from(caplog, owner):
    with caplog.at_level("DEBUG", "heartbreaker.requests"):
        Api(owner).post(f"campaigns/{owner.campaign_id}/pause/")
        Pages(owner).act("pause", owner.campaign_id)
    assert [line.split()[:2] for line in caplog.messages] == [["-", "POST"]] * 2
