"""Putting names into sentences, whatever the names are."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from heartbreaker.rules.wording import short_names

_SLOT = re.compile(r"\{(\w+)\}(’s\b|\.)?")
_SENTENCE_START = re.compile(r"(?:^|[.?!]”? |“)$")
_MARKDOWN = re.compile(r"[\\`*\[]|~(?=~)|(?<![^\W_])_|_(?![^\W_])|^[-+>#=]")
_EPITHET = re.compile(r",| (?:the|of|de|von|van|in|with|from) ")


def fill(text: str, values: Mapping[str, str], *, markdown: bool = False) -> str:
    """In one pass, so that braces in a name stay text. So do its stars, in `markdown`."""

    def filled(slot: re.Match[str]) -> str:
        value, after = values[slot[1]].replace("\n", " "), slot[2] or ""
        if _SENTENCE_START.search(text[: slot.start()][-3:]):
            value = value[:1].upper() + value[1:]
        if after == "." and value.endswith((".", "?", "!")):
            after = ""
        return (escaped(value) if markdown else value) + after

    return _SLOT.sub(filled, text)


def escaped(name: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", name.replace("\n", " "))


def quotation(words: str) -> re.Pattern[str]:
    """Finds them in Markdown, whether they were typed there or filled in."""
    words = words.rstrip(".") or words
    forms = (r"\s+".join(map(re.escape, each.split())) for each in (escaped(words), words))
    return re.compile("|".join(forms), re.IGNORECASE)


def slots_in(text: str) -> list[str]:
    return [slot[1] for slot in _SLOT.finditer(text)]


def mid_sentence(name: str) -> str:
    """Such as "the Grey Abbot", from "The Grey Abbot"."""
    return re.sub(r"^(The|An?)(?= \S)", lambda article: article[0].lower(), name)


def head_of(plural: str) -> str:
    """Such as "bravos", from "hired bravos in yellow gloves". A proper name stays whole."""
    return _EPITHET.split(plural)[0].rpartition(" ")[2] if plural.islower() else plural


def familiar_names(names: Collection[str], titles: Collection[str]) -> dict[str, str]:
    """Short names, without their titles: "Brannoch", from "Dame Brannoch Vey"."""
    untitled = {name: _untitled(name, titles) for name in names}
    short, shared = short_names(untitled.values()), Counter(untitled.values())
    return {name: name if shared[bare] > 1 else short[bare] for name, bare in untitled.items()}


def _untitled(name: str, titles: Collection[str]) -> str:
    title, _, rest = name.partition(" ")
    return _untitled(rest, titles) if title.lower() in titles and rest[:1].isupper() else name
