"""The content of `seeds/stories/`, all of it, against what its slots promise."""

import re
from dataclasses import astuple

import pytest

from heartbreaker.rules.prep.kinds import StoryKind
from heartbreaker.rules.prep.plots import PlotParts
from heartbreaker.rules.prep.prompts import Backdrop, Slant, Subject
from heartbreaker.rules.prep.scripts import CLUES, Sketch, Writer
from heartbreaker.rules.sheet import Category
from heartbreaker.seed_data.stories import storybook

BOOK = storybook()
ANGLES = [angle for deck in BOOK.angles.values() for angle in deck]
TROUBLES = {scene.trouble for scene in BOOK.scenes.values()}
TEXTS = [
    text
    for each in (*BOOK.scenes.values(), *BOOK.schemes.values(), *BOOK.genres.values(), *ANGLES)
    for part in astuple(each)
    for text in (part if isinstance(part, list) else [part])
    if isinstance(text, str)
]


@pytest.mark.parametrize("kind", StoryKind)
def test_every_scene_and_angle_can_be_worded_with_every_scheme(kind):
    subject = Subject("Ann", Category.TREASURE, "Shines", item="Lamp")
    schemes = [key for key in BOOK.schemes if key.startswith(kind)]
    for number, scene in enumerate(each for each in BOOK.scenes.values() if kind in each.kinds):
        keys = [angle.key for angle in ANGLES if angle.key.startswith(scene.trouble)]
        for scheme, terrain in zip(schemes, BOOK.genres[kind].terrains, strict=False):
            plot = PlotParts(kind, terrain, *"PVSZAX123", scheme=scheme)
            writer = Writer(plot, BOOK, party=["Ann"], backdrop=Backdrop())
            angles = {n: (subject, key) for n, key in enumerate(keys) if scheme == schemes[0]}
            script = writer.script(Sketch(scene, number, number % len(CLUES), "Ann", angles))
            assert [name for name, text in script.words.items() if not text] in ([], ["clue"])
            assert all("Ann" in angle.text for angle in script.angles.values())


def test_every_trouble_has_angles_for_every_sort_of_trait():
    sorts = {*Category, *Slant, *BOOK.subjects, *BOOK.tempers, "general"} - {"any"}
    assert {(trouble, sort) for trouble in TROUBLES for sort in sorts} <= set(BOOK.angles)
    assert len({angle.key for angle in ANGLES}) == len(ANGLES)
    assert max(len(angle.key) for angle in ANGLES) <= 80


def test_an_angle_gives_nobody_a_pronoun_and_leaves_the_trait_as_a_label():
    wrong = re.compile(r"\b(?:he|she|him|her|his|hers|himself|herself)\b|\{trait\}", re.I)
    assert [angle.key for angle in ANGLES if wrong.search(angle.text)] == []


def test_no_verb_shows_whether_the_villain_or_the_prize_is_one_or_many():
    subject = r"(?:^|[.:,] |\b(?:that|while|because|when|if|and|but) )\{(?:villain|prize|place)\}"
    wrong = re.compile(rf"{subject} (?:is|are|was|were|has|have|does|do|\w+[^s]s)\b")
    assert [text for text in TEXTS if wrong.search(text)] == []


def test_every_opening_names_a_character_and_every_scene_the_villain():
    for scene in BOOK.scenes.values():
        assert ("{who}" in scene.read) == (scene.beat == "opening"), scene.key
        assert "{villain}" in scene.read + scene.secrets + scene.stakes + scene.loss, scene.key
        assert not re.search(r"\{(aim|secret|doom_3)\}", scene.read + scene.stakes), scene.key


def test_how_a_scene_came_out_does_not_unmask_the_villain():
    quiet = [each for each in BOOK.scenes.values() if "{villain}" not in each.read + each.foe]
    assert [each.title for each in quiet if "{villain}" in each.won + each.lost] == []
