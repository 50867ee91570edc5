from random import Random

import pytest

from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.telling import coming, teller, tellers, weakness_in
from tests.rules.heel_games import after, battle, fought
from tests.rules.refusals import problem

BOTH = ("hero", "villain")


def test_the_villain_sets_each_scene_and_whoever_won_it_tells_the_outcome():
    game = after(((1, 6), (1, 0), 1), ((9, 2), (1, 1), 9), ((3, 7),))
    assert tellers(game.table) == {
        ("opening", 0): BOTH,
        ("scenario", 1): ("villain",),
        ("choice", 1): ("hero",),
        ("outcome", 1): ("hero",),
        ("scenario", 2): ("villain",),
        ("choice", 2): ("hero",),
        ("outcome", 2): ("villain",),
        ("scenario", 3): ("villain",),
    }


def test_both_agree_the_setting_each_tells_their_strikes_and_the_victor_the_ending():
    spots = tellers(fought(battle(1)).table)
    assert spots["setting", 0] == BOTH
    assert [spots.get(("strike", n)) for n in range(4)] == [None, ("hero",), ("villain",), None]
    assert spots["ending", 0] == ("villain",)
    assert tellers(fought(battle(3, 5)).table)["strike", 15] == ("hero",)


def test_a_part_is_told_only_by_its_teller_and_only_once_reached():
    table = after(((1, 6),)).table
    assert teller(table, ("scenario", 1), BOTH) == "villain"
    assert problem(teller, table, ("scenario", 1), ("hero",)) == (
        *(403, "not_your_role", "The villain tells this scenario.", "heel", None),
    )
    for spot, named in ((("outcome", 1), "outcome 1"), (("ending", 0), "ending")):
        assert problem(teller, table, spot, BOTH) == (
            *(409, "not_reached", f"The game has no {named} to tell yet.", "heel", None),
        )


def test_a_pick_and_a_strike_can_be_told_as_they_are_made():
    assert coming(after(((1, 6),)).table) == {}
    assert coming(after(((1, 6), (1, 0))).table) == {("choice", 1): ("hero",)}
    game = battle(3, 5)
    assert coming(game.table) == {("strike", 1): ("hero",)}
    assert coming(moves.strike(game, "hero").table) == {("strike", 2): ("villain",)}


def test_the_villain_takes_turns_with_the_weaknesses_found_and_the_hero_answers_each_once():
    def blows(*episodes, **options):
        table = after(*episodes, **options).table
        return [weakness_in(table, strike) or 0 for strike in range(1, 12)]

    nine, again, ten = ((9, 2), (1, 0), 9), ((9, 3), (1, 1), 9), ((10, 3), (1, 1), 10)
    assert blows(((9, 2), (1, 0), 2)) == [0] * 11
    assert blows(nine, again, slips_return=True) == [0, 9, 9, 0, 0, 9, 0, 0, 0, 9, 0]
    assert blows(nine, ten) == [0, 9, 9, 0, 0, 10, 10, 0, 0, 9, 0]


@pytest.mark.parametrize("seed", range(20))
def test_notes_dealt_to_fit_agree_with_every_pick(seed):
    table = after(((1, 6), (1, 0), 1), ((9, 2), (1, 1), 9), ((3, 7), (2, 1), 7)).table
    game = moves.deal_to_fit(table, Random(seed))
    notes = game.notes
    assert game.table == table
    assert (len(notes.hero), len(notes.villain), len(notes.weaknesses)) == (4, 4, 2)
    assert 9 in notes.weaknesses
    assert not {1, 7} & set(notes.weaknesses)
