import re

import pytest

from heartbreaker.text.merging import join_edits, merge_text
from heartbreaker.text.splitting import sentences

BASE = "Tam keeps the ford. He is tall.\nHe owes us."


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        (BASE, "Gone.", "Gone."),
        ("Gone.", BASE, "Gone."),
        ("Gone.", "Gone.", "Gone."),
        (
            BASE.replace("ford", "bridge"),
            BASE.replace("tall", "short"),
            "Tam keeps the bridge. He is short.\nHe owes us.",
        ),
        (BASE + "\nA.", BASE + "\nB.", BASE + "\nA.\nB."),
        (BASE + "\n2. Rope", BASE + "\n2. Oil", BASE + "\n2. Oil\n2. Rope"),
        (BASE + " Dr. Ash lies.", BASE + " Dr. Elm hid.", BASE + " Dr. Ash lies. Dr. Elm hid."),
        (
            BASE + " Eat e.g. figs.",
            BASE + " Eat e.g. oats.",
            BASE + " Eat e.g. figs. Eat e.g. oats.",
        ),
        (BASE + " Sgt. Ash is.", BASE + " Sgt. Elm hid.", BASE + " Sgt. Ash is. Sgt. Elm hid."),
        (BASE.replace("tall", "thin"), BASE.replace("tall", "short"), None),
        ("Tam keeps the ford.", BASE.replace("owes", "paid"), None),
    ],
)
def test_both_edits_are_kept_unless_they_touch_one_sentence(mine, theirs, merged):
    assert merge_text(BASE, mine, theirs) == merged


@pytest.mark.parametrize(
    ("base", "one", "other", "merged"),
    [
        (
            "## Tom\nTall.",
            "\n\n## Bo\nKind.",
            "\n\nA spy.",
            "\n\nA spy.\n\n## Bo\nKind.",
        ),
        (
            "## Loot",
            "\n- Oil\n\n## Foes\n- Tom",
            "\n- Oil\n- Rope",
            "\n- Oil\n- Rope\n\n## Foes\n- Tom",
        ),
        ("Runes.", "\n```\n# One\n```", "\nOdd.", "\nOdd.\n```\n# One\n```"),
        ("- Axe", "\n- Rope", "\n  - cursed", "\n  - cursed\n- Rope"),
        ("Allies:\n- Tam", "\nFoes:\n- Ash", "\n- Mira", "\n- Mira\nFoes:\n- Ash"),
        ("## Ash", "\n## Tam\n- Bow\n- Oil", "\n- Oil", "\n- Oil\n## Tam\n- Bow\n- Oil"),
        ("Ash stole.", "\nTam sang. Dead.", " Dead.", " Dead.\nTam sang. Dead."),
    ],
)
def test_an_addition_stays_with_its_heading_or_item(base, one, other, merged):
    assert merge_text(base, base + one, base + other) == base + merged
    assert merge_text(base, base + other, base + one) == base + merged


@pytest.mark.parametrize("added", [" She lies.", "\n  - A spy."])
@pytest.mark.parametrize(
    "theirs", ["- Ash lives.\n- Bo died.", "- Mira lives.\n- Ash lives.\n- Bo died."]
)
def test_words_added_to_an_item_that_has_gone_never_join_its_neighbour(added, theirs):
    base = "- Ash lives.\n- Mira lives.{}\n- Bo died."
    assert merge_text(base.format(""), base.format(added), theirs) is None


ASH, MIRA, BO = "## Ash\nA friend.\n\n", "## Mira\nThe smith.{}\n\n", "## Bo\nDead."


