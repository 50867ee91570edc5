"""Reading a frame, by lists of words: what kind of story it is, where, and against whom."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from heartbreaker.rules.prep.kinds import StoryKind
from heartbreaker.rules.prep.phrases import Phrase, phrases, stems
from heartbreaker.rules.prep.storybook import Storybook

# Enough of a long frame to find its names in.
MOST_READ = 1500
WRONGING = ("against", "kill")
BOUND_FOR = ("to", "reach", "toward", "towards")
_HARMED = re.compile(
    r"(?:(?:has|have|had) been|was|were|is|are|lies|has|have) "
    r"(?:found |gone )?(?:poisoned|murdered|killed|kidnapped|stolen|taken|framed|accused|missing"
    r"|dead|dying|vanished|disappeared|abducted)(?! (?:the|a|an|our|every)\b)"
)
# Turns of phrase that tell of a kind, though no word of theirs does.
_TELLING = {
    StoryKind.INTRIGUE: re.compile(r"\b(?:is|was|found) dead\b|\bone of (?:us|them|the)\b"),
    StoryKind.JOURNEY: re.compile(r"\b(?:get|take|see|lead) (?:\S+ ){1,3}(?:to|home|through)\b"),
    StoryKind.SIEGE: re.compile(r"\b(?:hold|keep|last|survive) (?:\S+ ){0,4}(?:until|till)\b"),
}
_ACCUSED = re.compile(r"(?:is|was|are) (?:behind|to blame|plotting|responsible)\b|did it\b")
_HIRING = re.compile(r"(?:\w+ )?(?:hired|hires|asked|asks|begs|begged|sent|wants|needs|pays) us\b")


@dataclass(frozen=True)
class Frame:
    title: str = ""
    setting: str = ""
    premise: str = ""

    @property
    def text(self) -> str:
        return f"{self.title}. {self.setting[:MOST_READ]}. {self.premise[:MOST_READ]}"


@dataclass(frozen=True)
class Named:
    """What a frame offers for each part of a plot, the likeliest first."""

    places: list[str]
    villains: list[str]
    prizes: list[str]
    servants: list[str]
    goals: list[str]


def cue_count(text: str, cues: Iterable[str]) -> int:
    return len(stems(text).intersection(cues))


def likely_kinds(frame: Frame, book: Storybook) -> list[StoryKind]:
    """Those that fit best: all six, if the frame gives no hint."""
    terrains = _best({name: _pull(name, "", frame, book) for name in book.terrains})
    scores = {
        kind: 6 * cue_count(frame.text, genre.sure)
        + 2 * cue_count(frame.text, genre.cues)
        + 3 * bool(kind in _TELLING and _TELLING[kind].search(frame.text))
        + (len(terrains) == 1 and terrains[0] in genre.terrains[:2])
        - 5 * (set(terrains).isdisjoint(genre.terrains) and kind is not StoryKind.JOURNEY)
        for kind, genre in book.genres.items()
    }
    best = [StoryKind(kind) for kind in _best(scores)]
    return best if len(best) == len(scores) else best[:1]


def likely_terrains(kind: StoryKind, place: str, frame: Frame, book: Storybook) -> list[str]:
    """Of those that suit the kind. The place's own name counts for most."""
    pulls = {name: _pull(name, place, frame, book) for name in book.genres[kind].terrains}
    return _best(pulls)[: 1 if any(pulls.values()) else 2]


def names_in(frame: Frame, kind: StoryKind, party: Collection[str], book: Storybook) -> Named:
    sites = {site for terrain in book.terrains.values() for site in terrain.sites}
    heroes = {word for name in party for word in (name, name.split()[0])}
    setting = phrases(frame.setting[:MOST_READ], book.words, sites, opens_with_a_name=True)
    found = [
        phrase
        for phrase in (*setting, *phrases(frame.premise[:MOST_READ], book.words, sites))
        if phrase.text not in heroes
    ]
    found.sort(key=lambda phrase: not phrase.proper)
    prizes = [phrase for phrase in found if _is_prize(phrase, sites, book)]
    places = [p for p in found if p not in prizes and _is_place(p, p in setting[:1], sites, book)]
    others = [phrase for phrase in found if phrase not in prizes + places]
    goals = [phrase.text for phrase in places if phrase.before in BOUND_FOR]
    if kind is StoryKind.JOURNEY:
        places = [phrase for phrase in places if phrase.before not in (*BOUND_FOR, "from")]
    villains = [phrase.text for phrase in _villains(others, kind, book)]
    # In an intrigue, whoever else is named is likely to be the one plotted against.
    wronged = [
        p.text
        for p in others
        if kind is StoryKind.INTRIGUE
        and p.proper
        and p.text not in villains[:1]
        and not _HIRING.match(p.after)
    ]
    retinue = [p.head for p in others if "’s " in p.text and p.head in book.words["retinue"]]
    return Named(
        [phrase.text for phrase in places] + _haunts(others, sites),
        villains,
        [phrase.text for phrase in prizes] + _lesser_prizes(frame, kind, found, book) + wronged,
        retinue + _mentioned(frame, book.words["troops"]),
        goals,
    )


