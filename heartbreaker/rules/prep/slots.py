"""Putting names into sentences, whatever the names are."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

_SLOT = re.compile(r"\{(\w+)\}(’s\b|\.)?")
_SENTENCE_START = re.compile(r"(?:^|[.?!]”? |“)$")
_MARKDOWN = re.compile(r"[\\`*\[]|~(?=~)|(?<![^\W_])_|_(?![^\W_])|^[-+>#=]")
_EPITHET = re.compile(r",| (?:the|of|de|von|van|in|with|from) ")


def fill(text: str, values: Mapping[str, str], *, markdown: bool = False) -> str:
    """In one pass, so that braces in a name stay text. So do its stars, in `markdown`."""

    def filled(slot: re.Match[str]) -> str:
        value, after = values[slot[1]], slot[2] or ""
        if _SENTENCE_START.search(text[: slot.start()][-3:]):
            value = value[:1].upper() + value[1:]
        if after == "." and value.endswith((".", "?", "!")):
            after = ""
        return (escaped(value) if markdown else value) + after

    return _SLOT.sub(filled, text)


def escaped(name: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", name)


def slots_in(text: str) -> list[str]:
    return [slot[1] for slot in _SLOT.finditer(text)]


def mid_sentence(name: str) -> str:
    """Such as "the Grey Abbot", from "The Grey Abbot"."""
    return re.sub(r"^(The|An?)(?= \S)", lambda article: article[0].lower(), name)


def head_of(plural: str) -> str:
    """Such as "bravos", from "hired bravos in yellow gloves". A proper name stays whole."""
    return _EPITHET.split(plural)[0].rpartition(" ")[2] if plural.islower() else plural


def short_names(names: Collection[str], titles: Collection[str]) -> dict[str, str]:
    """Such as "Brannoch", from "Dame Brannoch Vey". Two who would share one keep their own."""
    short = {name: _short(name, titles) for name in names}
    shared = Counter(short.values())
    return {name: name if shared[brief] > 1 else brief for name, brief in short.items()}


def _short(name: str, titles: Collection[str]) -> str:
    words = _EPITHET.split(name)[0].split()
    given = next((word for word in words if word.lower().rstrip(".") not in titles), "")
    is_a_name = len(given) > 2 and given[0].isupper() and given.replace("-", "").isalpha()
    return given if is_a_name and words[0].lower() not in ("the", "a", "an") else name
