import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.text.folding import excerpt, fold, has_all, in_natural_order, words_of


def marked(text, query, **options):
    pieces = excerpt(text, words_of(query), **options)
    return "".join(f"[{piece.text}]" if piece.matched else piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Bjørn Ó Néill", "neill BJORN"),
        ("Bjorn O Neill", "Néill bjørn"),
        ("Ne\u0301ill", "néill"),
        ("Straße", "STRASSE"),
        ("İstanbul", "istanbul"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσεύς"),
        ("赤い龍が来た", "龍"),
        ("D&D / Achilles’ <b>", "achilles' <b>"),
        ("---", "---"),
    ],
)
def test_case_and_accents_are_ignored(text, query):
    assert has_all(text, words_of(query))


def test_every_word_must_be_there():
    assert not has_all("The Grey Abbot", words_of("grey monk"))


def test_an_excerpt_marks_the_original_letters():
    assert marked("Große Ænne met Bjørn", "aenne bjorn") == "Große [Ænne] met [Bjørn]"


def test_an_excerpt_of_a_long_text_is_cut_around_the_match():
    shown = marked("a" * 500 + "龍" + "b" * 500, "龍", length=60)
    assert shown == "…" + "a" * 50 + "[龍]" + "b" * 9 + "…"


@settings(max_examples=60)
@given(st.text(max_size=40))
def test_any_text_finds_itself(text):
    assert has_all(text, words_of(text))
    assert fold(text + "é") == fold(text) + "e"
    assert "".join(p.text for p in excerpt(text, words_of(text))) == " ".join(text.split())


@pytest.mark.parametrize(
    "query", ['"old ford"', "ford, red", "ford,red", "“door beside” red!", '"a red']
)
def test_phrases_are_found_and_punctuation_is_ignored(query):
    assert has_all("A red door, beside the old ford", words_of(query))


@pytest.mark.parametrize("query", ['"ford old"', '"red ford"', "d&d"])
def test_a_phrase_keeps_its_words_together(query):
    assert not has_all("A red gate beside the old ford", words_of(query))


def test_a_phrase_is_marked_whole():
    assert marked("By the old, old ford.", '"old ford"') == "By the old, [old ford]."


def test_numbers_in_names_sort_by_value():
    names = sorted(["session 10", "Zed", "Session 2", "Écho", "2 rivers"], key=in_natural_order)
    assert names == ["2 rivers", "Écho", "Session 2", "session 10", "Zed"]
