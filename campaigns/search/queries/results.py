"""Matching is done here and not in SQL, so that it folds alike on every database and can never
be out of step with an index. The log is searched a window at a time, latest first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.urls import reverse

from campaigns.core.queries.events import events
from campaigns.core.queries.log import Log
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience
from campaigns.search.queries.documents import Document, Source, documents, told_between
from heartbreaker.rules.text import one_line
from heartbreaker.text import markdown
from heartbreaker.text.folding import Piece, excerpt, has_all, words_of

LOG_WINDOW = 10_000
MOST_FROM_LOG = 25
NEARBY = 60
AROUND_WHISPER = 30  # Past the line of its last hearer.
IN_MARKDOWN = (Source.ENTRY, Source.RECOLLECTION, Source.WHISPER)


@dataclass(frozen=True)
class SearchHit:
    """`id` is an event's `seq`. `url` is its page. `secret`: the table cannot see all of it."""

    kind: Source
    id: int
    title: str
    text: str
    excerpt: list[Piece]
    url: str
    secret: bool
    undone: bool = False


@dataclass(frozen=True)
class Results:
    """`older` is the `before` that carries the search further back through the log."""

    words: list[str]
    matches: list[Document]
    logged: list[Document]
    older: int | None


def search(viewer: Membership, query: str, before: int | None = None) -> Results:
    """Every word must be found. What has them all in its title comes first."""
    if not (words := words_of(one_line(query, "search", required=False))):
        return Results(words, [], [], None)
    everything = documents(viewer) if before is None else ()
    matches = [each for each in everything if has_all(f"{each.title}\n{each.text}", words)]
    matches.sort(key=lambda each: not has_all(each.title, words))
    end = viewer.campaign.seq + 1
    return Results(words, matches, *_in_log(viewer, words, min(before or end, end)))


def hit(viewer: Membership, found: Document, words: list[str]) -> SearchHit:
    """Slower than matching, so it is only for the results that are shown."""
    pieces = excerpt(markdown.plain(found.text) if found.kind in IN_MARKDOWN else found.text, words)
    text, url = "".join(piece.text for piece in pieces), _address(viewer.campaign_id, found)
    return SearchHit(
        found.kind, found.id, found.title, text, pieces, url, found.secret, found.undone
    )


def _in_log(viewer: Membership, words: list[str], before: int) -> tuple[list[Document], int | None]:
    floor = before - LOG_WINDOW
    window = events(viewer).filter(seq__gte=floor, seq__lt=before).reverse()
    told = told_between(viewer, max(floor - 1, 0), before - 1)
    matching = _matching(window, told, words)
    found = list(islice(matching, MOST_FROM_LOG))
    if next(matching, None):
        return found, found[-1].id
    return found, floor if floor > 1 else None


def _matching(log: Log, told: dict[int, Document], words: list[str]) -> Iterator[Document]:
    """A line is found once: as the chronicle tells it if that matches, or else as it was logged."""
    for seq, text, audience, undone in log.values_list("seq", "text", "audience", "undone"):
        if seq in told and has_all(told[seq].text, words):
            yield told[seq]
        elif has_all(text, words):
            secret = audience != Audience.TABLE
            yield Document(Source.EVENT, seq, "The log", text, secret, undone=undone)


def _address(campaign: int, found: Document) -> str:
    match found.kind:
        case Source.EVENT if found.within:
            page = f"{reverse('chronicle', args=[campaign])}?before={found.id + NEARBY}"
            return f"{page}#line-{found.id}"
        case Source.EVENT:
            return f"{reverse('log', args=[campaign])}?before={found.id + 10}#event-{found.id}"
        case Source.RECOLLECTION:
            page = f"{reverse('chronicle', args=[campaign])}?before={(found.within or 0) + NEARBY}"
            return f"{page}#recollection-{found.id}"
        case Source.WHISPER:
            page = (
                f"{reverse('feed', args=[campaign])}?before={(found.within or 0) + AROUND_WHISPER}"
            )
            return f"{page}#said-{found.id}"
        case Source.SCENE | Source.ENCOUNTER:
            page = reverse("story", args=[found.within])
            return f"{page}?{found.kind}={found.id}#{found.kind}-{found.id}"
    routes = {Source.CHARACTER: "sheet", Source.HEEL: "heel_game"}
    return reverse(routes.get(found.kind, found.kind.value), args=[found.id])
