"""Parties from the seeds, ready to be drafted."""

from itertools import count
from random import Random

from heartbreaker.resources import SEEDS
from heartbreaker.rules import notation, planner
from heartbreaker.rules.prep.decks import Dealer
from heartbreaker.rules.prep.drafting import Role, beats, draft
from heartbreaker.rules.prep.prompts import Backdrop, Subject
from heartbreaker.rules.prep.seed_data import read_stock
from heartbreaker.rules.prep.weaving import Thread
from heartbreaker.rules.ruleset import Ruleset

SALT = Backdrop("The salt marshes of Vael.", "The tide has stopped going out.")


def stock():
    files = (SEEDS / "prompts").glob("*.toml")
    return read_stock({file.stem: file.read_text(encoding="utf-8") for file in files})


def party(*files):
    texts = [(SEEDS / f"{file}.txt").read_text(encoding="utf-8") for file in files]
    return [reading.sheet for text in texts for reading in notation.read(text)]


def threads_of(sheets):
    ids = count(1)
    return [
        Thread(next(ids), key, Subject(sheet.name, t.category, t.name, t.tag), t.boxes)
        for key, sheet in enumerate(sheets)
        for t in planner.required_encounters(sheet, Ruleset())
    ]


def roles_of(sheets):
    return {
        key: Role(planner.cap(sheet), planner.stones(sheet, Ruleset()))
        for key, sheet in enumerate(sheets)
    }


def drafted(sheets, scenes, *, seed=1, backdrop=SALT, threads=None, roles=None, pool=None):
    roles = roles or roles_of(sheets)
    return draft(
        threads or threads_of(sheets),
        beats(scenes),
        roles,
        pool=sum(role.stones for role in roles.values()) if pool is None else pool,
        backdrop=backdrop,
        dealer=Dealer([], stock(), seed=str(seed)),
        chance=Random(seed),
    )
