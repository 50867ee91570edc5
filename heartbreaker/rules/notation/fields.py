"""What follows a heading: traits with their boxes, Life, ratings or a number of Rewards."""

import re
from collections.abc import Callable, Iterator

from heartbreaker.rules.notation.lines import BOX, CHECKED, Line, quoted
from heartbreaker.rules.notation.marks import plain
from heartbreaker.rules.notation.outline import Section
from heartbreaker.rules.sheet import Category, Ratings, Tag, Trait
from heartbreaker.rules.validation import valid_ratings, valid_rewards, valid_trait

Warn = Callable[[str], None]

TAGGED = re.compile(r"(.+)\((strength|weakness)\)", re.IGNORECASE | re.ASCII)
_RUN = re.compile(rf"(?:{BOX} ?)++")
_ODD_BOX = re.compile(r"\[.\]")
_LIFE = re.compile(rf"((?:{BOX} ?)++)[,;.]?")
_RATING = re.compile(r"(good|evil|law|chaos) ?[:=]? ?(\d{1,9})(?!\d)[ ,;.]*", re.I | re.ASCII)
_REWARDS = re.compile(r"(\d{1,9})\.?")


def traits_on(line: Line, category: Category, warn: Warn) -> Iterator[Trait]:
    """A trait ends at its run of boxes, so its name may hold anything else."""
    start = 0
    for run in _RUN.finditer(line.text):
        written = line.text[start : run.start()]
        name = written.strip().lstrip(",; ") if start else written.strip()
        if not name:
            raise line.error("no_trait_name", "There are boxes here with no name before them.")
        if start and not written.startswith((",", ";")):
            warn(line.says(f"{quoted(name)} follows no comma, and was read as a trait of its own."))
        if odd := _ODD_BOX.search(name):
            warn(line.says(f"{quoted(odd[0])} is not a box, and was read as part of a name."))
        yield _trait(line, category, name, run[0])
        start = run.end()
    if rest := line.text[start:].strip(",;. "):
        raise line.error("no_boxes", f"{quoted(rest)} has no boxes. A trait needs at least one.")


def life_in(section: Section) -> Trait:
    found = _LIFE.fullmatch(_joined(section))
    if not found:
        raise section.head.error("bad_life", "Life is boxes alone, such as “Life [ ][ ][ ][ ]”.")
    return _trait(section.head, Category.LIFE, "Life", found[1])


def ratings_in(section: Section, warn: Warn) -> Ratings:
    text = _joined(section)
    pairs = _RATING.findall(text)
    points = {name.lower(): int(number) for name, number in pairs}
    if not points or len(points) < len(pairs) or _RATING.sub("", text):
        cause = "Ratings are each named once, such as “Good 2, Evil 0, Law 1, Chaos 1”."
        raise section.head.error("bad_ratings", cause)
    missing = [name for name in ("good", "evil", "law", "chaos") if name not in points]
    if missing not in ([], ["law", "chaos"]):
        warn(section.head.says(f"Not given, and read as 0: {', '.join(missing).title()}."))
    with section.head.blamed():
        return valid_ratings(Ratings(**points, **dict.fromkeys(missing, 0)))


def rewards_in(section: Section) -> int:
    found = _REWARDS.fullmatch(_joined(section))
    if not found:
        raise section.head.error("bad_rewards", "Rewards are a number, such as “Rewards: 2”.")
    with section.head.blamed():
        return valid_rewards(int(found[1]))


def _trait(line: Line, category: Category, name: str, run: str) -> Trait:
    tag = None
    if category is Category.PERSONALITY and (tagged := TAGGED.fullmatch(name)):
        name, tag = tagged[1], Tag(tagged[2].lower())
    boxes, checked = len(re.findall(BOX, run)), len(re.findall(CHECKED, run))
    with line.blamed():
        return valid_trait(Trait(category, plain(name), boxes, checked, tag))


def _joined(section: Section) -> str:
    return " ".join(line.text for line in section.lines).strip()
