"""Sheets as people really bring them: from a wiki, a chat, a mail or a spreadsheet."""

import json
import random
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from heartbreaker.rules import notation, planner
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import decode, read
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category
from tests.rules import forms
from tests.rules.sheets import PARTY_TEXT, STORMAN, STORMAN_TEXT, edited

FOLDER = Path(__file__).parent / "as_written"
CLEAN = (FOLDER / "clean.txt").read_text(encoding="utf-8")
WREN = read(CLEAN)[0].sheet
TICKED = edited(WREN, "River Tides", checked=1)
SKILLED = edited(WREN, "River Tides", category=Category.POWERS_AND_SKILLS)
LEFT_OUT = "is no part of the sheet, and was left out."
ONE_TRAIT = (
    "was read as one trait. If it is two, give each its own boxes; "
    "if it is one, a backslash before the comma says so."
)

SHEETS = {
    **dict.fromkeys(
        ["ballot-then-emoji-tick", "emoji", "squares", "tick-cross", "tick-star"], TICKED
    ),
    "entity-names": replace(edited(WREN, "Knots", name="Ropes & Knots"), name="Wren O'Ashby"),
    "skills-cat": edited(SKILLED, "Knots", category=Category.POWERS_AND_SKILLS),
    "forgot-box": edited(edited(WREN, "Bold"), "Vain", name="Bold, Vain"),
    "mixed-number": edited(edited(WREN, "River Tides"), "Knots", name="River Tides 3, Knots"),
    "cjk": read(
        "燕\nPersonality: 勇敢 [ ], 虚栄 [ ]\nProfession: 渡し守 [ ][ ]\n"
        "Knowledge: 潮 [ ][ ][ ], 縄 [ ]\nLife [ ][ ][ ][ ]"
    )[0].sheet,
}
WARNINGS = {
    "forgot-box": (f"Line 2: “Bold, Vain” {ONE_TRAIT}",),
    "mixed-number": (f"Line 4: “River Tides 3, Knots” {ONE_TRAIT}",),
    "mixed-box-x3": ("Line 4: “[ ] x3” was read as 3 boxes.",),
    "trailing-notes": (f"Line 6: “Notes: owes the miller a favour” {LEFT_OUT}",),
    "name-tagline": (
        "Line 1: “Wren Ashby” was taken as the character’s name.",
        f"Line 2: “A ferryman who owes the river” {LEFT_OUT}",
    ),
}


def only(text):
    (reading,) = read(text)
    return reading.sheet, reading.warnings


def test_the_clean_sheet_plans_as_its_note_says():
    assert (len(planner.required_encounters(WREN, Ruleset())), planner.cap(WREN)) == (3, 4)
    assert planner.stones(WREN, Ruleset()) == 9


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.txt")), ids=lambda file: file.stem)
def test_each_sample_gives_its_sheet_and_its_remarks(file):
    expected = SHEETS.get(file.stem, WREN), WARNINGS.get(file.stem, ())
    assert only(decode(file.read_bytes())) == expected


def test_forms_mixed_at_random_read_as_the_sheet_that_they_were_written_from():
    for seed in range(400):
        sheet, text = forms.as_written(random.Random(seed))
        assert only(text) == (sheet, ()), text


@pytest.mark.parametrize("quoting", ["", "> "])
def test_the_games_example_survives_a_mail_program_of_any_width(quoting):
    for width in range(32, 101):
        lines = forms.wrapped(STORMAN_TEXT.splitlines(), width)
        assert only("\n".join(quoting + line for line in lines)) == (STORMAN, ()), width


