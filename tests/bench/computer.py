"""`make simulate-gm`: whole stories with the computer as GM, through the real commands."""

import argparse
import os
import statistics
import sys
import time
from collections import defaultdict
from itertools import cycle
from random import Random

import django
from django.core.management import call_command


def simulate(count, seed):
    """For each danger, every story's forecast and whether anyone died; and each call's time."""
    from campaigns.computer.commands import drafting, running
    from campaigns.stories.queries.forecasts import story_forecast
    from campaigns.table.commands import steps
    from heartbreaker.rules.prep.forecast import USUAL_SHARE
    from heartbreaker.seed_data.characters import ready_made
    from heartbreaker.seed_data.computer import frames
    from tests.checks import then_undone
    from tests.computer import playing
    from tests.factories import CharacterFactory, MemberFactory

    chance, stories, calls = Random(seed), defaultdict(list), []
    drafting.chance, steps.d6 = chance, lambda: chance.randint(1, 6)
    gm = MemberFactory(role="gm")
    party = [CharacterFactory(owner=gm, sheet=each.sheet) for each in ready_made().values()]
    for _, danger in zip(range(count), cycle(["gentle", "fair", "deadly"])):
        with then_undone():
            cast = chance.sample(party, chance.choice([1, 1, 1, 2, 2, 3]))
            story = playing.framed(*cast, danger=danger, premise=chance.choice(frames()).premise)
            risk, boxes = story_forecast(gm, story, USUAL_SHARE).any_death, playing.willing(story)
            for _ in range(40):
                began = time.process_time()
                running.call_next(actor=gm, story=story)
                calls.append(time.process_time() - began)
                if story.ended_at:
                    break
                playing.play_out(playing.open_conflict_of(story), boxes)
            _check(story)
            died = story.participants.filter(character__status="dead").exists()
            stories[danger].append((float(risk), died))
    return stories, calls


def _check(story):
    assert story.ended_at, "A story is stuck."
    assert story.spent <= story.pool
    for part in story.participants.select_related("character"):
        cap = part.character.traits.get(category="life").boxes
        assert not part.character.contests.filter(stones__gt=cap).exists(), "A cap was passed."
        unplayed = story.encounters.filter(character=part.character, played=False)
        assert not (part.living and unplayed.exists()), "An encounter was left unplayed."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    call_command("migrate", verbosity=0)
    stories, calls = simulate(options.stories, options.seed)
    agrees = True
    for danger, played in stories.items():
        forecast, deaths = (statistics.fmean(column) for column in zip(*played, strict=True))
        error = sum(risk * (1 - risk) for risk, _ in played) ** 0.5 / len(played)
        agrees &= abs(deaths - forecast) <= 3 * error
        print(f"{danger}: {len(played)} stories, a death in {deaths:.1%}", end="; ")
        print(f"forecast {forecast:.1%} ± {error:.1%}")
    middle, slow = (statistics.quantiles(calls, n=20)[at] * 1000 for at in (9, 18))
    print(f"A call for the next scene takes {middle:.0f} ms of CPU; {slow:.0f} ms at p95.")
    sys.exit(not agrees)


if __name__ == "__main__":
    main()
