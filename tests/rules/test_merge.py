from dataclasses import replace

import pytest

from heartbreaker.rules.sheet import Category, Ratings, Tag, Trait
from heartbreaker.rules.sheet_merging import SheetMerger
from tests.rules.sheets import YSOLDE, edited, trait

(LANTERN,) = YSOLDE.items


def merged(mine, theirs, base=YSOLDE):
    merge = SheetMerger()
    return merge.sheet(base, mine, theirs), merge.clashes


def adding(sheet, name, id=None):
    return replace(sheet, traits=(*sheet.traits, Trait(Category.KNOWLEDGE, name, 1, id=id)))


def item_named(sheet, name):
    return replace(sheet, items=(replace(sheet.items[0], name=name),))


EDITS = {
    "name": lambda sheet: replace(sheet, name="Ys"),
    "rewards": lambda sheet: replace(sheet, rewards=9),
    "good": lambda sheet: replace(sheet, ratings=replace(sheet.ratings, good=0)),
    "law": lambda sheet: replace(sheet, ratings=replace(sheet.ratings, law=3)),
    "boxes": lambda sheet: edited(sheet, "Wry", boxes=3),
    "checked": lambda sheet: edited(sheet, "Wry", checked=1),
    "tag": lambda sheet: edited(sheet, "Wry", tag=Tag.WEAKNESS),
    "category": lambda sheet: edited(sheet, "Lamplighter", category=Category.ADULT_HISTORY),
    "trait name": lambda sheet: edited(sheet, "Pole a Boat", name="Row"),
    "removal": lambda sheet: edited(sheet, "Rivers"),
    "item name": lambda sheet: item_named(sheet, "Lamp"),
    "item trait": lambda sheet: edited(sheet, "Never Gutters", boxes=4),
}


@pytest.mark.parametrize("mine", EDITS)
def test_edits_to_different_parts_are_both_kept(mine):
    for theirs in EDITS.values():
        both = EDITS[mine](theirs(YSOLDE))
        assert merged(EDITS[mine](YSOLDE), theirs(YSOLDE)) == (both, [])


def test_a_merge_keeps_the_ids():
    result, _ = merged(item_named(YSOLDE, "Lamp"), edited(YSOLDE, "Wry", boxes=2))
    assert [each.id for each in result.all_traits] == [each.id for each in YSOLDE.all_traits]
    assert result.items[0].id == LANTERN.id


def test_both_additions_are_kept_and_an_editor_cannot_claim_an_id():
    result, clashes = merged(adding(YSOLDE, "Mine", id=77), adding(YSOLDE, "Theirs", id=77))
    assert [(each.name, each.id) for each in result.traits[-2:]] == [("Theirs", 77), ("Mine", None)]
    assert clashes == []


@pytest.mark.parametrize(
    ("edit", "mine", "theirs", "label"),
    [
        (lambda name: replace(YSOLDE, name=name), "A", "B", "The name"),
        (lambda points: replace(YSOLDE, rewards=points), 5, 6, "Rewards"),
        (lambda good: replace(YSOLDE, ratings=Ratings(good, 0)), 5, 6, "Ratings, good"),
        (lambda boxes: edited(YSOLDE, "Wry", boxes=boxes), 2, 3, "Wry, boxes"),
        (lambda name: item_named(YSOLDE, name), "A", "B", "Lantern of Ash, name"),
    ],
)
def test_a_clash_is_named_and_keeps_what_was_typed(edit, mine, theirs, label):
    clash = f"{label}: you wrote “{mine}”, but it is now “{theirs}”."
    assert merged(edit(mine), edit(theirs)) == (edit(mine), [clash])


def test_removing_what_the_other_changed_is_a_clash():
    removed, changed = edited(YSOLDE, "Wry"), edited(YSOLDE, "Wry", boxes=2)
    assert merged(removed, changed) == (removed, ["Wry: you removed it, but it has been changed."])
    result, clashes = merged(changed, removed)
    assert clashes == ["Wry: you changed it, but it has been removed."]
    assert (trait(result, "Wry").boxes, trait(result, "Wry").id) == (2, None)


def test_ratings_merge_where_a_sheet_gave_none():
    bare = replace(YSOLDE, ratings=None)
    assert merged(YSOLDE, bare, base=bare) == (YSOLDE, [])
    assert merged(bare, YSOLDE, base=bare) == (YSOLDE, [])
    result, (clash,) = merged(YSOLDE, replace(YSOLDE, ratings=Ratings()), base=bare)
    assert result == YSOLDE
    assert clash.startswith("Ratings: you wrote")


def test_an_editor_who_gives_way_loses_only_what_clashed():
    mine = edited(edited(replace(YSOLDE, name="Mine", rewards=9), "Wry"), "Rivers", boxes=1)
    theirs = edited(edited(replace(YSOLDE, name="Theirs"), "Wry", boxes=2), "Rivers")
    assert SheetMerger(give_way=True).sheet(YSOLDE, mine, theirs) == replace(theirs, rewards=9)
