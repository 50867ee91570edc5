from dataclasses import replace

import pytest

from heartbreaker.rules.changes import Change, changes
from heartbreaker.rules.sheet import Category, Item, Ratings, Tag, Trait
from tests.rules.sheets import YSOLDE, edited

(LANTERN,) = YSOLDE.items
ROPE = Item("Rope", (Trait(Category.TREASURE, "Long", 3),))


def test_an_untouched_sheet_has_no_changes():
    assert changes(YSOLDE, YSOLDE) == []
    assert changes(YSOLDE, replace(YSOLDE, ratings=None)) == []


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (replace(YSOLDE, name="Ys"), "renamed Ysolde Marrow to Ys"),
        (edited(YSOLDE, "Wry", name="Dry"), "renamed Wry to Dry"),
        (edited(YSOLDE, "Wry", tag=Tag.STRENGTH), "renamed Wry to Wry (Strength)"),
        (
            replace(YSOLDE, items=(replace(LANTERN, name="Lamp"),)),
            "renamed Lantern of Ash to Lamp",
        ),
    ],
)
def test_a_new_name_does_not_reshape(after, words):
    assert changes(YSOLDE, after) == [Change(words, reshapes=False)]


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (edited(YSOLDE, "Wry", boxes=2), ["Wry from 1 to 2 boxes"]),
        (edited(YSOLDE, "Life", checked=0), ["Life from 1 to 0 checked"]),
        (edited(YSOLDE, "Wry", category=Category.KNOWLEDGE), ["moved Wry to Knowledge"]),
        (edited(YSOLDE, "Proud"), ["removed Proud (Weakness)"]),
        (
            replace(YSOLDE, items=(ROPE,)),
            [
                "added Long with 3 boxes",
                "removed Shows Hidden Doors",
                "removed Never Gutters",
                "added the item Rope",
                "removed the item Lantern of Ash",
            ],
        ),
        (replace(YSOLDE, ratings=Ratings()), ["ratings set to Good 1, Evil 1, Law 1, Chaos 1"]),
        (replace(YSOLDE, rewards=0), ["Rewards from 2 to 0"]),
    ],
)
def test_everything_else_reshapes(after, words):
    assert changes(YSOLDE, after) == [Change(each, reshapes=True) for each in words]