@pytest.mark.parametrize(
    ("base", "added", "theirs"),
    [
        (ASH + MIRA + BO, "\nA traitor.", ASH + BO),
        (ASH + MIRA + BO, " A traitor.", ASH + BO),
        (ASH + MIRA + BO, "\n### Debts", ASH + BO),
        (ASH + MIRA + BO, " A traitor.", MIRA + ASH + BO),
        (ASH + MIRA + BO, "\nA traitor.", ASH + "## Tom\nThe bard.\n\n" + BO),
        ("- Ash\n  - tall\n- Mira\n  - smith{}\n- Bo", "\n  - traitor", "- Ash\n  - tall\n- Bo"),
        ("Ash: friend.\nMira: smith.{}\nBo: dead.", " Owes me.", "Ash: friend.\nBo: dead."),
        ("Allies:\n- Tam\n\nFoes:\n- Ash{}", "\n- Mira", "Allies:\n- Tam"),
        ("**Allies**\n- Tam\n\n**Foes**\n- Ash{}", "\n- Mira", "**Allies**\n- Tam"),
        ("A.{}\n\nB.", " C.", "B."),
        ("- The miller{}\n- The smith", "\n  - owes us", "- The priest\n- The smith"),
        ("- Ash\n- Mira lives.{}\n- Bo", " She lies.", "- Ash\n- Tom sings.\n- Bo"),
    ],
)
def test_words_added_to_what_has_gone_clash_and_can_be_kept_with_it(base, added, theirs):
    base, mine, theirs = base.format(""), base.format(added), theirs.format("")
    assert merge_text(base, mine, theirs) is None
    assert join_edits(base, mine, theirs, lambda my, their: my) == mine
    assert join_edits(base, mine, theirs, lambda my, their: their) == theirs


def test_words_added_after_a_rewording_share_its_clash_with_a_cut():
    base = ASH + MIRA.format("") + BO
    mine = base.replace("The smith.", "The old smith. A traitor.")
    assert join_edits(base, mine, ASH + BO, lambda my, their: my) == mine
    assert join_edits(base, mine, ASH + BO, lambda my, their: their) == ASH + BO


@pytest.mark.parametrize(
    ("base", "added", "theirs"),
    [
        ("## Alive\n- Tam\n- Ash{}\n## Dead", "\n- Cy", "## Alive\n- Tam{}\n## Dead\n- Ash"),
        ("To do:\n- Rope{}\n\nDone:", "\n- Pay", "To do:{}\n\nDone:\n- Rope"),
        ("- Ash{}\n- Bo", "\n  - dead", "- Ash{}\n- Tam\n  - dead\n- Cy"),
    ],
)
def test_an_addition_keeps_its_place_when_its_neighbour_changes(base, added, theirs):
    merged = merge_text(base.format(""), base.format(added), theirs.format(""))
    assert merged == theirs.format(added)


def test_a_sentence_that_is_split_has_not_gone():
    base = "Tam owes 40 crowns and lives at the mill."
    halves = ["Tam owes 40 crowns.", "He lives at the mill."]
    merged = merge_text(base, " ".join(halves), base + " Ann knows.")
    assert sorted(sentences(merged)) == sorted([*halves, "Ann knows."])


def test_a_section_added_after_one_that_has_gone_is_no_clash():
    base, tom = ASH + MIRA.format("") + BO, "## Tom\nSings.\n\n"
    assert merge_text(base, base.replace(BO, tom + BO), ASH + BO) == ASH + tom + BO


@pytest.mark.parametrize("base", ["Tagebuch", "11. Mai\nRegen."])
def test_additions_that_differ_only_in_a_leading_number_are_both_kept(base):
    first, second = "\n\n12. Mai\nAnkunft.", "\n\n13. Mai\nAbreise."
    merged = merge_text(base, base + first, base + second)
    assert merged in (base + first + second, base + second + first)


def test_an_item_that_both_add_is_there_once_though_one_numbered_it_afresh():
    merged = merge_text("1. Axe", "1. Axe\n2. Rope", "1. Oil\n2. Axe\n3. Rope")
    assert merged == "1. Oil\n2. Axe\n3. Rope"


def test_an_opening_that_leads_on_is_kept_for_both():
    merged = merge_text("", "Owes approx. 2 horses.", "Owes approx. 40 crowns.")
    assert merged.count("Owes approx.") == 2


def test_the_same_words_under_two_headings_are_both_kept():
    merged = merge_text("## Ann\n## Bob", "## Ann\nDead.\n## Bob", "## Ann\n## Cid\nDead.")
    assert merged == "## Ann\nDead.\n## Cid\nDead."


def test_a_very_long_text_merges_edits_far_apart_and_takes_a_sprawling_one_whole():
    base = "".join(f"Line {number}.\n" for number in range(1000))
    theirs = base.replace("Line 500.", "Middle.")
    mine = base.replace("Line 0.", "First.").replace("Line 499.\n", "") + "Last.\n"
    assert merge_text(base, mine, theirs) == mine.replace("Line 500.", "Middle.")
    assert merge_text(base, re.sub("[159][.]", "!", base), theirs) is None


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("B. C. D. E. A. F.", "B. C. A. D. E. F."),
        ("B. C. D. E. A. F.", "B. C. D. E. F."),
        ("B. C. D. E. A. F.", "A, late. B. C. D. E. F."),
        ("A. B. D. C. E. F.", "A. C. B. D. E. F."),
    ],
)
def test_a_move_that_clashes_is_settled_whole(mine, theirs):
    base = "A. B. C. D. E. F."
    assert join_edits(base, mine, theirs, lambda my, their: my) == mine
    assert join_edits(base, mine, theirs, lambda my, their: their) == theirs


