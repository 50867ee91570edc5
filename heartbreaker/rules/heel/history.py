"""Whether a game that came from elsewhere could have been played by these rules."""

from dataclasses import replace

from heartbreaker.rules.errors import Problem
from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.game import Game, Notes, view
from heartbreaker.rules.heel.table import NOTES, SLIPS, WEAKNESSES, Episode, Tableau


def could_be_played(game: Game) -> bool:
    """An unfinished game may have come without its notes."""
    table, notes = game.table, game.notes
    if not table.dealt:
        return notes == Notes() and _plays_again(game)
    if notes != Notes() or table.ended:
        return _is_a_deal(notes) and _plays_again(game)
    seen = view(game, None)
    safe = tuple(slip for slip in SLIPS if slip not in seen.known_weak)
    return 0 <= seen.at_large <= len(seen.suspects) and _plays_again(Game(table, Notes(safe)))


def _is_a_deal(notes: Notes) -> bool:
    return len(notes.hero) == len(notes.villain) == NOTES and len(notes.weaknesses) == WEAKNESSES


def _plays_again(game: Game) -> bool:
    table = game.table
    again = Game(Tableau(table.slips_return, dealt=table.dealt), game.notes)
    try:
        for episode in table.episodes:
            if again.table.phase != "draw" or len({*episode.drawn} & {*again.table.pile}) != 2:
                return False
            again = _play(again, episode)
        for _ in range(table.strikes):
            again = moves.strike(again, again.table.striker)
    except Problem:
        return False
    return replace(again.table, conceded=table.conceded, abandoned=table.abandoned) == table


def _play(game: Game, episode: Episode) -> Game:
    game = moves.lay(game, episode.drawn)
    if episode.stake:
        game = moves.stake(game, "villain", episode.stake)
    return moves.pick(game, "hero", episode.picked) if episode.picked else game
