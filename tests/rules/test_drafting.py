import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.rules.prep.drafting import Role, beats, suggested_scenes
from heartbreaker.rules.prep.prompts import Subject
from heartbreaker.rules.prep.staking import apportion, spread, stake
from heartbreaker.rules.prep.weaving import Thread, spotlights, weave
from heartbreaker.rules.sheet import Category, Sheet, Trait
from tests.rules.parties import SALT, drafted, party, roles_of, stock, threads_of

STORMAN = party("sheets/storman")
THREE = party("sheets/storman", "sheets/party")
FIVE = party(
    *(f"characters/{name}" for name in ("oshu", "fennick", "tamsin", "sabeth", "morwenna"))
)


def parts(scenes):
    return [part for scene in scenes for part in scene.parts]


def stones_on(scene, character=None):
    return sum(
        part.thread.stones if part.stones is None else part.stones
        for part in scene.parts
        if character in (None, part.thread.character)
    )


def sheet(boxes, life):
    traits = [Trait(Category.KNOWLEDGE, f"Lore {n}", size) for n, size in enumerate(boxes)]
    return Sheet("Ann", (*traits, Trait(Category.LIFE, "Life", life)))


@pytest.mark.parametrize(
    ("scenes", "shape"), [(1, "c"), (2, "oc"), (3, "orc"), (4, "ortc"), (9, "orrrrrtrc")]
)
def test_the_shape_of_a_story(scenes, shape):
    assert "".join(beat[0] for beat in beats(scenes)) == shape


@pytest.mark.parametrize(
    ("threads", "roles", "scenes"),
    [(6, [Role(4, 15)], 4), (41, [Role(4, 16)], 9), (2, [Role(2, 9)], 2), (99, [], 12), (0, [], 0)],
)
def test_the_suggested_length(threads, roles, scenes):
    assert suggested_scenes(threads, roles) == scenes


def test_apportioning():
    assert apportion(6, {1: 1, 2: 2}, {1: 9, 2: 9}) == {1: 2, 2: 4}
    assert apportion(6, {1: 1, 2: 2}, {1: 9, 2: 3}) == {1: 3, 2: 3}
    assert apportion(9, {1: 1, 2: 2}, {1: 2, 2: 3}) == {1: 2, 2: 3}
    assert apportion(1, {1: 5, 2: 1, 3: 0}, {1: 2, 2: 3, 3: 0}) == {1: 0, 2: 1, 3: 0}
    assert spread(2, {1: 9, 2: 2}) == {1: 1, 2: 1}


def test_storman_alone_rises_from_half_his_cap_to_all_of_it():
    assert [stones_on(scene) for scene in drafted(STORMAN, 4)] == [2, 3, 4, 4]
    assert [stones_on(scene) for scene in drafted(STORMAN, 3)] == [2, 3, 4]
    assert [stones_on(scene) for scene in drafted(STORMAN, 1)] == [4]


def test_every_life_is_at_stake_in_the_climax_at_the_cap():
    climax = drafted(FIVE, 12)[-1]
    assert [(part.thread.mortal, part.stones) for part in climax.parts] == [(True, 4)] * 5


@pytest.mark.parametrize("seed", range(5))
def test_the_spotlight_is_shared_and_nobody_waits_long(seed):
    scenes = drafted(THREE, 6, seed=seed)
    led = Counter(scene.parts[0].thread.character for scene in scenes)
    assert len(led) == 3
    assert max(led.values()) <= 3
    for scene in scenes:
        assert len({part.thread.character for part in scene.parts}) >= 2


def test_no_prompt_repeats():
    scenes = drafted(FIVE, 9)
    used = [part.idea.key for part in parts(scenes)] + [scene.frame.key for scene in scenes]
    assert len(set(used)) == len(used)


def test_what_the_gm_wrote_or_budgeted_is_left_alone():
    first, second, *rest = threads_of(STORMAN)
    threads = [replace(first, written=True), replace(second, stones=1), *rest]
    found = {part.thread.id: part for part in parts(drafted(STORMAN, 3, threads=threads))}
    assert (found[first.id].idea, found[second.id].stones) == (None, None)
    assert found[first.id].stones is not None
    assert found[second.id].idea is not None


@pytest.mark.parametrize("seed", range(8))
def test_the_gms_own_stones_are_parted_to_stay_within_the_cap(seed):
    threads = [replace(t, stones=3) if t.boxes == 2 else t for t in threads_of(STORMAN)]
    scenes = drafted(STORMAN, 4, seed=seed, threads=threads, roles={0: Role(4, 3)})
    assert all(3 <= stones_on(scene) <= 4 for scene in scenes)


