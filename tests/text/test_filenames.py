import pytest

from heartbreaker.text.filenames import FileNames, safe_name


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("D&D / Achilles’ <b>", "D&D Achilles’ b"),
        ("../../etc", "etc"),
        ("---", "---"),
        ("???", "Untitled"),
        ("con", "_con"),
        ("NUL.txt", "_NUL.txt"),
        ("Conan", "Conan"),
        ("[[a|b]] #c", "a b c"),
        ("龍" * 200, "龍" * 33),
    ],
)
def test_a_name_is_safe_on_any_disk(name, safe):
    assert safe_name(name) == safe


def test_names_that_a_disk_would_confuse_are_numbered():
    names = FileNames()
    claimed = [names.claim(name) for name in ("Tam", "tam", "Tam?", "Tam 2")]
    assert claimed == ["Tam", "tam 2", "Tam 3", "Tam 2 2"]
