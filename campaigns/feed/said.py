"""A message as its line shows it. Every screen at a table draws the same ones again and again."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils.safestring import SafeString

from campaigns.feed.queries.lines import Line
from heartbreaker.rules.wording import listed


@dataclass(frozen=True)
class Sitter:
    id: int
    name: str
    portrait: str
    emblem: str
    colour: str


@dataclass(frozen=True)
class Said:
    """All that the template is given, so HTML kept under it is never stale or someone else's."""

    id: int
    seq: int
    kind: str
    text: str
    at: datetime
    speaker: str
    sitter: Sitter | None
    author: int | None
    author_name: str
    voiced: bool
    whispered: bool
    hearers: str
    mended: bool
    mended_by_other: str
    changeable: bool


def said_html(line: Line, live: bool) -> SafeString:
    message = line.message
    assert message
    who, mender = message.character, message.mended_by
    hearers = message.hearers.all() if message.whispered else ()
    said = Said(
        id=message.pk,
        seq=line.event.seq,
        kind=message.kind,
        text=message.text,
        at=message.created_at,
        speaker=message.speaker,
        sitter=Sitter(who.pk, who.name, who.portrait, who.emblem, who.colour) if who else None,
        author=message.author_id,
        author_name=message.author.name if message.author else "",
        voiced=message.author_id != (who.owner_id if who else None),
        whispered=message.whispered,
        hearers=listed(each.member.name for each in hearers) if message.whispered else "",
        mended=mender is not None,
        mended_by_other=mender.name if mender and mender.pk != message.author_id else "",
        changeable=line.changeable,
    )
    return _drawn(said, live, get_script_prefix())


@lru_cache(maxsize=1024)
def _drawn(said: Said, live: bool, prefix: str) -> SafeString:
    """Its links start with the `prefix`."""
    return render_to_string("feed/said.html", {"said": said, "live": live})