def test_a_break_may_fall_on_any_space_of_a_row():
    text = PARTY_TEXT.split("\n\n")[1]
    whole = only(text)
    for place in range(text.index("\n"), len(text)):
        if text[place] == " ":
            assert only(f"{text[:place]}\n{text[place + 1 :]}") == whole, text[: place + 1]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "<br />"),
        CLEAN.replace(": ", "    ").replace("Life ", "Life    "),
        CLEAN.replace("Knowledge:", "Knowledge (4):").replace(", ", " | "),
        CLEAN.replace("Knots", "[Knots](https://example.org/knots)"),
        CLEAN.replace("[ ]", "○").replace("Bold", "B\u2060o\u200dld"),
        CLEAN.replace("Wren Ashby", "Player: Sam\nCharacter: Wren Ashby"),
        "Wren Ashby,,\n"
        "Personality,Bold,1\n,Vain,1\nProfession,Ferryman,2\n"
        'Knowledge,"River Tides",3\nKnowledge,Knots,1\nLife,,4',
        "Wren Ashby\n[ ]\tBold\tPersonality\n[ ]\tVain\tPersonality\n[][]\tFerryman\tProfession\n"
        "[][][]\tRiver Tides\tKnowledge\n[ ]\tKnots\tKnowledge\n[][][][]\t\tLife",
        "| Name | Wren Ashby |\n|:--|--|\n| Personality | Bold [ ], Vain [ ] |\n"
        "| Ferryman | Profession | [ ][ ] |\n| Knowledge | River Tides [ ][ ][ ] | Knots [ ] |\n"
        "| Life | Life | [ ][ ][ ][ ] |",
    ],
)
def test_relatives_of_the_samples_read_the_same(text):
    assert only(text) == (WREN, ())


@pytest.mark.parametrize(
    "name",
    ["Knowledge - Arcane", "(x) marks it", "4 × 4", "Area 51", "Skills", "<b>x</b>", "A | B"],
)
def test_a_name_in_a_list_may_look_like_a_form(name):
    sheet, _ = only(f"Ann\nProfession:\n- {name} ☐☐\n■ Smith ☐\nLife ☐")
    assert [(each.name, each.boxes) for each in sheet.traits[:2]] == [(name, 2), ("Smith", 1)]


def test_a_sheet_in_the_middle_of_a_message_is_found():
    before = "Hi all,\nThings to do ✅\n- [ ] bring the dice\nHere she is:\n\n"
    assert only(f"{before}{CLEAN}\nSee you at 7,\nSam") == (
        WREN,
        (
            f"Lines 1 to 4: The text from “Hi all,” to “Here she is:” {LEFT_OUT}",
            f"Line 12: “See you at 7,” {LEFT_OUT}",
            f"Line 13: “Sam” {LEFT_OUT}",
        ),
    )


def test_a_wiki_page_may_use_a_categorys_name_for_its_prose():
    prose = "== Connections ==\nShe knows everyone on the river.\n"
    sheet, warnings = only(f"{prose}== Wren Ashby =={CLEAN.removeprefix('Wren Ashby')}{prose}")
    assert (sheet, [warning.split(":")[0] for warning in warnings]) == (
        WREN,
        ["Line 1", "Line 2", "Line 3", "Line 9"],
    )


def test_the_title_of_a_copied_wiki_page_is_the_name():
    banner = "Wren Ashby\nFrom AdamWiki\nJump to: navigation, search"
    assert only(CLEAN.replace("Wren Ashby", banner))[0] == WREN


