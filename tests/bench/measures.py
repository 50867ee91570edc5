"""Each measure gives lines of (what, ours, the other, unit, the bound on their ratio)."""

import re
from contextlib import ExitStack
from functools import cache
from statistics import median, quantiles
from urllib.parse import urljoin

import urllib3

from tests.bench import drafting, draws, rigs
from tests.postgres import Postgres

ROUNDS = 5
# Enough accounts that none of them meets the limit of rate.
READERS = 8


@cache
def _sheet():
    with rigs.ours() as server:
        return server.fill("peers_sheet")


def _medians(rounds):
    return [median(side) for side in zip(*rounds, strict=True)]


def _both(figure, name, **job):
    """The median of rounds in which the two take turns, on fresh servers."""
    with rigs.ours() as ours, rigs.peer(_sheet()) as peer:
        rounds = [[figure(side.run(name, **job)) for side in (ours, peer)] for _ in range(ROUNDS)]
    return _medians(rounds)


def table_of_8():
    both = _both(median, "latency", tables=1, count=8, taps=100)
    yield "Tap to a table of 8, median", *both, "ms", "≤ 4"
    with rigs.ours() as ours:
        drawn = median(rigs.drive("draws", ours.url, full=ours.full_tables(1), draws=50))
    yield "Draw to 8 screens with their regions, against that tap", drawn, both[1], "ms", ""


def crowd_of_500():
    both = _both(lambda times: quantiles(times, n=20)[-1], "latency", tables=1, count=500, taps=60)
    yield "Tap to 500 listeners, p95", *both, "ms", "≤ 1.5"


def commands():
    yield "Commands a second", *_both(float, "commands", tables=16, taps=100), "/s", ""


def memory():
    with rigs.ours() as ours, rigs.peer(_sheet()) as peer:
        both = [side.run("memory", tables=250, count=8) / 1024 for side in (ours, peer)]
    yield "Memory with 2,000 sockets", *both, "MB", "≤ 1.5"


def _rate(server, pages, seconds=2):
    return rigs.drive("pages", server.url, pages=pages, seconds=seconds)


def sheet_pages():
    with rigs.ours(bare=True) as server:
        sheets = server.fill("tables", count=READERS, tapped=False)
        bare = [{**each, "page": "/bare/"} for each in sheets]
        rounds = [(_rate(server, sheets), _rate(server, bare)) for _ in range(ROUNDS)]
    both = _medians(rounds)
    yield "Sheet pages a second, against a bare view", *both, "/s", "≥ 0.08"


def two_workers():
    with Postgres(durable=True) as postgres, ExitStack() as running:
        started = (rigs.ours("--workers", n, DATABASE_URL=postgres.new_database()) for n in (2, 1))
        servers = list(map(running.enter_context, started))
        sides = [(each, each.fill("tables", count=4 * READERS, tapped=False)) for each in servers]
        both = _medians([_rate(*side) for side in sides] for _ in range(ROUNDS))
    yield "Sheet pages on PostgreSQL, two workers against one", *both, "/s", "≥ 1.5"


def _page_times(fill, large, small):
    """Each size has a server of its own, so that the whole database is larger too."""
    with rigs.ours() as one, rigs.ours() as other:
        sides = [(one, one.fill(fill, **large)), (other, other.fill(fill, **small))]
        for name in sides[0][1]:
            rounds = [
                [1000 / _rate(s, [pages[name]], 0.7) for s, pages in sides] for _ in range(ROUNDS)
            ]
            yield name.title(), *_medians(rounds)


def long_log():
    for name, *both in _page_times("long_log", {"events": 100_000}, {"events": 10_000}):
        yield f"{name} page, 100,000 events against 10,000", *both, "ms", "≤ 1.2"


def planner():
    for name, *both in _page_times("planner", {"characters": 60}, {"characters": 6}):
        yield f"{name} page, 60 characters against 6", *both, "ms", "≤ 10"


def first_visit():
    with rigs.ours() as server:
        pages = server.fill("long_log", events=100).values()
        weight = max(sum(_assets(server.url, **page).values()) for page in pages) / 1000
    yield "Scripts, styles and fonts of the heaviest first visit", weight, 150, "kB", "≤ 1"


def _assets(origin, cookie, page):
    """Their sizes as they are sent to a phone over plain HTTP, which accepts only gzip."""
    sizes, waiting = {}, [origin + page]
    while waiting:
        url = waiting.pop()
        reply = urllib3.request("GET", url, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
        assert reply.status == 200, url
        sizes[url] = int(reply.headers["Content-Length"]) if "/static/" in url else 0
        named = re.findall(
            r"""["'(]([\w./-]+\.(?:css|js|woff2))["')]""", reply.data.decode("latin-1")
        )
        waiting += {urljoin(url, name) for name in named} - sizes.keys() - set(waiting)
    return sizes


ALL = [
    draws.draw,
    draws.draw_in_browsers,
    draws.live_tables,
    table_of_8,
    crowd_of_500,
    commands,
    memory,
    sheet_pages,
    two_workers,
    long_log,
    planner,
    drafting.drafting,
    first_visit,
]
