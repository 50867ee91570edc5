"""Words and numbers as a reader wants them: the game's terms explained, local times, chances."""

from datetime import UTC, datetime
from typing import SupportsFloat

import regex
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from heartbreaker.web.templatetags.constants import constant_tag

register = template.Library()

GLOSSARY = {
    "box": "One use of a trait. Check it to roll a die; it stays checked until it is refreshed.",
    "burden": "The price of stones and dice not spent on others. Each is one sure success for "
    "the opposition in a later conflict.",
    "cap": "The most stones that the GM may spend on a character in one conflict: their total "
    "Life.",
    "conflict": "The GM spends stones to roll dice against a character, who checks boxes to roll "
    "dice back. Falling short costs Life.",
    "death’s door": "A character who owes their last Life box waits here, until their player "
    "checks it or the GM spares them.",
    "encounter": "Something in the story that must touch one trait. Every trait of two or more "
    "boxes asks for one.",
    "episode": "One of the five rounds of Achilles’ Heel. The first is played for one token, the "
    "second for two, and so on.",
    "gm": "The game master, who plans each story and plays its opposition.",
    "hand": "The stones and dice that a character may cast on anyone’s roll this session: one "
    "for each point of Good, Evil, Law and Chaos.",
    "life": "What a lost conflict costs. Only Rewards uncheck it, and checking the last box is "
    "death.",
    "pool": "The GM’s stones for the whole story: one for each box of every trait that has two "
    "or more.",
    "ratings": "Good, Evil, Law and Chaos. Each point is a stone or die to cast on someone’s "
    "roll, once a session.",
    "reckoning": "The end of a session: each stone or die kept, or cast on oneself, becomes one "
    "Burden.",
    "refresh": "Unchecking every box except Life, usually when a story ends.",
    "reward": "A point earned at a story’s end, one for each Life box. It buys a trait, a box, "
    "an item or healing.",
    "scene": "A stretch of the story, which may weave several encounters together.",
    "session": "One sitting of play. Hands are filled as it opens and reckoned when it ends.",
    "slip": "One of ten numbered scraps of paper in Achilles’ Heel, each naming anything at all.",
    "stand": "To say that you have rolled all you mean to, and accept the cost shown.",
    "stone": "What the GM spends in a conflict. Each is one die rolled against a character.",
    "test of nature": "A roll of Evil against Good, or Good against Evil, to see whether a "
    "character can go through with a deed.",
    "token": "One blow in the final battle of Achilles’ Heel. There are fifteen, so eight win.",
    "trait": "Anything true of a character that could help them, with a box for each use.",
    "treasure": "An item with traits of its own, used and refreshed like any other.",
    "weakness": "One of the two slips that neither player noted. Nothing else can harm the hero.",
    "x-card": "Pauses the table for any reason, with no need to explain. Nobody is told who.",
}


@constant_tag(register)
def term(word: str, shown: str = "") -> SafeString:
    return format_html(
        '<button type="button" class="term" aria-description="{}">{}</button>',
        GLOSSARY[word.lower()],
        shown or word,
    )


@register.simple_tag
def when(moment: datetime, style: str = "datetime") -> SafeString:
    """Written in UTC, for the browser to rewrite in the reader's own zone."""
    utc = moment.astimezone(UTC)
    day, clock = f"{utc.day} {utc:%b %Y}", f"{utc:%H:%M} UTC"
    text = {"date": day, "time": clock}.get(style, f"{day}, {clock}")
    stamp = utc.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-style="{}">{}</time>', stamp, style, text)


@register.filter
def percent(chance: SupportsFloat, places: int = 0) -> str:
    """Rounding never turns a slim chance into none, nor a likely one into a certainty."""
    value, step = 100 * float(chance), 10**-places
    if 0 < value < step:
        return f"<{step:.{places}f}%"
    if 100 - step < value < 100:
        return f">{100 - step:.{places}f}%"
    return f"{value:.{places}f}%"


@register.filter
def initial(name: str) -> str:
    """The first sign as a reader sees it: a flag or a joined emoji is several code points."""
    return "".join(regex.findall(r"^\X", name)).upper()
