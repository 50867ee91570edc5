"""From what was chosen for each scene to its words. A change of plot words them all again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from heartbreaker.rules.prep.choosing import tie_of
from heartbreaker.rules.prep.drafting import Beat, Idea
from heartbreaker.rules.prep.frames import Frame, names_in
from heartbreaker.rules.prep.plots import PlotParts, brief_slots, scheme_of
from heartbreaker.rules.prep.prompts import Backdrop, Prompt, Subject, word
from heartbreaker.rules.prep.slots import familiar_names, fill, mid_sentence, slots_in
from heartbreaker.rules.prep.storybook import SceneTemplate, Storybook

# A story's clues in the order of their telling: the scheme's four, its aim, and the kind's leads.
CLUES = ("clue 0", "aim", "lead 0", "clue 1", "lead 1", "lead 2", "clue 2", "lead 3", "clue 3")
SERVANTS, VILLAIN = "{servants}", "{villain}"
NOUNS = ("foe", "bystander", "thing", "task", "clock")
TOLD = ("stakes", "secrets", "loss", "won", "lost")
FOR_THE_TABLE = ("stakes", "won", "lost")
NEEDED_FIRST = (8, 0, 6, 3, 1, 2, 4, 5, 7)


@dataclass(frozen=True)
class Sketch:
    """What was chosen for a scene. `angles` are keys by encounter; `typed`, the GM's nouns."""

    template: SceneTemplate
    spot_number: int
    clue_number: int
    lead: str
    angles: Mapping[int, tuple[Subject, str]]
    typed: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Script:
    """`words` are a scene's fields by name, and `angles` its encounters' prep by their ids."""

    words: dict[str, str]
    angles: dict[int, Idea]


def clue_numbers(scenes: int) -> list[int]:
    """A short story gets the clues that matter most. A long one repeats the lesser."""
    lesser = NEEDED_FIRST[4:] * scenes
    return sorted([*NEEDED_FIRST, *lesser][:scenes])


def stranger(book: Storybook, chance: Random) -> tuple[str, str]:
    """A name for someone met on the spot, and one thing to play."""
    given, family = (chance.choice(book.common[part].split()) for part in ("given", "family"))
    return f"{given} {family}", chance.choice(book.common["manners"])


def idea_slots(plot: PlotParts) -> dict[str, str]:
    """What a campaign's own prompt may use, where there is no scene to supply it."""
    slots = plot.slots
    scene = {"foe": f"the {slots['servants']}", "spot": slots["place"]}
    return slots | scene | {"bystander": "a bystander", "thing": slots["prize"]}


