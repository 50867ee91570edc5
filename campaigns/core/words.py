"""Which of an act's changes are words that someone wrote. Only their author undoes those."""

from collections.abc import Iterable

from campaigns.models.tracking import Change

WORDS = {
    "characters.Character": {"name", "notes", "epitaph"},
    "characters.Item": {"name"},
    "characters.Trait": {"name", "tag"},
}

Word = tuple[str, int, str]
"""A model, a row and a field."""


def words_in(changes: Iterable[Change]) -> set[Word]:
    return {
        (label, pk, name)
        for done, label, pk, before in changes
        if done == "changed"
        for name in WORDS.get(label, set()) & set(before)
    }


def of_rows_made(changes: Iterable[Change]) -> set[Word]:
    made = ((label, pk) for done, label, pk, _ in changes if done == "made")
    return {(label, pk, name) for label, pk in made for name in WORDS.get(label, ())}


def without(words: set[Word], changes: Iterable[Change]) -> list[Change]:
    left = []
    for done, label, pk, before in changes:
        if done != "changed":
            left.append((done, label, pk, before))
        elif rest := {name: was for name, was in before.items() if (label, pk, name) not in words}:
            left.append((done, label, pk, rest))
    return left


def only_words(changes: list[Change]) -> bool:
    """Saving a sheet also numbers its traits afresh, which changes nothing."""
    words = words_in(changes)
    return bool(words) and all(
        set(before) == {"position"} for *_, before in without(words, changes)
    )
