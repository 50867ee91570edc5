"""A story drafted from nothing but sheets and a frame."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from heartbreaker.rules import planner
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.prep.choosing import Chooser, tie_of
from heartbreaker.rules.prep.danger import any_death, standing_of
from heartbreaker.rules.prep.drafting import beats
from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.prep.outlines import Brief, Outline, outline
from heartbreaker.rules.prep.plots import Lore, PlotParts, Plotter
from heartbreaker.rules.prep.prompts import Backdrop, Slant, Subject
from heartbreaker.rules.prep.scripts import Script, Writer
from heartbreaker.rules.prep.storybook import Storybook
from heartbreaker.rules.prep.weaving import Thread
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet


@dataclass(frozen=True)
class OneShot:
    """Characters are numbered by their place among the sheets, and the first has the opening."""

    plot: PlotParts
    scenes: list[tuple[Outline, Script]]
    pool: int
    stones: list[int]
    any_death: float


def draft_one_shot(
    sheets: Sequence[Sheet],
    frame: Frame,
    ruleset: Ruleset,
    book: Storybook,
    *,
    danger: Danger | None,
    seed: int,
    typed: Mapping[str, str] | None = None,
    used: Mapping[str, int] | None = None,
) -> OneShot:
    chance, names, threads = Random(seed), [s.name for s in sheets], _threads(sheets, ruleset)
    if not threads:
        detail = "Nothing is there to draft: no trait has two boxes or more."
        raise Refusal("nothing_to_draft", detail, rule="stories")
    planner.require_room(len(threads))
    enemies = [tie_of(t.subject) for t in threads if t.subject.slant is Slant.ENEMY]
    plotter = Plotter(frame, Lore(names, enemies, used=used or {}), book, chance)
    plot = plotter.revise(plotter.suggest(), typed or {})
    party = {key: standing_of(s, planner.stones(s, ruleset)) for key, s in enumerate(sheets)}
    pool = sum(standing.share for standing in party.values())
    brief = Brief(threads, party, pool, ruleset.foe_target, danger, lead=0)
    outlines = outline(brief, beats(brief.length), plot, Chooser(book, (), used or {}, chance))
    writer = Writer(plot, book, party=names, backdrop=Backdrop(frame.setting, frame.premise))
    staked = {thread: n for scene in outlines for thread, n in scene.stones.items()}
    stones = [sum(staked[t.id] for t in threads if t.character == key) for key in party]
    risk = any_death(party[key].risk(n, ruleset.foe_target) for key, n in enumerate(stones))
    return OneShot(plot, [(o, writer.script(o.sketch)) for o in outlines], pool, stones, risk)


def _threads(sheets: Sequence[Sheet], ruleset: Ruleset) -> list[Thread]:
    ids = count()
    return [
        Thread(next(ids), key, Subject(sheet.name, t.category, t.name, t.tag, item), t.boxes)
        for key, sheet in enumerate(sheets)
        for t in planner.required_encounters(sheet, ruleset)
        for item in [next((each.name for each in sheet.items if t in each.traits), "")]
    ]
