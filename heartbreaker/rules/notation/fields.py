"""What follows a heading: traits with their boxes, Life, ratings or a number of Rewards."""

import re
from collections.abc import Callable, Iterator

from heartbreaker.rules.notation.blocks import Section
from heartbreaker.rules.notation.boxes import SEPARATORS, Run, counts_in, runs_in
from heartbreaker.rules.notation.doubts import doubts_about
from heartbreaker.rules.notation.faults import BAD_LIFE, no_boxes
from heartbreaker.rules.notation.lines import Line, quoted
from heartbreaker.rules.notation.marks import plain
from heartbreaker.rules.sheet import Category, Ratings, Tag, Trait
from heartbreaker.rules.validation import valid_ratings, valid_rewards, valid_trait

Warn = Callable[[str], None]

TAGGED = re.compile(r"(.+)\((strength|weakness)\)", re.IGNORECASE | re.ASCII)
_DIVIDERS = f"{SEPARATORS}|/•·"
_PUNCTUATION = f"{SEPARATORS}.。 "
_RATING = re.compile(
    r"(good|evil|law|chaos) ?[:=：]? ?(\d{1,9})(?!\d)[ ,;.、，|/]*", re.I | re.ASCII
)
_REWARDS = re.compile(r"(\d{1,9})\.?")


def traits_on(line: Line, category: str, warn: Warn, *, counts: bool = False) -> Iterator[Trait]:
    """A trait ends at its run of boxes, so its name may hold anything else."""
    text = line.text
    runs = counts_in(text) if counts else runs_in(text)
    if runs and not runs[0].start and text[runs[-1].end :].strip(_PUNCTUATION):
        yield from _boxes_first(line, category, runs, warn)
        return
    start = 0
    for run in runs:
        written = text[start : run.start]
        name = _after_separator(written) if start else written.strip()
        name = name.rstrip(" :：=-–—") if counts else name
        place = line.at(run.start - len(written.lstrip(_PUNCTUATION)))
        if name and start and written.lstrip()[0] not in _DIVIDERS and not line.in_table:
            warn(
                place.says(f"{quoted(name)} follows no comma, and was read as a trait of its own.")
            )
        yield _trait(place, category, name, run)
        for doubt in doubts_about(name, category, touching=written[-1] != " ", counted=counts):
            warn(place.says(doubt))
        if run.multiplied:
            warn(place.says(f"{quoted(text[run.start : run.end])} was read as {run.boxes} boxes."))
        start = run.end
    if rest := text[start:].strip(_PUNCTUATION):
        raise no_boxes(line.at(len(text) - len(text[start:].lstrip(_PUNCTUATION))), rest)


def life_in(section: Section, *, counts: bool = False) -> Trait:
    text = re.sub(r"(?i)^life | life$", "", _joined(section)).rstrip(_PUNCTUATION)
    runs = counts_in(text) if counts else runs_in(text)
    if [(run.start, run.end) for run in runs] != [(0, len(text))]:
        raise section.head.error("bad_life", BAD_LIFE)
    return _trait(section.head, Category.LIFE, "Life", runs[0])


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


def _boxes_first(line: Line, category: str, runs: list[Run], warn: Warn) -> Iterator[Trait]:
    """As in a list of tasks: “[ ][ ] Ferryman”."""
    ends = [run.start for run in runs[1:]] + [len(line.text)]
    for run, end in zip(runs, ends, strict=True):
        name = line.text[run.end : end].strip(f"{SEPARATORS} ")
        yield _trait(line, category, name, run)
        for doubt in doubts_about(name, category, touching=False, counted=False):
            warn(line.says(doubt))


def _after_separator(written: str) -> str:
    """After a plain comma, any other mark is the name's own."""
    text = written.strip()
    return text.lstrip(",; " if text.startswith((",", ";")) else f"{_DIVIDERS} ")


def _trait(line: Line, category: str, name: str, run: Run) -> Trait:
    if not name:
        cause = "There are boxes here with no name before them, as in “Rivers [ ][ ]”."
        raise line.error("no_trait_name", cause)
    tag = None
    if category is Category.PERSONALITY and (tagged := TAGGED.fullmatch(name)):
        name, tag = tagged[1], Tag(tagged[2].lower())
    with line.blamed():
        return valid_trait(Trait(category, plain(name), run.boxes, run.checked, tag))


def _joined(section: Section) -> str:
    return " ".join(line.text for line in section.lines).strip()
