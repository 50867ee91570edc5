"""Seats, personas and slips, up to the deal; and the rematch."""

import pytest

from campaigns.heel.commands import play
from campaigns.heel.commands.seating import rename_persona, take_seat
from campaigns.heel.commands.slips import SlipEdit, fill_slips, write_slips
from campaigns.heel.commands.starting import NewHeel, rematch, start_alone
from campaigns.heel.queries.details import game_for
from campaigns.heel.queries.games import my_games
from campaigns.heel.queries.ideas import traits_as_villains
from campaigns.models.campaign import Campaign
from heartbreaker.seed_data import heel as stock
from tests.checks import queries_in, race, refused
from tests.factories import MemberFactory
from tests.heel.games import THINGS, seated, started


def texts(member, game):
    return [slip.text for slip in game_for(member, game).slips]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"slips": THINGS[:9]}, "ten_slips"),
        ({"slips": [*THINGS[:9], " "]}, "required"),
        ({"slips": [*THINGS[:9], "x" * 201]}, "too_long"),
        ({"persona": ""}, "required"),
        ({"persona": "a\0b"}, "bad_text"),
    ],
)
def test_a_refused_start_leaves_nothing(owner, changes, code):
    with refused(code):
        start_alone(user=owner.user, new=NewHeel(**{"role": "hero", "persona": "A", **changes}))
    assert not Campaign.objects.filter(standalone=True).exists()


def test_a_taken_seat_is_not_handed_over(owner, other, gm, spectator):
    game = started(owner)
    with refused("players_only"):
        take_seat(actor=spectator, game=game, persona="Sam")
    take_seat(actor=owner, game=game, persona="Twice")
    take_seat(actor=other, game=game, persona="The Auditor")
    with refused("seat_taken"):
        take_seat(actor=gm, game=game, persona="Usurper")
    assert game_for(gm, game).title == "Starling vs. The Auditor"


def test_of_four_who_race_for_a_seat_one_sits(transactional_db, owner):
    game, rivals = started(owner), MemberFactory.create_batch(4, campaign=owner.campaign)
    results = race(
        4, lambda n: take_seat(actor=rivals[n], game=type(game)(pk=game.pk), persona="V")
    )
    assert sorted(getattr(result, "code", "") for result in results) == ["", *["seat_taken"] * 3]


def test_a_persona_is_its_players_to_change_until_the_deal(owner, other):
    game = seated(owner, other)
    with refused("not_your_role"):
        rename_persona(actor=owner, game=game, role="villain", persona="Silly")
    rename_persona(actor=other, game=game, role="villain", persona="龍")
    play.deal(actor=other, game=game)
    with refused("already_dealt"):
        rename_persona(actor=other, game=game, role="villain", persona="Late")
    assert game_for(owner, game).villain.persona == "龍"


def test_two_who_write_different_slips_both_keep_them(owner, other):
    game = seated(owner, other, slips=None)
    write_slips(actor=owner, game=game, edits=[SlipEdit(1, "cats", ""), SlipEdit(2, "", "")])
    write_slips(actor=other, game=game, edits=[SlipEdit(1, "", ""), SlipEdit(2, "dogs", "")])
    with refused("clash"):
        write_slips(actor=other, game=game, edits=[SlipEdit(3, "a", ""), SlipEdit(1, "rats", "")])
    with refused("no_such_slip"):
        write_slips(actor=other, game=game, edits=[SlipEdit(11, "more")])
    assert texts(owner, game)[:3] == ["cats", "dogs", ""]


def test_filling_keeps_what_is_written_and_repeats_nothing(owner):
    game = started(owner, slips=None)
    write_slips(actor=owner, game=game, edits=[SlipEdit(4, "glitter")])
    fill_slips(actor=owner, game=game)
    filled = texts(owner, game)
    assert filled[3] == "glitter"
    assert len(set(filled) & set(stock.listed("things"))) == 10


def test_the_deal_needs_both_players_and_ten_slips_and_locks_them(owner, other):
    game = started(owner, slips=None)
    with refused("seat_empty"):
        play.deal(actor=owner, game=game)
    take_seat(actor=other, game=game, persona="V")
    with refused("blank_slip"):
        play.deal(actor=owner, game=game)
    fill_slips(actor=other, game=game)
    play.deal(actor=other, game=game)
    with refused("already_dealt"):
        write_slips(actor=owner, game=game, edits=[SlipEdit(1, "late")])


def test_a_character_gives_the_hero_a_name_slips_and_a_villain(owner, other, ysolde):
    with refused("not_yours"):
        started(owner, ysolde)
    game = started(other, ysolde, persona="", slips=None)
    fill_slips(actor=other, game=game, from_traits=True)
    names = list(ysolde.traits.exclude(category="life").values_list("name", flat=True))
    assert all(any(name.startswith(text) for name in names) for text in texts(other, game))
    assert game_for(other, game).hero.persona == ysolde.name
    assert traits_as_villains(ysolde.pk)[0] == "The Grey Abbot"


def test_a_rematch_swaps_the_players_and_begins_once(owner, other, storman):
    game = seated(owner, other, character=storman)
    with refused("game_not_over"):
        rematch(actor=owner, game=game)
    play.abandon(actor=owner, game=game)
    again = rematch(actor=owner, game=game)
    assert rematch(actor=other, game=game) == again
    seen = game_for(owner, again)
    assert (seen.role, seen.issue, seen.phase, seen.hero.character) == ("villain", 2, "setup", None)
    assert texts(owner, again) == THINGS
    assert game_for(other, game).rematch == again.pk


def test_the_computer_changes_sides_for_a_rematch(owner):
    game = started(owner, mode="computer", level="easy")
    play.abandon(actor=owner, game=game)
    seen = game_for(owner, rematch(actor=owner, game=game))
    assert (seen.role, seen.hero.computer, seen.level) == ("villain", True, "easy")


def test_my_games_are_mine_with_the_unfinished_first(owner, other):
    first, _, last = started(owner), started(other), started(owner)
    play.abandon(actor=owner, game=last)
    assert [game.id for game in my_games(owner.user)] == [first.pk, last.pk]


def test_listing_more_games_takes_no_more_queries(owner):
    def count():
        for _ in range(2):
            member, game = start_alone(
                user=owner.user, new=NewHeel("hero", "A", THINGS, "computer")
            )
            play.deal(actor=member, game=game)
        return queries_in(lambda: my_games(owner.user))

    assert count() == count()
