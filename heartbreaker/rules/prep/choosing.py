"""Choosing scenes and angles that fit, and that the campaign has not seen lately."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from math import inf
from random import Random

from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.rules.prep.kinds import StoryKind
from heartbreaker.rules.prep.phrases import stems
from heartbreaker.rules.prep.prompts import GENERAL, Prompt, Slant, Subject
from heartbreaker.rules.prep.slots import mid_sentence, slots_in
from heartbreaker.rules.prep.storybook import SORTS_OF_SPOT, Angle, SceneTemplate, Storybook
from heartbreaker.rules.sheet import Category

NEMESIS = "nemesis"
ABOUT_A_SUBJECT = (Category.PROFESSION, Category.KNOWLEDGE, Category.POWERS_AND_SKILLS)
# For this many stories, a general angle is better than a repeated one.
REMEMBERED = 3
# Of a campaign's prompts, and of a scene's other angles, so that a vast story drafts quickly.
MOST_WEIGHED = 24
# How much it grates for two angles of a scene to use the same noun, or both to say "this".
ECHO = {"this": 4, "task": 4, "clock": 3, "bystander": 2, "thing": 1}


def is_nemesis(subject: Subject, villain: str) -> bool:
    named = f" {mid_sentence(villain).casefold()}"
    return subject.slant is Slant.ENEMY and named.endswith(f" {tie_of(subject).casefold()}")


def tie_of(subject: Subject) -> str:
    """Such as "Pell", from "Pell, Her Last Squire (Ally)"."""
    return mid_sentence(subject.blanks["trait"].partition(", ")[0])


@lru_cache(maxsize=2048)
def _motifs(text: str) -> frozenset[str]:
    return frozenset({*slots_in(text), *["this"] * ("this " in text.lower())})


class Chooser:
    """`used` says how many stories ago each key was, which is 0 for this one."""

    def __init__(
        self, book: Storybook, own: Sequence[Prompt], used: Mapping[str, int], chance: Random
    ) -> None:
        self.book, self.own, self.used, self.chance = book, own, dict(used), chance

    def scene(
        self,
        kind: StoryKind,
        beat: Beat,
        others: Sequence[SceneTemplate],
        *,
        late: bool,
        instead_of: str = "",
    ) -> SceneTemplate:
        """`others` are the story's scenes so far. It is `late` once the turn has come."""
        beats = (beat, Beat.TURN) if beat is Beat.RISING else (beat,)
        fitting = [
            scene
            for scene in self.book.scenes.values()
            if kind in scene.kinds and scene.beat in beats and (late or not scene.late)
        ]
        troubles, spots = Counter(s.trouble for s in others), Counter(s.spot for s in others)
        # The turn, and two rising scenes in three, are written for this kind of story alone.
        risen = sum(each.beat == Beat.RISING for each in others)
        wants_its_own = beat is not Beat.RISING or risen % 3 != 1

        def misfit(scene: SceneTemplate) -> tuple[float, ...]:
            ago = self.used.get(scene.key, inf)
            return (
                scene.key == instead_of,
                max(REMEMBERED - ago, 0),
                scene.beat != beat,
                -ago,
                late and not scene.late,
                spots[scene.spot] > 1,
                bool(others) and scene.trouble == others[-1].trouble,
                (len(scene.kinds) == 1) != wants_its_own,
                troubles[scene.trouble] + spots[scene.spot],
            )

        chosen = min(self.chance.sample(fitting, len(fitting)), key=misfit)
        self.used[chosen.key] = 0
        return chosen

    def spot(self, scene: SceneTemplate, taken: Sequence[tuple[str, int]]) -> int:
        """Which of the terrain's two spots of its sort: the one that is less often `taken`."""
        numbers = self.chance.sample(range(2), 2) if scene.spot in SORTS_OF_SPOT else [0]
        return min(numbers, key=lambda number: taken.count((scene.spot, number)))

    def angle(
        self,
        trouble: str,
        subject: Subject,
        villain: str,
        beside: Sequence[str],
        instead_of: str = "",
    ) -> str:
        """The key of an angle, or of a campaign's own prompt. `beside` are the scene's others."""
        sorts = (
            [NEMESIS] * is_nemesis(subject, villain)
            + self.families(subject)
            + [
                subject.slant,
                subject.category,
                GENERAL,
            ]
        )
        suited = (
            prompt
            for prompt in self.own
            if prompt.topic == subject.category and prompt.slant in (subject.slant, Slant.ANY)
        )
        freshest = nlargest(MOST_WEIGHED, suited, key=lambda each: self.used.get(each.key, inf))
        ours = [Angle(prompt.key, prompt.title, prompt.text) for prompt in freshest]
        decks = [ours, *(self.book.angles.get((trouble, sort), []) for sort in sorts)]
        ranked = [(rank, angle) for rank, deck in enumerate(decks) for angle in deck]
        others = filter(None, map(self.book.angle, beside[-MOST_WEIGHED:]))
        heard = Counter(slot for other in others for slot in _motifs(other.text))

        def misfit(choice: tuple[int, Angle]) -> tuple[float, ...]:
            rank, angle = choice
            ago = self.used.get(angle.key, inf)
            echo = sum(heard[slot] * ECHO.get(slot, 0) for slot in _motifs(angle.text))
            return angle.key == instead_of, max(REMEMBERED - ago, 0), rank, -ago, echo

        _, chosen = min(self.chance.sample(ranked, len(ranked)), key=misfit)
        self.used[chosen.key] = 0
        return chosen.key

    def families(self, subject: Subject) -> list[str]:
        """What the trait is about, where its name says."""
        families = self.book.tempers if subject.category == Category.PERSONALITY else {}
        if subject.category in ABOUT_A_SUBJECT:
            families = self.book.subjects
        named = stems(subject.trait)
        return [family for family, words in families.items() if named & words]
