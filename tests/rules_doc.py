"""`make rules-doc` writes `docs/rules.md` from the rulebook that the app shows."""

import json
from fractions import Fraction
from math import comb

from heartbreaker.rules.options import OPTIONS
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.seed_data.rulebook import rulebook
from tests.servers import ROOT

PAGE = ROOT / "docs/rules.md"
OPENING = """\
<!-- Written by `make rules-doc`. Change seeds/rulebook.toml, not this file. -->

# Rules and rulings

Heartbreaker plays two games, retold here in our own words: see the [credit](../README.md#credit).

**Game** marks what the games say, which the default options follow exactly. **Ruling** marks our
decision where they are silent or disagree with themselves. The app shows the same text under
**Rules**, with the campaign's options filled in, and each refusal links to its section.
"""
ODDS = """\
### Odds

Against S stones, a player willing to check B boxes owes max(0, F − H) Life, where F and H count the
successes among S and B dice. These figures are for 4 Life, with no meddling, Burden or mercy.

| Stones | Boxes | `foe_target` | Wins | Loses some Life | Dies |
|---|---|---|---|---|---|"""
CONTESTS = [(1, 1, 4), (4, 2, 4), (4, 4, 4), (15, 26, 4), (15, 17, 4), (15, 17, 3)]


def page():
    lines = [OPENING]
    for section in rulebook(Ruleset()):
        lines += [f"## {section.title}", "", section.summary, "", "| From | Rule |", "|---|---|"]
        lines += [*map(_rule, section.paragraphs), ""]
        if section.key == "conflicts":
            lines += [ODDS, *(_odds(*contest) for contest in CONTESTS), ""]
        if section.key == "options":
            lines += ["| Option | Default | Meaning |", "|---|---|---|", *map(_option, OPTIONS), ""]
    return "\n".join(lines)


def _rule(paragraph):
    source = "**Game**" if paragraph.source == "game" else "Ruling"
    option = f" Option: `{paragraph.setting.key}`." if paragraph.setting else ""
    return "| {} | {}{} |".format(source, paragraph.text.replace("|", r"\|"), option)


def _option(option):
    default, choices = option.describe(Ruleset()), getattr(option, "choices", ())
    values = "".join(f"<br>`{_as_sent(each.value)}`: {each.effect}" for each in choices)
    if choices:
        default = f"`{_as_sent(getattr(Ruleset(), option.key))}`"
    return f"| `{option.key}` | {default} | {option.explanation}{values} |"


def _as_sent(value):
    return json.dumps(value).strip('"')


def _odds(stones, boxes, target):
    def short_by(least):
        foes, own = _successes(stones, target), _successes(boxes, 4)
        return sum(p * q for f, p in foes for h, q in own if f - h >= least)

    chances = (f"{float(chance):.2%}" for chance in (1 - short_by(1), short_by(1), short_by(4)))
    return f"| {stones} | {boxes} | {target} | {' | '.join(chances)} |"


def _successes(dice, target):
    p = Fraction(7 - target, 6)
    return [(n, comb(dice, n) * p**n * (1 - p) ** (dice - n)) for n in range(dice + 1)]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
