"""Games of Achilles' Heel laid out by hand. The weaknesses are slips 9 and 10."""

from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.game import Game, Notes
from heartbreaker.rules.heel.table import Tableau

NOTES = Notes(hero=(1, 2, 3, 4), villain=(5, 6, 7, 8))


class Stacked:
    """Chance that gives the slips it was told to."""

    def __init__(self, *slips):
        self.slips = list(slips)

    def sample(self, pile, count):
        assert count == len(self.slips)
        assert set(self.slips) <= set(pile)
        return self.slips


def after(*episodes, slips_return=False, notes=NOTES):
    """Each episode is (drawn, stake, pick), and the last may stop short."""
    game = Game(Tableau(slips_return=slips_return, dealt=True), notes)
    for drawn, *rest in episodes:
        game = moves.draw(game, "villain", Stacked(*drawn))
        if rest:
            game = moves.stake(game, "villain", rest[0])
        if rest[1:]:
            game = moves.pick(game, "hero", rest[1])
    return game


def battle(*won):
    """The final battle, the hero having won all the tokens of these episodes and no others."""
    slips = [(1, 6), (2, 7), (3, 8), (4, 9), (5, 10)]
    return after(
        *((drawn, (n, 0) if n in won else (0, n), drawn[0]) for n, drawn in enumerate(slips, 1))
    )


def fought(game):
    while game.table.phase == "battle":
        game = moves.strike(game, game.table.turn)
    return game
