"""A whole running order: its length, who is in each scene, the stones, and what each is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from heartbreaker.rules.prep.choosing import Chooser, is_nemesis
from heartbreaker.rules.prep.contests import arrange, by_character, contests_for, fewest_contests
from heartbreaker.rules.prep.danger import Standing, any_death, equal_risks, own_shares
from heartbreaker.rules.prep.drafting import LONGEST_SUGGESTION, Beat
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.prep.plots import PlotParts
from heartbreaker.rules.prep.prompts import Subject
from heartbreaker.rules.prep.scripts import Sketch, clue_numbers
from heartbreaker.rules.prep.storybook import SceneTemplate
from heartbreaker.rules.prep.weaving import Thread

ENCOUNTERS_PER_SCENE = 5
FULL_STORY, LONG_STORY = 5, 8


@dataclass(frozen=True)
class Brief:
    """What a draft must place, and may spend. With no `danger`, each faces what they contributed.

    `party` is everyone in play, and `lead` the character of whoever framed the story.
    """

    threads: Sequence[Thread]
    party: Mapping[int, Standing]
    pool: int
    foe_target: int
    danger: Danger | None = None
    lead: int | None = None

    def budgets(self, scenes: int) -> dict[int, int]:
        own = by_character(self.threads)
        if self.danger is None:
            return own_shares({key: self.party[key] for key in own}, self.pool)
        contests = {key: min(sum(t.stones is None for t in own[key]), scenes) for key in own}
        return equal_risks(
            self.party, contests, self.danger, pool=self.pool, foe_target=self.foe_target
        )

    @cached_property
    def usual_budgets(self) -> dict[int, int]:
        """With as many scenes as they need."""
        return self.budgets(LONGEST_SUGGESTION)

    @property
    def risk(self) -> float:
        """That anyone dies, in a draft of the usual length."""
        faced = ((who, self.usual_budgets.get(key, 0)) for key, who in self.party.items())
        return any_death(who.risk(stones, self.foe_target) for who, stones in faced)

    @property
    def length(self) -> int:
        """Enough scenes for the stones, within the caps, and for none to be crowded."""
        lengths = [min(-(-len(self.threads) // ENCOUNTERS_PER_SCENE), LONG_STORY)]
        for key, own in by_character(self.threads).items():
            faced = own, self.usual_budgets[key], self.party[key].cap
            lengths += fewest_contests(*faced), min(contests_for(*faced), FULL_STORY)
        return min(max(lengths), LONGEST_SUGGESTION)


@dataclass(frozen=True)
class Outline:
    """A scene as drafted. `stones`, by thread, leave out those that the GM had budgeted."""

    beat: Beat
    sketch: Sketch
    threads: list[Thread]
    stones: dict[int, int]


def outline(
    brief: Brief, shape: Sequence[Beat | None], plot: PlotParts, chooser: Chooser
) -> list[Outline]:
    """A scene for each beat of the `shape`. None stands for a scene that the GM is keeping."""
    places = [(at, beat) for at, beat in enumerate(shape) if beat]
    woven, stones = arrange(
        brief.threads,
        len(places),
        brief.budgets(len(places)),
        {key: standing.cap for key, standing in brief.party.items()},
        lead=brief.lead,
        saved=[t.id for t in brief.threads if is_nemesis(t.subject, plot.villain)],
        sorts={t.id: [*chooser.families(t.subject), t.subject.category][0] for t in brief.threads},
        chance=chooser.chance,
    )
    clues = [*clue_numbers(len(shape) - 1), 0]
    outlines: list[Outline] = []
    for (at, beat), threads in zip(places, woven, strict=True):
        before = [each.sketch for each in outlines]
        template = chooser.scene(
            plot.kind, beat, [each.template for each in before], late=Beat.TURN in shape[:at]
        )
        threads.sort(key=lambda thread: (thread.character != brief.lead, thread.character))
        sketch = Sketch(
            template,
            chooser.spot(template, [(each.template.spot, each.spot_number) for each in before]),
            clues[at],
            threads[0].subject.who,
            choose_angles(template, [t for t in threads if not t.written], plot, chooser),
        )
        own = {thread.id: stones[thread.id] for thread in threads if thread.id in stones}
        outlines.append(Outline(beat, sketch, threads, own))
    return outlines


def choose_angles(
    template: SceneTemplate, threads: Sequence[Thread], plot: PlotParts, chooser: Chooser
) -> dict[int, tuple[Subject, str]]:
    angles: dict[int, tuple[Subject, str]] = {}
    for thread in threads:
        beside = [key for _, key in angles.values()]
        key = chooser.angle(template.trouble, thread.subject, plot.villain, beside)
        angles[thread.id] = thread.subject, key
    return angles
