from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.rules.prep.drafting import Role, beats, suggested_scenes
from heartbreaker.rules.prep.staking import apportion, spread
from heartbreaker.rules.sheet import Category, Sheet, Trait
from tests.rules.parties import SALT, drafted, party, roles_of, threads_of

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
    assert apportion(6, [1, 2], [9, 9]) == [2, 4]
    assert apportion(6, [1, 2], [9, 3]) == [3, 3]
    assert apportion(9, [1, 2, 0], [2, 3, 0]) == [2, 3, 0]
    assert apportion(1, [5, 1, 0], [2, 3, 0]) == [0, 1, 0]
    assert spread(2, [9, 2]) == [1, 1]
    assert spread(5, [3]) == [5]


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
    led = Counter(scene.spotlight for scene in scenes)
    assert len(led) == 3
    assert max(led.values()) <= 3
    for scene in scenes:
        assert scene.parts[0].thread.character == scene.spotlight
        assert len({part.thread.character for part in scene.parts}) >= 2


def test_no_prompt_repeats_and_a_scene_quotes_the_premise_at_most_once():
    scenes = drafted(FIVE, 9)
    used = [part.idea.key for part in parts(scenes)] + [scene.frame.key for scene in scenes]
    assert len(set(used)) == len(used)
    told = [scene.frame.text + "".join(p.idea.text for p in scene.parts) for scene in scenes]
    for quote in (SALT.premise[:-1], SALT.setting[:-1]):
        assert max(text.count(quote) for text in told) == 1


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
    assert {part.stones for part in parts(drafted(STORMAN, 3, roles={0: Role(4, -2)}))} == {0}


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