def test_notes_stay_with_the_sheet_that_they_follow():
    text = "Ann\nKnowledge: Ores [ ]\nAge: 30\nLife [ ]\nNotes: tall\nRewards: 2\nP.S.: hi\n"
    ann, bo = read(f"{text}Bo\nLife [ ]")
    assert (ann.sheet.rewards, bo.sheet.name, bo.warnings) == (2, "Bo", ())
    assert ann.warnings == (f"Lines 3 to 7: The text from “Age: 30” to “P.S.: hi” {LEFT_OUT}",)


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        (
            "Wren Ashby\nThe Ferryman\nLife [ ]",
            "Line 2: “The Ferryman” was taken as the character’s name.",
        ),
        ("Wren Ashby\n\nValues\n\nLife [ ]", "Line 3: “Values” was taken as the character’s name."),
        ("Player: Sam\nLife [ ]", "Line 1: “Player: Sam” was taken as the character’s name."),
        (
            "Ann\nKnowledge: Ores\n\nFire [ ]\nLife [ ]",
            "Line 4: “Fire [ ]” was read as the rest of line 2.",
        ),
        ("Ann\nConnections: Hobble, Tam [ ]\nLife [ ]", f"Line 2: “Hobble, Tam” {ONE_TRAIT}"),
        ("Ann\nKnowledge: Ores 1 Fire 2\nLife 4", f"Line 2: “Ores 1 Fire” {ONE_TRAIT}"),
        (
            "Ann\nKnowledge: Ores 🔥[ ]\nLife [ ]",
            "Line 2: “🔥” was read as part of the name “Ores 🔥”. A checked box is “[x]”.",
        ),
        (
            "Ann\nKnowledge: Ores ✅, Fire [ ]\nLife [ ]",
            "Line 2: “✅” was read as part of the name “Ores ✅, Fire”. A checked box is “[x]”.",
        ),
    ],
)
def test_a_doubt_names_its_line(written, warning):
    assert warning in only(written)[1]


@pytest.mark.parametrize("name", ["שרה", "Иван", "\uf0b7", "می\u200cخواهم", "👩\u200d🔬"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_a_name_in_any_script_keeps_its_letters(name, encoding):
    text = CLEAN.replace("Vain", name)
    assert only(decode(text.encode(encoding))) == (edited(WREN, "Vain", name=name), ())


def names_in(sheet):
    return {sheet.name, *(each.name for each in (*sheet.all_traits, *sheet.items))} - {"Life"}


RELEASED = json.loads((FOLDER / "written-by-1.0.0.json").read_text(encoding="utf-8"))
# The same text as a sample that means something else, so only the stored form can tell.
MARKUP = {"R&amp;D", "Name: Ann", "A\u200eB"}


@pytest.mark.parametrize("name", RELEASED)
def test_what_the_first_release_wrote_reads_back(name):
    assert names_in(notation.read_stored(RELEASED[name])) == {name}
    if name not in MARKUP:
        assert [names_in(each.sheet) for each in read(RELEASED[name] * 2)] == [{name}] * 2


@pytest.mark.parametrize(
    ("cells", "warnings"), [("Marrow", [f"Line 1: “Marrow” {LEFT_OUT}"]), ("Player,Piet", [])]
)
def test_cells_after_the_name_are_not_dropped_in_silence(cells, warnings):
    text = f"Name,Ysolde,{cells}\nKnowledge,Rivers,[ ][ ]\nLife,Life,[ ][ ][ ]\n"
    assert [each for each in read(text)[0].warnings if each.startswith("Line 1")] == warnings


@pytest.mark.parametrize(("gap", "end"), [(",", "\r"), (", ", "\n"), (";", "\r\n")])
@pytest.mark.parametrize("order", [*permutations(range(3)), (3, 0, 1, 2)], ids=str)
def test_a_spreadsheet_reads_the_same_however_it_is_laid_out(order, gap, end):
    rows = [("Knowledge", "Rivers", "[ ][ ]", ""), ("Life", "Life", "[x][ ][ ]", "")]
    lines = ["Ysolde", *(gap.join(row[column] for column in order) for row in rows)]
    clean = "Ysolde\nKnowledge: Rivers [ ][ ]\nLife [x][ ][ ]"
    assert read(end.join(lines))[0].sheet == read(clean)[0].sheet


@pytest.mark.parametrize("rule", ["|-", '|- style="color: red"', "|---|:-:|"])
def test_a_rule_between_rows_is_passed_over(rule):
    assert only(CLEAN.replace("\nLife", f"\n{rule}\nLife")) == (WREN, ())


def test_a_trait_on_a_rules_line_is_not_dropped():
    with pytest.raises(Invalid, match=r"Line 5: .*Rope"):
        read(CLEAN.replace("\nLife", "\n|---|---| Rope [ ]\nLife"))
