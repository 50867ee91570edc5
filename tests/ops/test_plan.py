import json

from click.testing import CliRunner

from heartbreaker.cli.plan import plan
from heartbreaker.resources import SEEDS

STORMAN, PARTY = (str(SEEDS / "sheets" / name) for name in ("storman.txt", "party.txt"))


def run(*args, input=None):
    return CliRunner().invoke(plan, args, input=input)


def test_both_samples_give_19_encounters_and_52_stones():
    found = json.loads(run(STORMAN, PARTY, "--json").stdout)
    assert (len(found["encounters"]), found["pool"]) == (19, 52)
    assert [
        (c["name"], c["stones"], c["cap"], len(c["warnings"])) for c in found["characters"]
    ] == [
        ("Storman the Bold", 15, 4, 3),
        ("Ysolde Marrow", 22, 4, 0),
        ("Bjørn Ó Néill", 15, 5, 1),
    ]
    assert found["encounters"][1] == {
        "character": "Storman the Bold",
        "category": "profession",
        "trait": "Necromancer",
        "boxes": 2,
    }


def test_treasure_can_be_counted():
    assert "The story: 20 encounters, 54 stones" in run(STORMAN, PARTY, "--treasure-in-plan").stdout


def test_the_table_shows_the_arithmetic_and_the_warnings():
    table = run(STORMAN).stdout
    assert "6 encounters, 15 stones (4×2 + 3 + 4), cap 4" in table
    assert "Warning: Adult History has 4 boxes; the budget is 2." in table


def test_standard_input_may_be_utf_16():
    found = json.loads(run("-", "--json", input="龍\nLife [ ][ ]".encode("utf-16")).stdout)
    assert (found["characters"][0]["name"], found["pool"]) == ("龍", 2)


def test_a_bad_file_names_itself_and_the_line_and_prints_no_plan(tmp_path):
    bad = tmp_path / "bad.txt"
    bad.write_text("Ann\nKnowledge: Ores\nLife [ ]")
    result = run(STORMAN, str(bad))
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{bad}: Line 2: “Ores” has no boxes." in result.stderr


def test_a_category_of_ones_own_is_accepted_when_it_is_named():
    text = "Hi all,\nAnn\nFaith: The Sun [ ][ ]\nOaths: Silence [ ]\nLife [ ][ ]\nNotes: tall"
    assert "Or accept it with --category." in run("-", input=text).stderr
    found = json.loads(
        run("-", "--json", "--category", "Faith", "--category", "Oaths", input=text).stdout
    )
    assert (found["pool"], found["encounters"][0]["category"]) == (4, "faith")
    remarks = [each for each in found["characters"][0]["warnings"] if "budget" not in each]
    assert [each.split(":")[0] for each in remarks[:2]] == ["Line 1", "Line 6"]
    assert "Every sheet has a row like" in run("-", "--category", "Life", input=text).stderr


def test_a_draft_is_printed_as_markdown():
    asked = (STORMAN, PARTY, "--draft", "Steal the Star of Azhar from Duke Veyl.")
    told = run(*asked, "--danger", "gentle").stdout
    assert told.startswith("# Heist: ")
    assert "- **Villain:** Duke Veyl" in told
    assert (told.count("Steal the Star"), told.count("\n  - *")) == (1, 19)
    assert told == run(*asked, "--danger", "gentle").stdout != run(*asked, "--seed", "2").stdout
    assert run(*asked, "--kind", "siege").stdout.startswith("# Siege: ")
    assert run(*asked, "--json").exit_code == 2