def test_a_character_already_past_their_share_gets_no_more():
    assert {part.stones for part in parts(drafted(STORMAN, 3, roles={0: Role(4, -2)}, pool=9))} == {
        0
    }


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.builds(sheet, st.lists(st.integers(2, 7), max_size=9), st.integers(2, 9)),
        min_size=1,
        max_size=5,
    ),
    st.data(),
)
def test_any_draft_holds_every_encounter_within_the_pool_and_caps(sheets, data):
    threads, roles = threads_of(sheets), roles_of(sheets)
    count = data.draw(st.integers(1, len(threads)))
    pool = data.draw(st.integers(0, sum(role.stones for role in roles.values())))
    scenes = drafted(sheets, count, pool=pool)
    totals = [stones_on(scene) for scene in scenes]
    assert sorted(part.thread.id for part in parts(scenes)) == [thread.id for thread in threads]
    assert (len(scenes), totals) == (count, sorted(totals))
    assert sum(totals) <= pool
    for key, role in roles.items():
        assert max(stones_on(scene, key) for scene in scenes) <= role.cap
        assert sum(stones_on(scene, key) for scene in scenes) <= role.stones


def thread(key, character=0, boxes=2, stones=None, category=Category.KNOWLEDGE):
    return Thread(key, character, Subject("Ann", category, "Lore"), boxes, stones)


def woven(threads, scenes):
    caps = dict.fromkeys(range(9), 4)
    return [[each.id for each in scene] for scene in weave(threads, scenes, caps, Random(1))]


def test_one_encounter_falls_in_the_middle_of_anothers_four():
    threads = [thread(n, boxes=n + 1) for n in (1, 2, 3, 4)] + [thread(9, character=1)]
    assert woven(threads, 5) == [[1], [2], [9], [3], [4]]


@pytest.mark.parametrize(("scenes", "sizes"), [(3, [1, 1, 4]), (4, [1, 1, 2, 2])])
def test_lives_share_the_climax_unless_a_scene_would_be_empty(scenes, sizes):
    lives = [thread(n, character=n, category=Category.LIFE) for n in range(4)]
    assert [len(scene) for scene in woven([thread(8), thread(9), *lives], scenes)] == sizes


def test_the_gms_stones_stay_together_up_to_the_cap():
    threads = [thread(n, boxes=n + 1, stones=2 if n < 3 else None) for n in (1, 2, 3, 4)]
    assert woven(threads, 2) == [[1, 2], [3, 4]]


def test_the_spotlight_goes_to_the_biggest_encounter_of_whoever_has_led_least():
    small, big, other = thread(1), thread(2, boxes=5), thread(3, character=1)
    scenes = [[small, big], [small], [other], [big, other]]
    assert spotlights(scenes) == [big, small, other, other]


@pytest.mark.parametrize(("scenes", "ceilings"), [(2, [6, 12]), (4, [6, 8, 10, 12])])
def test_the_most_in_a_scene_rises_from_half_the_cap(scenes, ceilings):
    staked = stake([[thread(n)] for n in range(scenes)], 0, stones=99, cap=12)
    assert list(staked.values()) == ceilings


def test_nothing_is_added_where_the_gm_has_planned_the_cap():
    assert stake([[thread(1, stones=4), thread(2)]], 0, stones=9, cap=4) == {2: 0}


def test_the_gms_own_stones_count_toward_the_tension():
    threads = [thread(n, boxes=n + 1, stones=stones) for n, stones in ((1, 3), (2, 1), (3, 0))]
    scenes = drafted(STORMAN, 3, threads=threads)
    assert [(scene.beat, stones_on(scene)) for scene in scenes] == [
        *(("opening", 0), ("rising", 1), ("climax", 3))
    ]


def test_a_draft_takes_the_prompts_written_for_a_traits_slant():
    cards = {prompt.key: prompt for prompt in stock()}
    for part in parts(drafted(THREE, 6)):
        card = cards[part.idea.key]
        assert (card.slant, card.title) == (part.thread.subject.slant, part.idea.title)


def test_a_scene_quotes_whatever_its_prompts_ask_for_and_nothing_else():
    cards = {prompt.key: prompt.text for prompt in stock()}
    for scene in drafted(FIVE, 9):
        ideas = [scene.frame, *(part.idea for part in scene.parts)]
        asked, told = "".join(cards[i.key] for i in ideas), "".join(i.text for i in ideas)
        for blank, quote in vars(SALT).items():
            assert told.count(quote[:-1]) == (f"{{{blank}}}" in asked)
        tails = re.findall("(?:setting|plot): “(.*?)”", told)
        assert {f"{tail}." for tail in tails} <= {SALT.setting, SALT.premise}
