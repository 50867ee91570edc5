"""Any sheet can be written and read back, and any text is read or refused."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.rules.errors import Problem
from heartbreaker.rules.notation import decode, read, write
from heartbreaker.rules.sheet import Category, Item, Ratings, Sheet, Tag, Trait
from heartbreaker.rules.text import one_line
from tests.rules.sheets import PARTY_TEXT, YSOLDE

PIECES = [
    *" \\[]()*_`'#=-+>•,;:.~☐☑x龍1\u200b\ufe0f\u0301",
    *("[ ]", "[x]", "[o]", "**", "'''", "```", "---", "1. ", "): ", "(Strength)", "(weakness)"),
    *(
        "□",
        "✅",
        "( )",
        "&amp;",
        "<br>",
        "<b>",
        "|",
        "、",
        "：",
        "\u200d",
        "\u200e",
        "🎭",
        " x3",
        " 3",
    ),
    *("Name: ", "Player: ", "Skills", " - ", "(edited)", "[[a|b]]", "[*]", "Sent from my phone"),
    *("Life", "Knowledge:", "Treasure (", "Ratings:", "Good 1", "Rewards", "Ann"),
]
AWKWARD = [
    *("D&D / Achilles’ <b>", "---", "龍", "Life", "Life [ ]", "Knowledge: Ores", "Ratings"),
    *("Calm (Strength)", "(Strength)", "a): b", "*Star*", "C:\\", ", and", "1. First", "A #"),
]
SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def tidy(text):
    with suppress(Problem):
        return one_line(text, "name")


def named(name, tag=None):
    traits = (
        Trait(Category.PERSONALITY, name, 2, 1, tag),
        Trait(Category.KNOWLEDGE, f"{name}!", 1),
        Trait(Category.KNOWLEDGE, name, 1),
        Trait(Category.LIFE, "Life", 4, 3),
    )
    item = Item(name, (Trait(Category.TREASURE, name, 3),))
    return Sheet(name, traits, (item,), Ratings(0, 1, 2, 3), 7)


def reads_back(sheet):
    readings = read(write(sheet) + write(sheet))
    return [(each.sheet, each.warnings) for each in readings] == [(sheet, ())] * 2


def test_an_ordinary_sheet_is_written_as_the_game_writes_it():
    assert write(YSOLDE) == PARTY_TEXT.split("\n\n")[1] + "\n"
    assert write(Sheet("Ann", (Trait(Category.LIFE, "Life", 1),))) == "Ann\nLife [ ]\n"


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_read_back(name):
    assert reads_back(named(name))


pieces = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@SEEDED
@given((pieces | st.text(max_size=12)).map(tidy).filter(bool), st.sampled_from([None, *Tag]))
def test_any_name_reads_back(name, tag):
    assert reads_back(named(name, tag))


@SEEDED
@given(st.lists(st.tuples(st.integers(0, len(PARTY_TEXT)), pieces | st.just("\n")), max_size=4))
def test_a_damaged_file_is_refused_or_gives_sheets_that_read_back(damage):
    text = PARTY_TEXT
    for place, piece in damage:
        text = text[:place] + piece + text[place + 1 :]
    readings = []
    with suppress(Problem):
        readings = read(text)
    assert all(reads_back(each.sheet) for each in readings)


@SEEDED
@given(st.binary(max_size=40))
def test_stray_bytes_are_refused_with_a_cause(data):
    with pytest.raises(Problem):
        read(decode(data))
