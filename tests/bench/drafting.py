"""Drafting a story for the six ready-made characters, as the API does it."""

from statistics import median
from time import perf_counter

from tests.bench import rigs

PROMISED_MS = 200
ROUNDS = 15


def drafting():
    with rigs.ours() as server:
        taken = float(server.site.python("from tests.bench import drafting; drafting.say()"))
    yield "Drafting for six characters, against the promise", taken, PROMISED_MS, "ms", "≤ 1"


def say():
    """Runs in the site's own process. Every round but the first also replaces a draft."""
    from campaigns.stories.commands.drafts import draft_story
    from campaigns.stories.commands.stories import frame_story
    from campaigns.stories.queries.stone_budget import stone_budget
    from heartbreaker.resources import SEEDS
    from heartbreaker.rules.prep.kinds import Danger
    from tests.bench.tables import member
    from tests.factories import CharacterFactory

    gm = member(role="gm")
    party = [
        CharacterFactory(owner=gm, sheet=file.read_text(encoding="utf-8")).pk
        for file in sorted((SEEDS / "characters").glob("*.txt"))
    ]
    premise = "We have tracked the Skeleton Lord to his lair in the Black Swamp."
    story = frame_story(actor=gm, title="The Lair", premise=premise, characters=party)
    times = []
    for seed in range(ROUNDS):
        began = perf_counter()
        draft_story(actor=gm, story=story, seed=seed, danger=Danger.FAIR)
        stone_budget(gm, story)
        times.append(1000 * (perf_counter() - began))
    print(median(times))
