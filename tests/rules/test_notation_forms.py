"""Every way of writing a sheet reads the same."""

import re

import pytest

from heartbreaker.rules.notation import decode, read
from heartbreaker.rules.sheet import Category, Item, Ratings, Sheet, Tag, Trait
from tests.rules.sheets import PARTY_TEXT, STORMAN, STORMAN_TEXT, sheet

TEXT = """\
Zoë d’Ash
Personality: Patient (Strength) [ ][ ], Proud (Weakness) [x]
Childhood History: Barge [ ]
Adult History: Siege [ ]
Profession: Lamplighter [ ]
Connections: Tam, Warden (Ally) [ ][ ]
Knowledge: Siegecraft: Walls [ ], Gods (Weakness) [ ]
Powers and Skills: Speak [old] [x][x][ ]
Life [x][ ][ ]
Treasure (Lantern (lit)): Shows Doors [ ][ ], Burns [ ]
Ratings: Good 2, Evil 0, Law 1, Chaos 3
Rewards: 2
"""
ZOE = Sheet(
    "Zoë d’Ash",
    (
        Trait(Category.PERSONALITY, "Patient", 2, 0, Tag.STRENGTH),
        Trait(Category.PERSONALITY, "Proud", 1, 1, Tag.WEAKNESS),
        Trait(Category.CHILDHOOD_HISTORY, "Barge", 1),
        Trait(Category.ADULT_HISTORY, "Siege", 1),
        Trait(Category.PROFESSION, "Lamplighter", 1),
        Trait(Category.CONNECTIONS, "Tam, Warden (Ally)", 2),
        Trait(Category.KNOWLEDGE, "Siegecraft: Walls", 1),
        Trait(Category.KNOWLEDGE, "Gods (Weakness)", 1),
        Trait(Category.POWERS_AND_SKILLS, "Speak [old]", 3, 2),
        Trait(Category.LIFE, "Life", 3, 1),
    ),
    (
        Item(
            "Lantern (lit)",
            (Trait(Category.TREASURE, "Shows Doors", 2), Trait(Category.TREASURE, "Burns", 1)),
        ),
    ),
    Ratings(2, 0, 1, 3),
    2,
)
HEADING = r"^(?!Treasure)([A-Z][\w ]+):"
LISTED = r"^(Personality|Profession|Treasure \(.*\)): "

REWRITES = [
    *((r"^(?=.)", mark) for mark in ("", "- ", "* ", "+ ", "• ", "•", "> > ", "12. ", "\t", "*")),
    *((r"\A(.*)", name) for name in (r"## \1", r"# \1 #", r"== \1 ==", r"\1\n=====", r"-\1")),
    *((HEADING, rf"{mark}\1:{mark}") for mark in ("**", "*", "__", "`", "'''", "***")),
    (HEADING, r"**\1**:"),
    (HEADING, r"\1 :"),
    (HEADING, lambda found: found[0].upper()),
    (r"Life|Treasure|Strength|Good|Law", lambda found: found[0].swapcase()),
    ("Personality", "Personalities"),
    ("History", "Histories"),
    ("Profession", "Professions"),
    ("Connections", "Connection"),
    ("Ratings", "Rating"),
    *(("Powers and Skills", how) for how in ("Power/Skill", "Powers & Skills", "Powers / Skills")),
    *(("Life ", how) for how in ("Life: ", "Life", "Life:\n", "Life\nLife ")),
    (r"\], ", "]; "),
    (r"\], ", "],\n"),
    (r"\]$", "]."),
    (LISTED, r"\1:\n- "),
    (LISTED, r"### \1\n\n"),
    (r"(Ratings|Rewards): ", r"\1:\n"),
    (r"(\d), ", r"\1;\n"),
    (r"(Good|Evil|Law|Chaos) ", r"\1: "),
    *((r"\[ \]", box) for box in ("[]", "☐", "[\u00a0]")),
    *((r"\[x\]", box) for box in ("[X]", "☑", "☒", "☑\ufe0f", "[ x ]", "[✓]")),
    (r"\]\[", "]  ["),
    (" ", "\u00a0"),
    (": ", ":\u200b "),
    *(("\n", ending) for ending in ("\n\n", "\r\n", "\r", "  \n", "\u2028")),
    (r"\A", "Thursday night\nThe party\n\n"),
    (r"\A", "\ufeff"),
    (r"(?s)\A(.*)\Z", r"```text\n\1```"),
    ("Life", "---\nLife"),
]


