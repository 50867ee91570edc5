import pytest

from heartbreaker.text.merging import merge_text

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
        (BASE.replace("tall", "thin"), BASE.replace("tall", "short"), None),
        ("Tam keeps the ford.", BASE.replace("owes", "paid"), None),
    ],
)
def test_both_edits_are_kept_unless_they_touch_one_sentence(mine, theirs, merged):
    assert merge_text(BASE, mine, theirs) == merged


def test_a_very_long_text_merges_small_edits_and_takes_a_sprawling_one_whole():
    base = "".join(f"Line {number}.\n" for number in range(1000))
    theirs = base.replace("Line 500.", "Middle.")
    first = base.replace("Line 0.", "First.")
    assert merge_text(base, first, theirs) == theirs.replace("Line 0.", "First.")
    assert merge_text(base, first.replace("Line 999.", "Last."), theirs) is None
