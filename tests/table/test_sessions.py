import pytest

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.models.session import Game, Session
from campaigns.stories.commands.endings import end_story
from campaigns.table.commands.sessions import end_session, open_session, take_seat
from campaigns.table.queries.overview import table
from campaigns.table.queries.reckoning import reckoning
from campaigns.table.queries.sessions import ShownHand
from characters.models import Character
from characters.queries.values import sheet_of
from tests.checks import refused, state_of_play
from tests.table.play import with_options


def due(gm, session):
    return [line.due for line in reckoning(gm, session)]


def test_sessions_are_numbered_apart_from_games_of_heel(gm, campaign):
    heel = Session.objects.create(campaign=campaign, game=Game.HEEL, number=7)
    first = open_session(actor=gm)
    with refused("session_open"):
        open_session(actor=gm)
    with refused("not_found"):
        end_session(actor=gm, session=heel)
    end_session(actor=gm, session=first)
    with refused("session_ended"):
        end_session(actor=gm, session=first)
    assert (first.number, open_session(actor=gm).number) == (1, 2)


@pytest.mark.parametrize(
    ("ratings", "hands"),
    [
        ("all", [(1, 1, 1, 1), (2, 0, 1, 1)]),
        ("good_evil", [(2, 2, 0, 0), (2, 0, 0, 0)]),
        ("none", [(0, 0, 0, 0), (0, 0, 0, 0)]),
    ],
)
def test_a_seat_fills_the_hand(gm, campaign, storman, ysolde, ratings, hands):
    with_options(campaign, ratings=ratings)
    open_session(actor=gm, characters=[storman.pk, ysolde.pk])
    assert [each.hand for each in table(gm).characters] == [ShownHand(*hand) for hand in hands]


def test_a_player_seats_their_own_character_once(gm, owner, other, storman):
    with refused("gm_only"):
        open_session(actor=owner)
    session = open_session(actor=gm)
    with refused("not_yours"):
        take_seat(actor=other, session=session, character=storman.pk)
    take_seat(actor=owner, session=session, character=storman.pk)
    with refused("already_seated"):
        take_seat(actor=owner, session=session, character=storman.pk)


def test_burden_is_what_was_not_cast_on_others(gm, conflict, play, storman, ysolde):
    play.cast(storman, "white", ysolde)
    play.cast(storman, "black", ysolde)
    play.cast(ysolde, "white", ysolde)
    play.cast(ysolde, "law", ysolde, replace=play.side(ysolde).opposition[0].id)
    with refused("conflict_open"):
        end_session(actor=gm, session=conflict.session)
    play.void()
    assert due(gm, conflict.session) == [2, 4]
    before = state_of_play()
    end_session(actor=gm, session=conflict.session, waive={ysolde.pk: 1})
    assert [character.burden for character in Character.objects.all()] == [2, 3]
    last = events(gm).last()
    assert (
        last.text
        == "Ysolde Marrow took 3 Burden (2 left in hand, 2 cast on their own roll, 1 waived)."
    )
    assert last.session == conflict.session
    undo(actor=gm)
    assert state_of_play() == before


def test_no_burden_without_a_story_or_another_to_help(gm, play, storman, ysolde, bjorn):
    session = open_session(actor=gm, characters=[storman.pk, ysolde.pk, bjorn.pk])
    play.face(ysolde)
    assert due(gm, session) == [0, 0, 0]
    play.face(storman, 1)
    assert due(gm, session) == [0, 4, 0]
    end_story(actor=gm, story=play.story, confirm_unplayed=True)
    assert due(gm, session) == [0, 4, 0]


def test_the_reckoning_is_the_gms_to_see_and_to_waive(gm, owner, conflict, play, storman, bjorn):
    play.void()
    with refused("gm_only"):
        reckoning(owner, conflict.session)
    with refused("gm_only"):
        end_session(actor=owner, session=conflict.session)
    for waive in ({storman.pk: 5}, {storman.pk: -1}, {bjorn.pk: 1}):
        with refused("bad_waiver"):
            end_session(actor=gm, session=conflict.session, waive=waive)


@pytest.mark.parametrize(("refresh", "checked"), [("story", 3), ("session", 0)])
def test_a_session_can_refresh_the_seated_but_never_life(
    gm, campaign, ysolde, bjorn, refresh, checked
):
    with_options(campaign, refresh=refresh)
    end_session(actor=gm, session=open_session(actor=gm, characters=[ysolde.pk]))
    assert sum(trait.checked for trait in sheet_of(ysolde).all_traits) == checked + 1
    assert bjorn.traits.filter(checked=1).exists()