@pytest.mark.parametrize(("pattern", "replacement"), REWRITES)
def test_each_form_reads_the_same_with_no_warning(pattern, replacement):
    text, changed = re.subn(pattern, replacement, TEXT, flags=re.MULTILINE)
    assert changed
    assert [(each.sheet, each.warnings) for each in read(text)] == [(ZOE, ())]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_reads_the_same(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


def test_a_file_holds_several_characters_under_a_title():
    readings = read(PARTY_TEXT + "\n---\n" + STORMAN_TEXT)
    assert [(each.sheet.name, each.titles, each.warnings) for each in readings] == [
        ("Ysolde Marrow", ("Thursday night party",), ()),
        ("Bjørn Ó Néill", (), ()),
        ("Storman the Bold", (), ()),
    ]
    assert readings[2].sheet == STORMAN


def test_a_name_may_look_like_a_divider():
    lives = "Life [ ]\nTreasure (A): B [ ]\n---\nTreasure (C): D [ ]\n"
    assert [each.sheet.name for each in read(f"***\n---\n{lives}===\n{lives}")] == ["---", "==="]


def test_a_backslash_makes_the_next_character_plain():
    odd = sheet("\\- A\\\\\nPersonality: \\[ ] \\龍 (Strength\\) [ ]\nLife [ ]")
    assert (odd.name, odd.traits[0].name, odd.traits[0].tag) == ("- A\\", "[ ] 龍 (Strength)", None)


def test_a_sheet_may_have_a_hundred_traits_of_fifty_boxes():
    traits = ", ".join(f"Lore {number} {'[ ]' * 50}" for number in range(100))
    assert sheet(f"Ann\nKnowledge: {traits}\nLife [ ]").usable_boxes == 5000


@pytest.mark.parametrize(
    ("lines", "names", "warning"),
    [
        (
            "Knowledge:\nSpells: Fire [ ]",
            ["Spells: Fire"],
            "Line 3: “Spells” is not a category, so it begins a trait’s name.",
        ),
        (
            "Knowledge: Ores [ ] Xenia [ ]",
            ["Ores", "Xenia"],
            "Line 2: “Xenia” follows no comma, and was read as a trait of its own.",
        ),
        (
            "Knowledge: Ores [o][ ]",
            ["Ores [o]"],
            "Line 2: “[o]” is not a box, and was read as part of a name.",
        ),
        ("Ratings: Good 2, Law 2", [], "Line 2: Not given, and read as 0: Evil, Chaos."),
    ],
)
def test_a_guess_comes_with_a_warning(lines, names, warning):
    (reading,) = read(f"Ann\n{lines}\nLife [ ]")
    assert [trait.name for trait in reading.sheet.under(Category.KNOWLEDGE)] == names
    assert reading.warnings == (warning,)


def test_good_and_evil_may_stand_alone():
    (reading,) = read("Ann\nLife [ ]\nRatings: Good 3, Evil 1")
    assert (reading.sheet.ratings, reading.warnings) == (Ratings(3, 1, 0, 0), ())


def test_words_between_two_sheets_are_not_dropped_in_silence():
    _, second = read("Ann\nKnowledge:\nOres [ ]\n\nLife [ ]\nA stray remark\nBo\nLife [ ]")
    assert second.warnings == ("Line 6: “A stray remark” was read as a title.",)
