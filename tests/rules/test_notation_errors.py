"""What cannot be read is refused, with the line and the cause."""

import codecs

import pytest

from heartbreaker.rules.notation import MAX_BYTES, decode, read
from tests.rules.refusals import problem

CATEGORIES = (
    "is not a category. Use one of: Personality, Childhood History, Adult History, Profession, "
    "Connections, Knowledge, Powers and Skills, Life, Treasure."
)
NO_BOXES = "has no boxes. A trait needs at least one, such as “Rivers [ ][ ]”"
STRAY = f"{NO_BOXES}."
BAD_LIFE = "Life is boxes alone, such as “Life [ ][ ][ ][ ]”."
RATINGS = "Ratings are each named once, such as “Good 2, Evil 0, Law 1, Chaos 1”."
NO_LIFE = "“Ann” has no Life, such as “Life [ ][ ][ ][ ]”."

# A bar stands for the end of a line.
REFUSED = [
    ("Life [ ]", "no_name", 1, "The character’s name must come first, on its own line."),
    ("Ann|Spells: Fire [ ]|Life [ ]", "unknown_category", 2, f"“Spells” {CATEGORIES}"),
    ("Ann|Life [ ]|Spells:|Fire [ ]", "unknown_category", 3, f"“Spells” {CATEGORIES}"),
    (
        "Ann|Profession: Smith [ ]|Spells: Fire|Life [ ]",
        "unknown_category",
        3,
        f"“Spells” {CATEGORIES}",
    ),
    ("Ann|Spells: Fire 2|Life 4", "unknown_category", 2, f"“Spells” {CATEGORIES}"),
    ("Ann|Life □|Spells: Fire □□", "unknown_category", 3, f"“Spells” {CATEGORIES}"),
    ("Ann|Spells - Fire [ ]|Life [ ]", "unknown_category", 2, f"“Spells” {CATEGORIES}"),
    ("Ann|Life\t[ ]|Spells\tFire\t[ ]", "unknown_category", 3, f"“Spells” {CATEGORIES}"),
    (
        "Ann|Profession\tSmith\t[ ]|Spells\tFire\t[ ]",
        "unknown_category",
        3,
        f"“Spells” {CATEGORIES}",
    ),
    ("Ann|Knowledge: Ores|Spells: Fire [ ]|Life [ ]", "no_boxes", 2, f"“Ores” {NO_BOXES}."),
    ("Ann|Knowledge: Old|Ores [ ], Xenia|Life [ ]", "no_boxes", 3, f"“Xenia” {NO_BOXES}."),
    ("Ann|Knowledge: Ores 2|Life [ ]", "no_boxes", 2, f"“Ores 2” {NO_BOXES}."),
    ("Ann|Knowledge: Ores [ ]|Life four", "bad_life", 3, BAD_LIFE),
    ("Ann|Life [ ][ ] and a scar", "bad_life", 2, BAD_LIFE),
    ("Ann|Knowledge:|Ores [ ]|Spells:|Fire [ ]", "unknown_category", 4, f"“Spells” {CATEGORIES}"),
    (
        "Ann|Knowledge: Ores [ ]|Fire [ ]",
        "no_category",
        3,
        "“Fire [ ]” is under no category. Start it with one, such as “Knowledge:”.",
    ),
    ("Ann|Knowledge: Ores [ ], Xenia|Life [ ]", "no_boxes", 2, f"“Xenia” {NO_BOXES}."),
    (f"Ann|Knowledge: {'x' * 60}|Life [ ]", "no_boxes", 2, f"“{'x' * 60}” {NO_BOXES}."),
    (f"Ann|Knowledge: {'x' * 61}|Life [ ]", "no_boxes", 2, f"“{'x' * 60}…” {NO_BOXES}."),
    ("Ann|Knowledge:|Ores|Life [ ]", "no_boxes", 3, f"“Ores” {STRAY}"),
    ("Ann|Life [ ]|Knowledge:|Ores|Fire [ ]", "no_boxes", 4, f"“Ores” {STRAY}"),
    ("Ann|Life [ ]|Knowledge:|Siege: Walls", "no_boxes", 4, f"“Siege: Walls” {STRAY}"),
    ("Ann|Life [ ]|Knowledge:|Ores [ ]|Fire||Bo|Life [ ]", "no_boxes", 5, f"“Fire” {STRAY}"),
    ("Ann|Knowledge: Ores [ ]", "no_life", 1, NO_LIFE),
    ("Ann|Knowledge: Ores [ ]|Bo|Knowledge: Ores [ ]|Life [ ]", "no_life", 1, NO_LIFE),
    (
        "Ann|Knowledge: [ ]|Life [ ]",
        "no_trait_name",
        2,
        "There are boxes here with no name before them, as in “Rivers [ ][ ]”.",
    ),
    (
        "Ann|Knowledge: Ores [ ]|Knowledge: ORES [ ]|Life [ ]",
        "named_twice",
        3,
        "“ORES” is named twice in Knowledge.",
    ),
    ("Ann|Life [ ]|Treasure (Axe): A [ ], a [ ]", "named_twice", 3, "“a” is named twice in Axe."),
    (
        "Ann|Life [ ]|Treasure (Axe): A [ ]|Treasure (Axe): B [ ]",
        "named_twice",
        4,
        "“Axe” is named twice in the Treasure.",
    ),
    (
        "Ann|Life [ ]|Treasure: Sharp [ ]",
        "no_item_name",
        3,
        "Name the item, such as “Treasure (Lantern): …”.",
    ),
    ("Ann|Life [ ]|Treasure (Axe):", "empty_item", 3, "The item “Axe” needs at least one trait."),
    ("Ann|Life: 4|Knowledge: Ores [ ]", "bad_life", 2, BAD_LIFE),
    (
        "Ann|Life [x]",
        "no_life_left",
        2,
        "A living character has an unchecked Life box: only a conflict takes the last.",
    ),
    (f"Ann|Life {'☐' * 201}", "bad_boxes", 2, "“Life” has 201 boxes; a trait has from 1 to 200."),
    ("Ann|Life [ ]|Life [ ]", "given_twice", 3, "“Ann” already has Life."),
    ("Ann|Life [ ]|Rewards: 1|Rewards: 2", "given_twice", 4, "“Ann” already has Rewards."),
    ("Ann|Life [ ]|Ratings:", "bad_ratings", 3, RATINGS),
    ("Ann|Life [ ]|Ratings: Good 1, Good 2", "bad_ratings", 3, RATINGS),
    ("Ann|Life [ ]|Ratings: Good 1, Luck 2", "bad_ratings", 3, RATINGS),
    ("Ann|Life [ ]|Rewards: two", "bad_rewards", 3, "Rewards are a number, such as “Rewards: 2”."),
    ("Ann|Life [ ]|Rewards: 100001", "bad_rewards", 3, "Rewards run from 0 to 100,000."),
    ("Ann|Li\x00fe [ ]", "not_text", 2, "There is a control character here. Is this plain text?"),
    ("Ann|Life [ ]|" * 101, "too_many_characters", 201, "A file may hold at most 100 characters."),
    ("|" * 20_001, "too_many_lines", 20_001, "A file may have at most 20,000 lines."),
]


