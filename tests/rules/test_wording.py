import pytest

from heartbreaker.rules.errors import Missing
from heartbreaker.rules.wording import counted, listed, short_names


@pytest.mark.parametrize(
    ("names", "words"),
    [([], ""), (["Tam"], "Tam"), (["Tam", "Ketta"], "Tam and Ketta"), ([4, 1, 6], "4, 1 and 6")],
)
def test_a_list_reads_as_in_a_sentence(names, words):
    assert listed(names) == words


@pytest.mark.parametrize("plural", ["boxes", "successes"])
def test_a_count_takes_its_plural(plural):
    one = plural.removesuffix("es")
    assert (counted(1, one), counted(2, one)) == (f"1 {one}", f"2 {plural}")
    assert counted(0, "stone") == "0 stones"


def test_what_is_missing_and_what_is_hidden_are_told_alike():
    words = "There is nothing here, or it is not yours to see."
    missing = Missing()
    assert (missing.code, missing.detail, str(missing)) == ("not_found", words, words)


def test_a_short_name_is_a_first_word_that_names_one_person():
    short = {"Storman the Bold": "Storman", "Max, Son of Ur": "Max", "Bjørn Ó Néill": "Bjørn"}
    short["Doctor Sabeth Quill"] = "Sabeth"
    whole = [
        "Queen of Air",
        "Sir Kay",
        "The Nameless",
        "J. Smith",
        "Tam Lin",
        "Tam Roe",
        "龍",
        ",, x",
    ]
    assert short_names([*short, *whole]) == short | {name: name for name in whole}