def with_a_head(villain: str, book: Storybook) -> str:
    """A guild cannot make a speech, so its master is the villain."""
    noun = villain.partition(" of ")[0].rpartition(" ")[2].lower()
    heads = {"bodies": "Master", "armies": "Warlord"}
    found = [head for name, head in heads.items() if noun in book.words[name]]
    return f"the {found[0]} of {villain}" if found else villain


def _haunts(found: list[Phrase], sites: set[str]) -> list[str]:
    """Such as "Harrow Moor", from "the Beast of Harrow Moor"."""
    return [tail for each in found if stems(tail := each.text.partition(" of ")[2]) & sites]


def _lesser_prizes(
    frame: Frame, kind: StoryKind, found: list[Phrase], book: Storybook
) -> list[str]:
    """Whoever is plotted against, a place's own treasure, or people who need help."""
    wronged = [p.text for p in found if kind is StoryKind.INTRIGUE and p.before in WRONGING]
    owned = [f"{p.text}’s {p.after.split()[0]}" for p in found if p.sited and p.owns and p.after]
    helpless = [f"the {people}" for people in _mentioned(frame, book.words["helpless"])]
    return wronged + owned * (kind in (StoryKind.DELVE, StoryKind.HEIST)) + helpless


def _mentioned(frame: Frame, words: Collection[str]) -> list[str]:
    return [word for word in re.findall(r"\w+", frame.text.lower()) if word in words]


def _is_prize(phrase: Phrase, sites: Collection[str], book: Storybook) -> bool:
    if phrase.before in ("steal", "stole", "stolen") and not phrase.owns:
        return True
    if stems(phrase.head) & {*sites, *book.words["monsters"]} or phrase.owns:
        return False
    return phrase.before in book.words["seeking"] or bool(_HARMED.match(phrase.after))


def _is_place(phrase: Phrase, opens: bool, sites: Collection[str], book: Storybook) -> bool:
    if stems(phrase.text) & (book.words["titles"] | book.words["monsters"]) and not phrase.sited:
        return False
    placed = phrase.before in book.words["placing"] or opens
    return phrase.sited or (phrase.proper and not phrase.owns and placed)


def _villains(found: list[Phrase], kind: StoryKind, book: Storybook) -> list[Phrase]:
    monsters, titles = book.words["monsters"], book.words["titles"]

    def menace(phrase: Phrase) -> int:
        friendly = ("for", "of", *(WRONGING if kind is StoryKind.INTRIGUE else ["to"]))
        opposed = phrase.before in book.words["opposing"]
        monstrous = bool(stems(phrase.text if phrase.proper else phrase.head) & monsters)
        if _HIRING.match(phrase.after) or (phrase.before in friendly and not monstrous):
            return 0
        accused = bool(_ACCUSED.match(phrase.after)) or phrase.before in ("suspect", "blame")
        powerful = phrase.head in titles and (opposed or accused or phrase.owns)
        if not (phrase.proper or monstrous or powerful):
            return 0
        return 1 + 2 * phrase.proper + 2 * monstrous + 2 * opposed + 4 * accused

    return sorted(filter(menace, found), key=menace, reverse=True)


def _pull(name: str, place: str, frame: Frame, book: Storybook) -> int:
    terrain = book.terrains[name]
    words = terrain.sites + terrain.cues
    built_on = any(place.lower().endswith(site) for site in terrain.sites if len(site) > 3)
    return (
        7 * cue_count(place, terrain.cues)
        + 6 * (cue_count(place, terrain.sites) or built_on)
        + 2 * cue_count(frame.setting[:MOST_READ], words)
        + cue_count(frame.text, words)
    )


def _best(scores: dict[StoryKind, int] | dict[str, int]) -> list[str]:
    most = max(scores.values())
    return [name for name, score in scores.items() if score == most]