@pytest.mark.parametrize(("text", "code", "line", "cause"), REFUSED, ids=[r[1] for r in REFUSED])
def test_a_refusal_names_the_line_and_the_cause(text, code, line, cause):
    refusal = (400, code, f"Line {line}: {cause}", "notation", None)
    assert problem(read, text.replace("|", "\n")) == refusal


@pytest.mark.parametrize("text", ["", " \n", "Dear Tam,\nSee you on Thursday."])
def test_a_file_with_no_character(text):
    detail = "There is no character here. A sheet is a name, then lines such as “Life [ ][ ]”."
    assert problem(read, text) == (400, "no_character", detail, "notation", None)


@pytest.mark.parametrize("data", [b"\x81\x8d\x81", codecs.BOM_UTF8 + b"\x81\x8d"])
def test_bytes_that_are_not_text(data):
    detail = "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as plain text."
    assert problem(decode, data) == (400, "not_text", detail, "notation", None)


def test_a_file_past_the_limit():
    refusal = (413, "too_large", "A file of sheets may be at most 1 MB.", "notation", None)
    assert len(decode(b" " * MAX_BYTES)) == MAX_BYTES
    assert problem(decode, b" " * (MAX_BYTES + 1)) == refusal
    assert problem(read, " " * (MAX_BYTES + 1)) == refusal


def test_a_stray_zero_is_blamed_on_its_line_and_not_taken_for_utf_16():
    text = decode(b"Ann\nKnowledge: Or\x00es [ ]\nLife [ ]\n")
    assert problem(read, text)[2].startswith("Line 2: There is a control character")