class Writer:
    """Words one story's scenes, in order: it remembers who has been named, and what quoted."""

    def __init__(
        self,
        plot: PlotParts,
        book: Storybook,
        *,
        party: Sequence[str],
        own: Sequence[Prompt] = (),
        backdrop: Backdrop,
    ) -> None:
        self.plot, self.book, self.scheme = plot, book, scheme_of(plot, book)
        self.own, self.unquoted = {prompt.key: prompt for prompt in own}, backdrop
        self.short, self.met = (
            familiar_names(party, book.words["titles"] | book.words["epithets"]),
            set[str](),
        )
        self.names = _extras(plot, book)
        frame = Frame("", backdrop.setting, backdrop.premise)
        self.goal = next(iter(names_in(frame, plot.kind, party, book).goals), "the journey’s end")

    def script(self, sketch: Sketch) -> Script:
        scene = sketch.template
        full, brief = (self._nouns(sketch, s) for s in (self.plot.slots, brief_slots(self.plot)))
        read = scene.read.replace("{sight}", self.scheme.sight)
        read = read.replace(" {sense}", " {sense}" * bool(full["sense"]))
        words = {"title": scene.title, "spot": full["spot"], "foe": full["foe"]}
        # A foe that is typed over the villain may be there to keep their name from the table.
        alias = {"villain": full["foe"]} if scene.foe == VILLAIN else {}
        # The servants are described in full when first met, and briefly ever after.
        nouns = brief if SERVANTS in self.met else full
        words["notes"] = self._about(sketch.lead, read, nouns | alias)
        self.met |= {SERVANTS} if SERVANTS in read else set()
        for name, text in self._for_the_gm(sketch).items():
            words[name] = fill(
                text, brief | (alias if name in FOR_THE_TABLE else {}), markdown=True
            )
        angles = {
            encounter: idea
            for encounter, (subject, key) in sketch.angles.items()
            if (idea := self._angle(subject, key, brief))
        }
        return Script(words, angles)

    def _nouns(self, sketch: Sketch, slots: dict[str, str]) -> dict[str, str]:
        scene, genre = sketch.template, self.book.genres[self.plot.kind]
        terrain = self.book.terrains.get(self.plot.terrain, self.book.terrains[genre.terrains[0]])
        spots = terrain.spots.get(scene.spot, [[f"in {scene.spot}", ""]])
        placed, sense = spots[sketch.spot_number % len(spots)]
        at, _, spot = placed.partition(" ")
        texts = {name: getattr(scene, name) for name in NOUNS}
        # A space keeps a slot at the start from being taken for the start of a sentence.
        nouns = {n: fill(f" {text}", slots)[1:] for n, text in (texts | {"spot": spot}).items()}
        typed = {name: mid_sentence(text) for name, text in sketch.typed.items() if text}
        if "spot" in typed and typed["spot"] != nouns["spot"]:
            at, sense = "at", ""
        told = {part: getattr(self.plot, part) for part in ("aim", "secret", "doom_3")}
        extras = {"name": self.names[scene.key], "goal": self.goal, "at": at, "sense": sense}
        return slots | nouns | typed | told | extras

    def _for_the_gm(self, sketch: Sketch) -> dict[str, str]:
        scene, scheme, common = sketch.template, self.scheme, self.book.common
        if scene.beat == Beat.CLIMAX:
            return {
                "stakes": self.book.genres[self.plot.kind].stakes,
                "secrets": common["climax_secrets"].replace("{lever}", scheme.lever),
                "clue": "",
                "loss": common["climax_loss"],
                "won": f"{scene.won} {scheme.won}",
                "lost": f"{scene.lost} {scheme.lost}",
            }
        texts = {name: getattr(scene, name) for name in TOLD}
        if scene.beat == Beat.OPENING:
            texts["secrets"] = f"{scheme.behind}\n\n{scene.secrets}"
        return texts | {"clue": scene.clue.replace("{fact}", self._fact(sketch.clue_number))}

    def _fact(self, number: int) -> str:
        sort, _, nth = CLUES[number % len(CLUES)].partition(" ")
        if sort == "aim":
            return str(self.book.common["aim_clue"])
        facts = self.scheme.clues if sort == "clue" else self.book.genres[self.plot.kind].leads
        return facts[int(nth)]

    def _angle(self, subject: Subject, key: str, nouns: dict[str, str]) -> Idea | None:
        if angle := self.book.angle(key):
            item = subject.item if subject.item[:4].lower() == "the " else f"the {subject.item}"
            slots = nouns | {"tie": tie_of(subject), "item": mid_sentence(item)}
            return Idea(key, angle.title, self._about(subject.who, angle.text, slots))
        if prompt := self.own.get(key):
            text = word(prompt.text, nouns | subject.blanks, self.unquoted)
            if {"setting", "premise"} & set(slots_in(prompt.text)):
                self.unquoted = Backdrop()
            return Idea(key, prompt.title, text)
        return None

    def _about(self, who: str, text: str, slots: dict[str, str]) -> str:
        """A character's short name follows the first use of the full one."""
        if who not in self.met and "{who}" in text:
            text = text.replace("{who}", "{who_in_full}", 1)
            self.met.add(who)
        names = {"who": mid_sentence(self.short.get(who, who)), "who_in_full": mid_sentence(who)}
        return fill(text, slots | names, markdown=True)


def _extras(plot: PlotParts, book: Storybook) -> dict[str, str]:
    """A name for somebody in each scene. Those of one kind of story are all different."""
    chance = Random(plot.scheme)
    given, family = (book.common[part].split() for part in ("given", "family"))
    chance.shuffle(given)
    chance.shuffle(family)
    keys = sorted(book.scenes, key=lambda key: plot.kind not in book.scenes[key].kinds)
    return dict(zip(keys, map(" ".join, zip(cycle(given), cycle(family))), strict=False))
