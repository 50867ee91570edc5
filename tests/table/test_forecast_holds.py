"""The forecast against conflicts that are really played, by a player who draws until level."""

from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

from campaigns.stories.commands.stories import start_story
from campaigns.stories.queries.forecasts import story_forecast
from heartbreaker.rules.conflict import Side
from heartbreaker.rules.dice import Die
from tests.checks import then_undone
from tests.factories import STORMAN, CharacterFactory, StoryFactory
from tests.table.play import Play, with_options


def life_owed(play, hero, foe, own):
    """Three stones over two conflicts, as the cap is 2."""
    own, owed = list(own), 0
    for faces in (foe[:2], foe[2:]):
        play.open({hero: faces})
        while own and play.side(hero).cost:
            play.draw(hero, "Stars", own.pop())
        owed += play.side(hero).cost
        play.stand(hero)
        play.resolve()
        if play.side(hero).outcome == "at_deaths_door":
            return owed, True
    return owed, False


def test_it_is_exact_over_every_way_that_a_small_story_can_fall(gm, owner, campaign, dice):
    with_options(campaign, foe_target=3)
    hero = CharacterFactory(owner=owner, sheet="Wisp\nKnowledge: Stars [ ][ ]\nLife [ ][ ]")
    story = StoryFactory(campaign=campaign, characters=[hero])
    start_story(actor=gm, story=story)
    story.encounters.filter(name="Life").update(stones=1)
    (forecast,) = story_forecast(gm, story, Decimal("0.5")).characters
    hurt = death = Fraction(0)
    for foe, own in product(product([2, 3], repeat=3), [[3], [4]]):
        chance = prod(Fraction(2 if face == 3 else 1, 3) for face in foe) / 2
        with then_undone():
            owed, at_the_door = life_owed(Play(gm, story, dice), hero, foe, own)
        hurt, death = hurt + chance * bool(owed), death + chance * at_the_door
    assert (forecast.hurt, forecast.death) == (float(hurt), float(death))


def simulate(chance, boxes):
    """Storman's 15 stones in four conflicts, on the rules that the commands play by."""
    owed = 0
    for stones in (4, 4, 4, 3):
        rolled = tuple(Die(chance.randint(1, 6)) for _ in range(stones))
        side = Side("Storman", STORMAN.life).oppose(rolled, burden=0)
        while boxes and side.short:
            side, boxes = side.draw(Die(chance.randint(1, 6))), boxes - 1
        owed += side.stand().resolve(spared=0).short
    return owed


def test_it_agrees_with_a_simulation_of_stormans_story(gm, story):
    forecast = story_forecast(gm, story, Decimal("0.66")).characters[0]
    chance, stories = Random(1), 4000
    owed = [simulate(chance, forecast.boxes) for _ in range(stories)]
    for life, expected in [(1, forecast.hurt), (4, forecast.death)]:
        seen = sum(each >= life for each in owed) / stories
        assert seen == pytest.approx(expected, abs=3 * sqrt(expected * (1 - expected) / stories))
