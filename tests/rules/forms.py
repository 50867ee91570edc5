"""Random sheets, written in a random mix of the ways that people write them."""

import re
import textwrap

from heartbreaker.rules.sheet import USUAL, Category, Item, Ratings, Sheet, Tag, Trait

NAMES = ["Wren Ashby", "Bjørn Ó Néill", "Morwenna of the Reeds", "燕", "שרה", "Wren O'Ashby"]
TRAITS = [
    *("Bold", "River Tides", "Ropes & Knots", "Saints' Days", "Speak with the Drowned", "潮"),
    *(
        "Storisvil (town)",
        "Half-Elf Lore",
        "Saved a Life",
        "Life on the Road",
        "Forbidden Knowledge",
    ),
]
PEOPLE = ["Lord Cramine, Mayor of Storisvil", "Tam, Warden of the Ford (Ally)", "Hobble"]
BOXES = [
    *(("[ ]", tick) for tick in ("[x]", "[X]", "[✗]", "[*]", "[✔️]", "[/]")),
    *(("☐", tick) for tick in ("☑", "☒", "✅", "☑️")),
    *(("□", "■"), ("⬜", "✅"), ("⬜️", "⬛"), ("[]", "[x]"), ("[_]", "[x]"), ("( )", "(x)")),
    *(("[&nbsp;]", "[x]"), (r"\[ \]", r"\[x\]"), ("<nowiki>[ ]</nowiki>", "<nowiki>[x]</nowiki>")),
]
COUNTS = ["{}", "({})", "x{}"]
HEADINGS = ["{}:", "**{}:**", "'''{}:'''", "🎭 **{}:**", "{} -", "{}：", "<b>{}:</b>"]
NAME_LINES = ["{}", "# {}", "== {} ==", "⚔️ **{}**", "Name: {}", "{}[edit]", "{}\nPlayer: Sam"]
BULLETS = ["- ", "* ", "●\t", "\t○\t", "\uf0b7\t", "1. "]


def random_sheet(chance, *, checked):
    def traits(category, names):
        for name in chance.sample(names, chance.randint(1, 3)):
            boxes = chance.randint(1, 5)
            tag = chance.choice([None, *Tag]) if category is Category.PERSONALITY else None
            yield Trait(category, name, boxes, chance.randint(0, boxes) if checked else 0, tag)

    own = []
    for category in (Category(each.key) for each in USUAL if chance.random() < 0.6):
        own += traits(category, PEOPLE if category is Category.CONNECTIONS else TRAITS)
    life = Trait(Category.LIFE, "Life", 4, chance.randint(0, 3) if checked else 0)
    items = [Item("Lantern of Ash", tuple(traits(Category.TREASURE, TRAITS)))]
    ratings = chance.choice([None, Ratings(2, 0, 1, 1)])
    return Sheet(chance.choice(NAMES), (*own, life), tuple(items[: chance.randint(0, 1)]), ratings)


def as_written(chance):
    """A sheet, and a text that should read as that sheet with no warning."""
    counted = chance.random() < 0.15
    sheet = random_sheet(chance, checked=not counted)
    layouts = [inline, inline, listed, table] + ([] if counted else [tasks])
    layout = chance.choice(layouts)
    lines = layout(chance, sheet, counts(chance) if counted else boxes(chance))
    if sheet.ratings:
        lines.append("Ratings: Good 2, Evil 0, Law 1, Chaos 1")
    if layout is inline and chance.random() < 0.6:
        lines = wrapped(lines, chance.randint(48, 80))
    lines = [*chance.choice(NAME_LINES).format(sheet.name).split("\n"), *lines]
    for finish in FINISHES:
        if chance.random() < 0.25:
            lines = finish(lines)
    return sheet, chance.choice(["\n", "\r\n"]).join(lines)


def boxes(chance):
    (empty, tick), gap = chance.choice(BOXES), chance.choice(["", " "])
    return lambda trait: gap.join([tick] * trait.checked + [empty] * trait.unchecked)


def counts(chance):
    form = chance.choice(COUNTS)
    return lambda trait: form.format(trait.boxes)


def groups(sheet):
    own = [(each.name, sheet.under(each.key)) for each in sheet.used_categories]
    return own + [(f"Treasure ({item.name})", item.traits) for item in sheet.items]


def inline(chance, sheet, drawn):
    heading, comma = chance.choice(HEADINGS), chance.choice([", ", "; ", "、"])
    rows = [
        f"{heading.format(name)} {comma.join(f'{t.title} {drawn(t)}' for t in traits)}"
        for name, traits in groups(sheet)
    ]
    rows.insert(chance.randint(0, len(rows)), f"Life {drawn(sheet.life)}")
    return rows


def listed(chance, sheet, drawn, form="{name} {boxes}"):
    bullet, lines = chance.choice(BULLETS), []
    for name, traits in groups(sheet):
        lines.append(chance.choice(["{}:", "## {}"]).format(name))
        lines += [bullet + form.format(name=t.title, boxes=drawn(t)) for t in traits]
    return [*lines, f"Life: {drawn(sheet.life)}"]


def tasks(chance, sheet, drawn):
    return listed(chance, sheet, drawn, "{boxes} {name}")


def table(chance, sheet, drawn):
    form, merged = chance.choice(["| {} | {} | {} |", "{}\t{}\t{}"]), chance.random() < 0.5
    rows = [("Category", "Trait", "Boxes")]
    for name, traits in groups(sheet):
        rows += [("" if n and merged else name, t.title, drawn(t)) for n, t in enumerate(traits)]
    return [form.format(*row) for row in [*rows, ("Life", "", drawn(sheet.life))]]


def wrapped(lines, width):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return [piece for line in lines for piece in textwrap.wrap(line, width, **options)]


FINISHES = [
    lambda lines: [re.sub(r"(?<!\w)Bold(?!\w)", "[[Courage|Bold]]", line) for line in lines],
    lambda lines: [line.replace("& ", "&amp; ").replace("O'", "O&#39;") for line in lines],
    lambda lines: [line.replace("e", "e\u00ad", 1) if "Tide" in line else line for line in lines],
    lambda lines: [f"\u200e{line}\u200f" for line in lines],
    lambda lines: [f"> {line}" for line in lines],
    lambda lines: [*lines, "", "[[Category:Characters]]", "Sent from my phone"],
]
