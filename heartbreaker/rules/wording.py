"""Numbers and lists as they read in a sentence."""

import re
from collections import Counter
from collections.abc import Iterable

_TITLES = (
    "sir|dame|lord|lady|king|queen|prince(?:ss)?|duke|duchess|baron(?:ess)?|count(?:ess)?|captain"
    "|sergeant|master|mistress|doctor|professor|father|mother|brother|sister|friar|saint|uncle|aunt"
    "|granny|miss|mrs?|ms|dr"
)
# A title is dropped only from before two more words: "Sir Kay" stays, as "Mother Tallow" must.
_TITLE = re.compile(rf"^(?:{_TITLES})\.? (?=\S+ \S)", re.IGNORECASE)
# First words that nobody is called by.
_NOT_A_NAME = re.compile(
    rf"{_TITLES}|the|an?|of|old|young|big|little|mad|black|red|grey|von|van|de|la|le|el|al|.|.*\."
)


def counted(number: int, noun: str) -> str:
    """Such as "1 box", "2 boxes" or "3 stones"."""
    ending = "es" if noun.endswith(("x", "s")) else "s"
    return f"{number} {noun}" if number == 1 else f"{number} {noun}{ending}"


def listed(names: Iterable[object]) -> str:
    """Such as "Tam", "Tam and Ketta" or "4, 1 and 6"."""
    words = [str(name) for name in names]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def short_names(names: Iterable[str]) -> dict[str, str]:
    """What each goes by once introduced: the first word, if it is a name and nobody else's."""
    first = {name: _TITLE.sub("", name).partition(" ")[0].rstrip(",") for name in names}
    uses = Counter(first.values())
    return {
        name: word if uses[word] == 1 and word and not _NOT_A_NAME.fullmatch(word.lower()) else name
        for name, word in first.items()
    }
