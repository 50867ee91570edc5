import random

import pytest

from heartbreaker.rules.editing import Editing
from heartbreaker.rules.merging import Clash, Merger, watching_joins

BASE = "Tam keeps the ford. He is tall. He owes us."


def text(base, mine, theirs, settle=""):
    with Editing({"notes": base}, settle) as edit:
        return edit.text("notes", mine, theirs)


def clash_of(merge, *args):
    with pytest.raises(Clash) as raised:
        merge(*args)
    return raised.value


@pytest.mark.parametrize(
    ("keep", "middle"),
    [("mine", "He is thin."), ("theirs", "He is short."), ("both", "He is short. He is thin.")],
)
def test_a_clash_costs_only_the_sentence_that_clashed(keep, middle):
    mine = "Tam keeps the bridge. He is thin. I like him. He owes us."
    theirs = "Tam keeps the ford. He is short. He paid."
    clash = clash_of(text, BASE, mine, theirs)
    assert clash.clashes == ["The notes: you wrote “He is thin.”, but it is now “He is short.”"]
    assert (clash.field, clash.detail.endswith(f"It now reads: “{theirs}”")) == ("notes", True)
    merged = text(BASE, mine, theirs, clash.choices[keep])
    assert merged == f"Tam keeps the bridge. {middle} I like him. He paid."


def test_a_choice_settles_only_the_clash_that_was_shown():
    choice = clash_of(text, "A.", "B.", "C.").choices["theirs"]
    assert "“D.”" in clash_of(text, "A.", "B.", "D.", choice).detail


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("", "Wants revenge", "40 crowns", "40 crowns\n\nWants revenge"),
        ("", "4", "40 crowns", "40 crowns\n\n4"),
        ("", "A prompt. Mine.", "A prompt.", "A prompt. Mine."),
        ("A.", "A. Same. Mine", "A. Same. Theirs", "A. Same. Theirs\n\nMine"),
        ("A.\r\nB.", "A.\r\nB.", "C.", "C."),
        ("一。", "一。二。", "一。三。", "一。三。二。"),
    ],
)
def test_additions_are_kept_once_and_apart(base, mine, theirs, merged):
    assert text(base, mine, theirs) == merged


def test_removing_what_the_other_reworded_is_a_clash():
    removed, reworded = "Tam keeps the ford. He is tall.", BASE.replace("owes", "paid")
    assert clash_of(text, BASE, removed, reworded).clashes == [
        "The notes: you removed what is now “He paid us.”"
    ]
    assert clash_of(text, BASE, reworded, removed).clashes == [
        "The notes: you wrote “He paid us.”, but that part has been removed."
    ]


@pytest.mark.parametrize("shape", ["Owes {} crowns", "- Owes {}.", "| Tam | {} |"])
def test_two_wordings_of_a_line_each_keep_their_line(shape):
    base, mine, theirs = map(shape.format, (40, 4, 50))
    with pytest.raises(Clash) as clash:
        text(base, mine, theirs)
    assert text(base, mine, theirs, clash.value.choices["both"]) == f"{theirs}\n{mine}"


def test_no_new_sentence_is_lost_or_run_into_another():
    chance = random.Random(12)

    def edited(base, who):
        out = []
        for number, sentence in enumerate(base):
            new = f"{who} {number}."
            out += chance.choice([[sentence]] * 4 + [[], [new], [sentence, new], [new, sentence]])
        return out or [f"{who}."]

    for _ in range(400):
        base = [f"Old {number}." for number in range(chance.randint(1, 6))]
        sides = base, edited(base, "Mine"), edited(base, "Theirs")
        texts = [chance.choice([" ", "\n"]).join(side) for side in sides]
        try:
            merged = text(*texts)
        except Clash as clash:
            merged = text(*texts, clash.choices["both"])
        assert all(each in merged for each in {*sides[1], *sides[2]} - {*base}), texts
        assert all(word.count(".") == word.endswith(".") for word in merged.split()), texts


def test_what_was_not_seen_is_replaced_and_what_was_not_sent_stays():
    with Editing() as edit:
        assert (edit.text("notes", " B ", "A"), edit.text("notes", None, "A")) == ("B", "A")
        assert (edit.line("title", " B ", "A"), edit.line("title", None, "A")) == ("B", "A")
        assert (edit.value("n", None, 1), edit.value("n", None, 1, clear=True)) == (1, None)
        assert (edit.members("cast", [2], [1]), edit.members("cast", None, [1])) == ([2], [1])


@pytest.mark.parametrize("seen", ["1,2,3", [1, 2, 3]])
def test_both_sides_additions_to_a_set_and_removals_stand(seen):
    assert Editing({"cast": seen}).members("cast", [1, 2, 4, 6], [2, 3, 5, 6]) == [2, 5, 6, 4]


@pytest.mark.parametrize(
    "seen", [{"stones-1": "2", "stones-2": "", "stones-3": "1"}, {"stones": {1: 2, 2: None, 3: 1}}]
)
def test_a_grid_is_merged_cell_by_cell(seen):
    def grid(mine, settle=""):
        with Editing(seen, settle) as edit:
            return edit.grid("stones", mine, {1: 5, 2: 4, 3: 1}, "Stones on {}".format)

    assert grid({1: 2, 2: None, 3: None}) == {1: 5, 2: 4, 3: None}
    clash = clash_of(grid, {1: 3, 3: 0})
    assert clash.clashes == ["Stones on 1: you wrote “3”, but it is now “5”."]
    assert (clash.field, list(clash.choices)) == ("stones-1", ["mine", "theirs"])
    assert grid({1: 3, 3: 0}, clash.choices["theirs"]) == {1: 5, 3: 0}


@pytest.mark.parametrize(
    ("mine", "theirs", "is_joined"),
    [
        ("- Rope\n- Tom\n- Oil", "- Axe\n- Rope\n- Tom", True),
        ("- Tom", "- Tom\n- [x] Rope", True),
        ("- Rope\n- Tom", "- Axe\n- Rope\n- Tom", False),
        ("- Rope\n- Tom\n- Oil", "- Rope\n- Tom", False),
        ("- Rope\n- Tam", "- Rope\n- Tim", False),
    ],
)
def test_a_watcher_hears_of_a_text_that_is_not_what_its_editor_chose(mine, theirs, is_joined):
    with watching_joins() as joined:
        Merger(give_way=True).text("The notes", "- Rope\n- Tom", mine, theirs)
    assert joined == (["The notes"] if is_joined else [])
