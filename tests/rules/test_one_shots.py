import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.rules import planner
from heartbreaker.rules.prep.contests import by_character
from heartbreaker.rules.prep.danger import MOST_RISK, any_death, standing_of
from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.kinds import Danger, StoryKind
from heartbreaker.rules.prep.one_shot import draft_one_shot
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Item, Sheet, Tag, Trait
from heartbreaker.seed_data.stories import storybook
from tests.rules.parties import party
from tests.rules.refusals import problem

SIX = party(
    *(f"characters/{n}" for n in ("brannoch", "fennick", "morwenna", "oshu", "sabeth", "tamsin"))
)
THREE = party("sheets/party", "sheets/storman")
LAIR = Frame(premise="We have tracked the Skeleton Lord to his lair in the Black Swamp.")
AWKWARD = ["龍", "D&D / Achilles’ <b>", "---", "(who)", "*Star*", "the wolves", "O’Neil Jr.", "\\1"]


def drafted(sheets, frame=LAIR, *, danger=Danger.FAIR, seed=1, ruleset=None, **more):
    ruleset = ruleset or Ruleset()
    return draft_one_shot(sheets, frame, ruleset, storybook(), danger=danger, seed=seed, **more)


def contests(story):
    return [
        (character, sum(scene.stones[thread.id] for thread in threads))
        for scene, _ in story.scenes
        for character, threads in by_character(scene.threads).items()
    ]


def texts(story):
    return [
        text
        for _, script in story.scenes
        for text in (*script.words.values(), *(angle.text for angle in script.angles.values()))
    ]


names = st.sampled_from(AWKWARD)
traits = st.builds(
    Trait,
    category=st.sampled_from([c for c in Category if c not in ("life", "treasure")] + ["faith"]),
    name=names | names.map("{} (Enemy)".format) | names.map("{} (Ally)".format),
    boxes=st.integers(1, 5),
    tag=st.sampled_from([None, None, *Tag]),
)
lives = st.integers(1, 7).flatmap(
    lambda n: st.integers(0, n - 1).map(lambda hurt: Trait(Category.LIFE, "Life", n, hurt))
)
sheets = st.builds(
    lambda name, own, life, item: Sheet(
        name, (*own, life), (Item(item, (Trait(Category.TREASURE, "Shines", 2),)),)
    ),
    *(names, st.lists(traits, max_size=9), lives, names),
)


@settings(max_examples=150)
@given(
    st.lists(sheets, min_size=1, max_size=8),
    st.sampled_from([None, *Danger]),
    st.integers(),
    st.fixed_dictionaries(
        {"kind": st.sampled_from(StoryKind)},
        optional=dict.fromkeys(("villain", "place", "servants", "prize", "aim", "secret"), names),
    ),
    st.sampled_from([2, 3, 4]),
)
def test_any_draft_keeps_the_rules_and_fills_every_slot(sheets, danger, seed, typed, target):
    ruleset = Ruleset(treasure_in_plan=True, foe_target=target)
    story = drafted(sheets, danger=danger, seed=seed, typed=typed, ruleset=ruleset)
    required = sum(len(planner.required_encounters(sheet, ruleset)) for sheet in sheets)
    angled = [key for _, script in story.scenes for key in script.angles]
    assert sorted(angled) == list(range(required))
    assert all(scene.threads for scene, _ in story.scenes)
    assert sum(story.stones) <= story.pool
    assert all(n != 1 and n <= planner.cap(sheets[key]) for key, n in contests(story))
    assert story.any_death <= MOST_RISK.get(danger, 1)
    assert not [text for text in texts(story) if re.search(r"[{}]|  |\.\.(?!\.)", text)]
    assert not [text for text in texts(story) if LAIR.premise[:30] in text]
    if len(story.scenes) > 1 and len(planner.required_encounters(sheets[0], ruleset)) > 1:
        assert story.scenes[-1][0].beat == "climax"


@pytest.mark.parametrize("sheets", [THREE[2:], THREE, SIX])
@pytest.mark.parametrize("danger", Danger)
def test_as_many_stones_as_the_danger_allows_at_near_equal_risks(sheets, danger):
    story = drafted(sheets, danger=danger)
    party = [standing_of(sheet, 0) for sheet in sheets]

    def risks(more=None):
        return [who.risk(story.stones[at] + (at == more), 4) for at, who in enumerate(party)]

    if sum(story.stones) < story.pool:
        assert all(any_death(risks(at)) > MOST_RISK[danger] for at in range(len(party)))
    assert max(risks()) <= min(risks(at)[at] for at in range(len(party)))
    assert min(stones for _, stones in contests(story)) >= 2


@pytest.mark.parametrize("seed", range(5))
def test_contests_are_few_and_hard_and_the_last_is_at_the_cap(seed):
    story = drafted(SIX, seed=seed)
    assert {stones for _, stones in contests(story)} == {3, 4}
    assert [stones for _, stones in contests(story)[-6:]] == [4] * 6


@pytest.mark.parametrize("kind", StoryKind)
@pytest.mark.parametrize("sheets", [THREE, SIX])
def test_three_stories_running_repeat_no_scene_and_at_most_one_angle_in_ten(kind, sheets):
    used, scenes, angles = {}, Counter(), Counter()
    for seed in range(3):
        story = drafted(sheets, seed=seed, typed={"kind": kind}, used=used)
        keys = [scene.sketch.template.key for scene, _ in story.scenes]
        dealt = [angle.key for _, script in story.scenes for angle in script.angles.values()]
        scenes.update([*keys, story.plot.scheme])
        angles.update(dealt)
        used = {key: ago + 1 for key, ago in used.items()}
        used |= dict.fromkeys([*keys, *dealt, story.plot.scheme], 1)
    assert set(scenes.values()) == {1}
    assert angles.total() - len(angles) <= angles.total() / 10


@pytest.mark.parametrize("kind", StoryKind)
def test_the_story_hangs_together(kind):
    story = drafted(THREE, typed={"kind": kind})
    words = [script.words for _, script in story.scenes]
    assert "Ysolde Marrow" in words[0]["notes"]
    assert sum("Skeleton Lord" in each["notes"] for each in words) >= len(words) / 2
    assert words[-1]["foe"] == "the Skeleton Lord"
    assert story.plot.secret in words[-1]["secrets"]
    assert len({each["clue"] for each in words}) == len({each["spot"] for each in words})
    troubles = [scene.sketch.template.trouble for scene, _ in story.scenes]
    assert all(one != next_one for one, next_one in pairwise(troubles))
    for scene, script in story.scenes:
        assert {a.key.split("/")[0] for a in script.angles.values()} == {
            scene.sketch.template.trouble
        }


def test_the_seed_decides_the_draft():
    first, again, other = (texts(drafted(THREE, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_character_faces_their_own_enemy_in_the_climax():
    story = drafted(THREE, Frame(premise="The Grey Abbot has opened the crypt."))
    keys = [angle.key for angle in story.scenes[-1][1].angles.values()]
    assert sum(key.startswith("showdown/nemesis/") for key in keys) == 1


def test_sheets_with_no_encounter_or_too_many_are_refused():
    life = Trait(Category.LIFE, "Life", 1)
    assert problem(drafted, [Sheet("Wisp", (life,))])[1] == "nothing_to_draft"
    huge = Sheet("Polymath", (*[Trait(Category.KNOWLEDGE, "All", 2)] * 300, replace(life, boxes=2)))
    assert problem(drafted, [huge] * 7)[1] == "too_many"
