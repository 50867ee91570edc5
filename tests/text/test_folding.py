import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartbreaker.text.folding import excerpt, fold, has_all, words_of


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
