"""A plot: suggested whole from a frame, then typed over or rolled again a part at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from random import Random
from typing import Any

from heartbreaker.rules.prep.frames import (
    Frame,
    cue_count,
    likely_kinds,
    likely_terrains,
    names_in,
    with_a_head,
)
from heartbreaker.rules.prep.kinds import StoryKind
from heartbreaker.rules.prep.slots import fill, head_of, mid_sentence
from heartbreaker.rules.prep.storybook import Scheme, Storybook

NOUNS = ("place", "villain", "servants", "prize")
DOOM = ("doom_1", "doom_2", "doom_3")
SCHEMED = ("aim", "secret", *DOOM)
PARTS = ("kind", "terrain", *NOUNS, *SCHEMED)
ROLLED = ("kind", "terrain", *NOUNS, "aim", "secret", "doom")
PART_NAMES = {
    "villain": "Villain",
    "place": "Place",
    "servants": "Servants",
    "prize": "At the heart of it",
    "aim": "Aim",
    "secret": "Secret",
}
# How alike a typed aim or secret must be to its scheme's, to keep that scheme's clues and endings.
REWORDED = 0.7


@dataclass(frozen=True)
class PlotParts:
    """`typed` names the parts that the GM chose. The others follow them."""

    kind: StoryKind
    terrain: str = ""
    place: str = ""
    villain: str = ""
    servants: str = ""
    prize: str = ""
    aim: str = ""
    secret: str = ""
    doom_1: str = ""
    doom_2: str = ""
    doom_3: str = ""
    scheme: str = ""
    typed: frozenset[str] = frozenset()

    @property
    def slots(self) -> dict[str, str]:
        nouns = {name: mid_sentence(getattr(self, name)) for name in NOUNS}
        return nouns | {"servants": nouns["servants"].removeprefix("the ")}


@dataclass(frozen=True)
class Lore:
    """What the campaign brings to a plot. `used` says how many stories ago each key or name was."""

    party: Sequence[str] = ()
    enemies: Sequence[str] = ()
    escaped: Sequence[str] = ()
    people: Sequence[str] = ()
    places: Sequence[str] = ()
    used: Mapping[str, int] = field(default_factory=dict)


class Plotter:
    def __init__(self, frame: Frame, lore: Lore, book: Storybook, chance: Random) -> None:
        self.frame, self.lore, self.book, self.chance = frame, lore, book, chance

    def suggest(self) -> PlotParts:
        return self._filled(PlotParts(self.chance.choice(likely_kinds(self.frame, self.book))))

    def revise(self, plot: PlotParts, typed: Mapping[str, str]) -> PlotParts:
        """A part that is typed empty is suggested again."""
        changed = {name: text for name, text in typed.items() if text != getattr(plot, name)}
        # A terrain that is sent with a new place is wanted, though it be the same as before.
        changed |= {name: typed[name] for name in typed.keys() & {"terrain"}}
        kept = plot.typed - set(changed) | {name for name, text in changed.items() if text}
        return self._changed(replace(plot, typed=kept), changed)

    def roll(self, plot: PlotParts, part: str) -> PlotParts:
        """An aim and its secret come together, so either brings the other unless it was typed."""
        plot = replace(plot, typed=plot.typed - {part})
        if part == "doom":
            dooms = [steps for steps in self.book.common["dooms"] if steps[0] != plot.doom_1]
            return self.revise(plot, dict(zip(DOOM, self.chance.choice(dooms), strict=True)))
        part = "scheme" if part in SCHEMED else part
        others = [each for each in self.offers(plot, part) if each != getattr(plot, part)]
        return self._changed(plot, {part: self.chance.choice(others)})

    def roll_all(self, plot: PlotParts) -> PlotParts:
        """Reads the frame afresh, keeps what was typed, and takes another scheme."""
        kind = plot.kind if "kind" in plot.typed else self.suggest().kind
        kept = {name: getattr(plot, name) for name in plot.typed & set(PARTS) - {"kind"}}
        fresh = self._filled(_with(PlotParts(kind, typed=plot.typed), kept))
        return self.roll(fresh, "scheme") if fresh.scheme == plot.scheme else fresh

    def offers(self, plot: PlotParts, part: str) -> list[str]:
        """What the part could be, the likeliest first."""
        genre, lore = self.book.genres[plot.kind], self.lore
        if part in ("kind", "terrain"):
            return list(StoryKind if part == "kind" else genre.terrains)
        if part == "scheme":
            keys = self._fresh([key for key in self.book.schemes if key.startswith(plot.kind)])
            return sorted(keys, key=self._misfit)
        named, listed = names_in(self.frame, plot.kind, lore.party, self.book), self._listed(plot)
        # A hunt for something nameless is not for anybody's old rival.
        rivals = self._fresh(
            [each for each in lore.enemies if with_a_head(each, self.book) not in lore.used]
        )
        villains = [*listed["villain"], *rivals] if plot.kind is StoryKind.HUNT else rivals
        likeliest = {
            "place": [*self._framed(lore.places), *named.places],
            "villain": [*named.villains, *self._framed(lore.enemies), *lore.escaped, *villains],
            "servants": named.servants,
            "prize": named.prizes,
        }
        known = {"place": lore.places, "villain": [*lore.enemies, *lore.people]}.get(part, ())
        names = [mid_sentence(name) for name in (*likeliest[part], *listed[part], *known)]
        if part == "villain":
            names = [with_a_head(name, self.book) for name in names]
        return list(dict.fromkeys(names))

    def _changed(self, plot: PlotParts, changes: Mapping[str, Any]) -> PlotParts:
        """Whatever came from a list that no longer applies is suggested again."""
        before = plot
        plot = replace(plot, **{**changes, "kind": StoryKind(changes.get("kind") or plot.kind)})
        if "terrain" not in {*changes, *plot.typed} and changes.keys() & {"kind", "place"}:
            likely = likely_terrains(plot.kind, plot.place, self.frame, self.book)
            plot = plot if plot.terrain in likely else replace(plot, terrain=likely[0])
        if plot.terrain:
            was, now = self._listed(before), self._listed(plot)
            stale = [
                name
                for name in NOUNS
                if name not in {*changes, *plot.typed}
                and getattr(plot, name) in set(was[name]) - set(now[name])
            ]
            plot = _with(plot, dict.fromkeys(stale, ""))
        return self._filled(plot if plot.scheme.startswith(plot.kind) else replace(plot, scheme=""))

    def _filled(self, plot: PlotParts) -> PlotParts:
        if not plot.terrain:
            named = names_in(self.frame, plot.kind, self.lore.party, self.book).places
            place = plot.place or next(iter([*self._framed(self.lore.places), *named]), "")
            likely = likely_terrains(plot.kind, place, self.frame, self.book)
            plot = replace(plot, terrain=self.chance.choice(likely))
        for part in (*NOUNS, "scheme"):
            if not getattr(plot, part):
                plot = _with(plot, {part: self.offers(plot, part)[0]})
        scheme = self.book.schemes.get(plot.scheme, self.book.plain_scheme)
        plot = _worded(plot, {"aim": scheme.aim, "secret": scheme.secret})
        return _worded(plot, dict(zip(DOOM, scheme_of(plot, self.book).doom, strict=True)))

    def _listed(self, plot: PlotParts) -> dict[str, list[str]]:
        genre = self.book.genres[plot.kind]
        terrain = self.book.terrains.get(plot.terrain, self.book.terrains[genre.terrains[0]])
        lists = (terrain.places, genre.villains, genre.servants or terrain.servants, genre.prizes)
        return {name: self._fresh(each) for name, each in zip(NOUNS, lists, strict=True)}

    def _framed(self, names: Sequence[str]) -> list[str]:
        told = self.frame.text.casefold()
        return [name for name in names if len(name) > 3 and name.casefold() in told]

    def _fresh(self, options: Sequence[str]) -> list[str]:
        """Shuffled, with what was used most lately last."""
        shuffled = self.chance.sample(options, len(options))
        return sorted(shuffled, key=lambda each: -self.lore.used.get(each, float("inf")))

    def _misfit(self, key: str) -> tuple[bool, int]:
        lately = self.lore.used.get(key, 3) < 3
        return lately, -cue_count(self.frame.text, self.book.schemes[key].cues)


def scheme_of(plot: PlotParts, book: Storybook) -> Scheme:
    """The plot's scheme, less whatever would contradict an aim or a secret of the GM's own."""
    plain = book.plain_scheme
    scheme = book.schemes.get(plot.scheme, plain)
    if not _still_says(plot, "aim", scheme.aim):
        told = {name: getattr(plain, name) for name in ("behind", "doom", "won", "lost")}
        scheme = replace(scheme, **told)
    if not _still_says(plot, "secret", scheme.secret):
        told = {name: getattr(plain, name) for name in ("behind", "clues", "sight", "lever", "won")}
        scheme = replace(scheme, **told)
    return scheme


def brief_slots(plot: PlotParts) -> dict[str, str]:
    """For text in which the servants have been met already."""
    return plot.slots | {"servants": head_of(plot.slots["servants"])}


def _still_says(plot: PlotParts, part: str, text: str) -> bool:
    if part not in plot.typed:
        return True
    return SequenceMatcher(None, _wording(plot, part, text), getattr(plot, part)).ratio() > REWORDED


def _worded(plot: PlotParts, texts: Mapping[str, str]) -> PlotParts:
    untyped = {part: text for part, text in texts.items() if part not in plot.typed}
    return _with(plot, {part: _wording(plot, part, text) for part, text in untyped.items()})


def _wording(plot: PlotParts, part: str, text: str) -> str:
    return fill(text, plot.slots) or getattr(plot, part)


def _with(plot: PlotParts, parts: Mapping[str, Any]) -> PlotParts:
    return replace(plot, **parts)
