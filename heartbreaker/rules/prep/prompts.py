"""Ideas for encounters: text with blanks, filled in from a trait and a story."""

import re
from dataclasses import dataclass
from enum import StrEnum

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import Category, Tag
from heartbreaker.rules.text import name_and_role

GENERAL = "general"
MAX_QUOTE = 140
BLANKS = ("who", "trait", "item", "setting", "premise")
PLOT_BLANKS = ("villain", "servants", "place", "prize", "foe", "spot", "bystander", "thing")


class Slant(StrEnum):
    """Which traits of its category a prompt suits."""

    ANY = "any"
    STRENGTH = "strength"
    WEAKNESS = "weakness"
    ALLY = "ally"
    ENEMY = "enemy"


SLANTS: dict[str, tuple[Slant, ...]] = {
    Category.PERSONALITY: (Slant.STRENGTH, Slant.WEAKNESS),
    Category.CONNECTIONS: (Slant.ALLY, Slant.ENEMY),
}

_BLANK = re.compile(r"\{(\w+)\}")
_SECOND_STOP = re.compile(r"(?<=[?!…]”)\.")
_HOSTILE = re.compile(r"\b(?:arch)?(?:enem(?:y|ies)|(?:foe|rival|betrayer)s?|nemesis)\b", re.I)
_ESTRANGED = re.compile(r"\b(?:ex|former|estranged|false|dead|late|lost)\b", re.I)
_FRIENDLY = re.compile(
    r"\b(?:all(?:y|ies)|(?:friend|apprentice|minion|servant|squire|mentor|patron|lover|companion"
    r"|partner|mother|father|sister|brother|daughter|son)s?|wife|husband|family)\b",
    re.I,
)


@dataclass(frozen=True)
class Prompt:
    """`topic` is a category, or the beat of a story that a scene's frame is for."""

    key: str
    topic: str
    slant: Slant
    title: str
    text: str


@dataclass(frozen=True)
class Subject:
    """The trait that an encounter must relate to."""

    who: str
    category: str
    trait: str
    tag: Tag | None = None
    item: str = ""

    @property
    def slant(self) -> Slant:
        if self.tag:
            return Slant(self.tag)
        _, role = self._name_and_role()
        if is_hostile(role):
            return Slant.ENEMY
        return Slant.ALLY if _FRIENDLY.search(role) and not _ESTRANGED.search(role) else Slant.ANY

    @property
    def blanks(self) -> dict[str, str]:
        return {"who": self.who, "trait": self._name_and_role()[0], "item": self.item}

    def _name_and_role(self) -> tuple[str, str]:
        is_connection = self.category is Category.CONNECTIONS
        return name_and_role(self.trait) if is_connection else (self.trait, "")


@dataclass(frozen=True)
class Backdrop:
    setting: str = ""
    premise: str = ""


def is_hostile(role: str) -> bool:
    return _HOSTILE.search(role) is not None


def word(text: str, blanks: dict[str, str], backdrop: Backdrop) -> str:
    """Fill the blanks in one pass, so that braces in a name stay text."""
    values = dict(blanks)
    for blank, told in (("setting", backdrop.setting), ("premise", backdrop.premise)):
        values[blank] = _quotable(told) or f"the {blank}"
        if not _quotable(told):
            text = text.replace(f": “{{{blank}}}”", "")
    return _SECOND_STOP.sub("", _BLANK.sub(lambda found: values[found[1]], text))


def check_prompt(category: str, slant: Slant, text: str) -> None:
    """What a campaign's own prompt must satisfy."""
    if slant is not Slant.ANY and slant not in SLANTS.get(category, ()):
        label = category.label if isinstance(category, Category) else "that category"
        detail = f"No trait of {label} is marked as {slant.title()}."
        raise Invalid("bad_slant", detail, field="slant")
    known = [blank for blank in BLANKS if blank != "item" or category is Category.TREASURE]
    known += PLOT_BLANKS
    for blank in _BLANK.findall(text):
        if blank not in known:
            listed = ", ".join(f"{{{each}}}" for each in known)
            raise Invalid("unknown_blank", f"{{{blank}}} is not one of {listed}.", field="text")


def _quotable(told: str) -> str:
    """The opening of a setting or premise, short enough to sit inside a sentence."""
    line = " ".join(told.partition("\n")[0].split())
    if len(line) <= MAX_QUOTE:
        return line.removesuffix(".")
    opening = line[:MAX_QUOTE]
    return opening.rpartition(". ")[0] or f"{opening.rpartition(' ')[0] or opening}…"
