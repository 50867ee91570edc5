from dataclasses import replace

import pytest

from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.game import Game, Notes
from heartbreaker.rules.heel.history import could_be_played
from heartbreaker.rules.heel.table import Episode, Tableau, Tokens
from tests.rules.heel_games import NOTES, after, battle, fought

SAFE, HURT, HURT_AGAIN = ((1, 2), (1, 0), 1), ((9, 3), (1, 1), 9), ((10, 4), (2, 1), 10)


def changed(game, **fields):
    return replace(game, table=replace(game.table, **fields))


def without_notes(game):
    return Game(game.table)


def picks(*slips, weakness):
    """Five episodes at most, each won by the villain, of a game whose notes were left out."""
    episodes = tuple(
        Episode(n, (slip, slip + 5), (0, n), slip, weakness) for n, slip in enumerate(slips, 1)
    )
    tokens = Tokens(villain=sum(episode.number for episode in episodes))
    return Game(Tableau(dealt=True, episodes=episodes, tokens=tokens))


UNFINISHED = {
    "undealt": lambda: Game(),
    "dealt": after,
    "drawn": lambda: after([(1, 2)]),
    "staked": lambda: after(SAFE[:2]),
    "both_weaknesses_found": lambda: after(SAFE, HURT, HURT_AGAIN),
    "a_slip_returned": lambda: after(SAFE, ((1, 9), (2, 0), 1), slips_return=True),
    "in_battle": lambda: moves.strike(battle(4, 5), "hero"),
}
FINISHED = {
    "fought": lambda: fought(battle(4, 5)),
    "conceded": lambda: moves.concede(after(SAFE), "hero"),
    "abandoned": lambda: moves.abandon(after(SAFE)),
}
IMPOSSIBLE = {
    "notes_before_the_deal": lambda: Game(notes=NOTES),
    "tokens_before_the_deal": lambda: changed(Game(), tokens=Tokens(1, 0)),
    "a_draw_before_the_deal": lambda: changed(Game(), episodes=(Episode(1, (1, 2)),)),
    "uneven_notes": lambda: after(notes=Notes((1, 2, 3), (4, 5, 6, 7, 8))),
    "notes_overlap": lambda: after(notes=Notes((1, 2, 3, 4), (4, 5, 6, 7))),
    "too_many_notes": lambda: after(notes=Notes((1, 2, 3, 4, 5), (4, 5, 6, 7, 8))),
    "a_slip_drawn_with_itself": lambda: changed(after(), episodes=(Episode(1, (1, 1)),)),
    "a_slip_drawn_again": lambda: changed(
        after(SAFE, [(1, 9)], slips_return=True), slips_return=False
    ),
    "two_draws_running": lambda: changed(after(), episodes=(Episode(1, (1, 2)),) * 2),
    "a_wrong_stake": lambda: changed(after(), episodes=(Episode(1, (1, 2), (1, 1)),)),
    "wrong_tokens": lambda: changed(after(SAFE), tokens=Tokens(0, 1)),
    "a_strike_too_soon": lambda: changed(after(SAFE), strikes=1),
    "a_noted_weakness": lambda: replace(after(SAFE, HURT), notes=Notes((1, 2, 3, 9), (5, 6, 7, 8))),
    "three_weaknesses": lambda: picks(1, 2, 3, weakness=True),
    "wrong_tokens_and_no_notes": lambda: changed(picks(1, weakness=False), tokens=Tokens()),
}


@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_game_is_possible_with_or_without_its_notes(name):
    game = UNFINISHED[name]()
    assert could_be_played(game)
    assert could_be_played(without_notes(game))


@pytest.mark.parametrize("name", FINISHED)
def test_a_finished_game_needs_its_notes(name):
    game = FINISHED[name]()
    assert could_be_played(game)
    assert not could_be_played(without_notes(game))


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_a_game_that_breaks_a_rule_is_impossible(name):
    assert not could_be_played(IMPOSSIBLE[name]())