def test_a_move_merges_with_changes_to_other_sentences():
    merged = merge_text("A. B. C. D. E.", "B. C. D. E. A.", "A. B. C, late. D. E. F.")
    assert merged == "B. C, late. D. E. F. A."


def test_a_change_to_a_repeated_sentence_stays_under_its_own_name():
    base, mine = "Ann\nAlive.\n\nBob\nAlive.", "Cy\nAlive.\n\nAnn\nAlive."
    merged = merge_text(base, mine, base.replace("Alive", "Dead", 1))
    assert merged == "Cy\nAlive.\n\nAnn\nDead."


@pytest.mark.parametrize("after", ["", "\n\nThe end."])
@pytest.mark.parametrize("shape", ["\n\n{}\nDead.", "\n\n```\n{}\n```"])
def test_two_additions_that_end_alike_are_each_whole(shape, after):
    ann, bob = shape.format("Ann"), shape.format("Bob")
    merged = merge_text(f"Folk{after}", f"Folk{ann}{after}", f"Folk{bob}{after}")
    assert merged == f"Folk{ann}{bob}{after}"


@pytest.mark.parametrize(
    ("base", "one", "other", "merged"),
    [
        ("Rope\nOil\nAxe", "Rope\nAxe", "Rope\nOil", "Rope"),
        ("Rope\nOil", "Rope", "Map\nRope\nAxe\nOil", "Map\nRope\nAxe"),
        ("1. Rope\n2. Oil\n3. Axe", "1. Rope\n2. Axe", "1. Rope\n2. Oil", "1. Rope"),
        (
            "1. Rope\n2. Oil",
            "1. Map\n2. Rope\n3. Oil",
            "1. Rope\n2. Tar",
            "1. Map\n2. Rope\n3. Tar",
        ),
        ("1. A.\n2. C.", "1. A.\n2. B. C.", "1. C.", "2. B. C."),
        ("1. A. C.", "1. A. B. C.", "1. C.", "1. B. C."),
        ("A.", "1. A.", "B. A.", "1. B. A."),
        (
            "1. Hide.\n2. Run.",
            "1. Hide.\n2. Wait. Run.",
            "1. Hide.\n2. Pray.\n3. Run.",
            "1. Hide.\n2. Pray.\n2. Wait. Run.",
        ),
        ("- A. C.", "- A. B. C.", "- C.", "B.\n- C."),
        ("A.\n- B.\nC.", "A. - B.\nC.", "A.\n- B.\nD.", "A. - B.\nD."),
        ("A.\n\nB. C.", "A.\n\nC.", "A.\n\nB. D. C.", "A.\n\nD. C."),
        ("A. B. C.", "A, late. C.", "A. C.", "A, late. C."),
        ("A. B. C.", "A.\n\nB. C.", "A. B, late. C.", "A.\n\nB, late. C."),
        ("Tam lies", "Tam lies. Often", "Tam lies\nRope", "Tam lies. Often\nRope"),
        ("A.\n\nB.", "A. C.\n\nB.", "A.\n\nD. B.", "A. C.\n\nD. B."),
        ("甲。乙。丙。", "丁。戊。丙。", "甲。己。乙。丙。", "丁。己。戊。丙。"),
    ],
)
def test_neighbours_do_not_clash_over_the_space_between_them(base, one, other, merged):
    for mine, theirs in (one, other), (other, one):
        assert join_edits(base, mine, theirs, lambda my, their: "CLASH") == merged


@pytest.mark.parametrize("further", ["A, late.\nNew.\nB.", "A.\nNew.\nB, late.", "A.\nNew."])
def test_what_both_added_is_there_once_whatever_became_of_its_neighbours(further):
    assert merge_text("A.\nB.", "A.\nNew.\nB.", further) == further


def test_two_openings_of_one_item_leave_no_bullet_inside_a_line():
    assert merge_text("- C.", "- B. C.", "- A. C.") == "- A.\n- B. C."
