import pytest

from campaigns.text.merging import merge_text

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
