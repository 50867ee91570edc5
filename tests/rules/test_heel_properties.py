from fractions import Fraction
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.rules.heel import moves, plain
from heartbreaker.rules.heel.game import Game, Notes, view
from heartbreaker.rules.heel.table import SLIPS, Tableau

seeded = settings(derandomize=True, deadline=None, max_examples=60)


@st.composite
def histories(draw):
    """Every position of one game, from the deal until nobody has a move."""
    chance = draw(st.randoms(use_true_random=True))
    games = [moves.deal(Game(Tableau(slips_return=draw(st.booleans()))), chance)]
    while (table := games[-1].table).turn and len(games) < 100:
        game, role = games[-1], table.turn
        if table.phase == "draw":
            games.append(moves.draw(game, role, chance))
        elif table.phase == "stake":
            stake = draw(st.sampled_from(plain.all_stakes(table.episode_number)))
            games.append(moves.stake(game, role, stake))
        elif table.phase == "pick":
            games.append(moves.pick(game, role, draw(st.sampled_from(table.unfinished.drawn))))
        else:
            games.append(moves.strike(game, role))
    return games


@seeded
@given(histories())
def test_fifteen_tokens_are_conserved(games):
    for table in (game.table for game in games):
        piles = table.bank, table.tokens.hero, table.tokens.villain, table.strikes
        assert sum(piles) == 15
        assert min(piles) >= 0


@seeded
@given(histories())
def test_there_are_exactly_two_weaknesses_and_they_never_change(games):
    (notes,) = {game.notes for game in games}
    assert (len(notes.hero), len(notes.villain), len(notes.weaknesses)) == (4, 4, 2)
    assert sorted(notes.hero + notes.villain + notes.weaknesses) == list(SLIPS)


@seeded
@given(histories())
def test_every_game_ends_and_eight_tokens_win_it(games):
    assert [game.table.step for game in games] == list(range(1, len(games) + 1))
    assert len(games) <= 31
    assert games[-1].table.winner == ("hero" if games[15].table.tokens.hero >= 8 else "villain")


@seeded
@given(histories())
def test_slips_that_stay_out_appear_once_each(games):
    table = games[-1].table
    drawn = sorted(slip for episode in table.episodes for slip in episode.drawn)
    assert table.slips_return or drawn == list(SLIPS)


@seeded
@given(histories(), st.integers(0, 14), st.sampled_from(["hero", "villain", None]))
def test_the_chance_of_a_weakness_is_a_count_of_the_deals_that_fit(games, moment, role):
    seen = view(games[moment], role)
    fitting = [
        pair
        for pair in combinations(set(SLIPS) - set(seen.noted), 2)
        if all((episode.picked in pair) == episode.weakness for episode in seen.table.played)
    ]
    for slip in SLIPS:
        share = Fraction(sum(slip in pair for pair in fitting), len(fitting))
        assert seen.chance_of_weakness(slip) == share


@seeded
@given(histories())
def test_a_view_does_not_depend_on_the_other_players_notes(games):
    for game in games[:-1]:
        assert view(game, "hero") == view(Game(game.table, Notes(hero=game.notes.hero)), "hero")
        assert view(game, None) == view(Game(game.table), None)
