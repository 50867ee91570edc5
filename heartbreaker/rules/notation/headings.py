"""Which words begin a row: a campaign's categories, Life, Treasure, Ratings and Rewards."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

from heartbreaker.rules.notation.boxes import BOX, COUNT, SIGN, has_box
from heartbreaker.rules.notation.marks import EMOJI
from heartbreaker.rules.sheet import FIXED, USUAL, Categories, Category

RATINGS = "ratings"
REWARDS = "rewards"
LONGEST = 100

_SHORT = {
    "Skills": Category.POWERS_AND_SKILLS,
    "Powers": Category.POWERS_AND_SKILLS,
    "Skills and Powers": Category.POWERS_AND_SKILLS,
    "Childhood": Category.CHILDHOOD_HISTORY,
    "Adulthood": Category.ADULT_HISTORY,
    "Personality Traits": Category.PERSONALITY,
}
_DECORATION = re.compile(rf"(?:{EMOJI} ?|[:;] ?)++")
_AFTER_LABEL = re.compile(rf"(?: ?{EMOJI})++$| ?\(\d+(?: boxes)?\)$")
_COLON = r" ?[:：]"
_DASH = r" [-–—=]{1,2}(?: |$)|[–—]"
_LABELLED = re.compile(rf"([^:：]{{1,{LONGEST}}}?){_COLON}")
_DASHED = re.compile(rf"(.{{1,{LONGEST}}}?)(?:{_DASH})")
_ITEM = re.compile(r"treasures? ?\((.*?)\) ?:", re.IGNORECASE)
_OTHER_ITEM = re.compile(rf"treasures? ?\((.*?)\)(?:{_COLON}|{_DASH}|$)", re.IGNORECASE)
_LIFE = re.compile(rf"(?:life|lives) ?(?={BOX}|(?P<new>\[$|(?:{SIGN} ?)++\W*+$|{COUNT}\.?$))", re.I)
_LIFE_LAST = re.compile(rf"((?:(?:{BOX}|{SIGN}) ?)++)life", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    """`sure` is false for a form that could also be someone's name, such as “Faith” or “Life 4”."""

    key: str
    rest: str
    item: str | None = None
    sure: bool = True
    dashed: bool = False
    decorated: bool = False


def folded(label: str) -> str:
    """Alike for every way of spelling one name: letter case, `&` or `/`, singular or plural."""
    text = unicodedata.normalize("NFKC", label).casefold().replace("’", "'").replace("_", " ")
    words = re.sub("[&/]", " and ", text).split()
    return " ".join(re.sub("ies$", "y", word).removesuffix("s") or word for word in words)


RESERVED = {folded(key): key for key in (*FIXED, RATINGS, REWARDS)} | {"live": Category.LIFE}
_SURE = RESERVED | {folded(each.name): each.key for each in USUAL}


class Headings:
    """A renamed category still answers to the game's name for it, unless another has taken that.

    `filed` gives the key under which to read a label that is no category.
    """

    def __init__(self, categories: Categories = USUAL, filed: Mapping[str, str] | None = None):
        self.categories = categories
        offered = {each.key for each in categories}
        others = {**_SHORT, **{each.name: each.key for each in USUAL}, **(filed or {})}
        self._keys = {folded(label): key for label, key in others.items() if key in offered}
        self._keys |= {folded(each.name): each.key for each in categories} | RESERVED

    def of(self, words: str) -> Heading | None:
        if found := self._undecorated(words):
            return found
        decoration = _DECORATION.match(words)
        found = self._undecorated(words[decoration.end() :]) if decoration else None
        # “□ Knowledge” is a trait with its box in front.
        if (
            not found
            or not decoration
            or (has_box(decoration[0]) and not re.search(":|：|]", words))
        ):
            return self._life_last(words)
        return replace(found, sure=False, decorated=True)

    def in_cells(self, cells: tuple[str, ...]) -> Heading | None:
        """A table has the category in one of its first three columns."""
        for place, cell in enumerate(cells[: 3 if len(cells) > 2 else 1]):
            if len(cells) > 1 and (found := self.of(cell)) and not found.rest:
                rest = " ".join(cells[:place] + cells[place + 1 :])
                return replace(found, rest=rest, sure=False)
        return None

    def _undecorated(self, words: str) -> Heading | None:
        if life := _LIFE.match(words):
            return Heading(Category.LIFE, words[life.end() :], sure=life["new"] is None)
        if item := _ITEM.match(words) or _OTHER_ITEM.match(words):
            rest = words[item.end() :].strip()
            sure = item.re is _ITEM or not (rest or ")" in item[1])
            return Heading(Category.TREASURE, rest, item[1], sure=sure)
        if labelled := _LABELLED.match(words):
            label, rest = labelled[1], words[labelled.end() :].strip()
            if found := self._named(label, rest) or self._named(_AFTER_LABEL.sub("", label), rest):
                return replace(found, sure=folded(label) in _SURE and labelled[0][-1] == ":")
        dashed = _DASHED.match(words)
        if dashed and (found := self._named(dashed[1], words[dashed.end() :].strip())):
            return replace(found, sure=False, dashed=True)
        return self._named(words, "") if len(words) <= LONGEST else None

    def _named(self, label: str, rest: str) -> Heading | None:
        key = self._keys.get(spelling := folded(label))
        return Heading(key, rest, sure=spelling in _SURE) if key else None

    def _life_last(self, words: str) -> Heading | None:
        found = _LIFE_LAST.fullmatch(words)
        return Heading(Category.LIFE, found[1].strip(), sure=False) if found else None


USUAL_HEADINGS = Headings()
