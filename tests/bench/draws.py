"""One draw at a full table (a GM, six players and a TV), beside release 1.0.0."""

from contextlib import ExitStack
from statistics import median, quantiles

from tests.bench import browsers, rigs

ROUNDS, DRAWS_A_ROUND, BROWSER_DRAWS = 3, 12, 12
EVERY_MS, WITHIN_MS, MEASURED_DRAWS = 3000, 250, 4
FEW, MANY = (1, 2, 4, 8), (40, 80, 120, 160, 200)


def draw():
    with ExitStack() as running:
        sides = [running.enter_context(rig) for rig in (rigs.ours(), rigs.release())]
        rounds = [[_costs(side) for side in sides] for _ in range(ROUNDS)]
        cost = {
            key: [median(r[side][key] for r in rounds) for side in (0, 1)] for key in rounds[0][0]
        }
        yield "Server CPU for a draw and its eight screens", *cost["cpu"], "ms", "≤ 0.1"
        yield "Bytes to all screens for a draw, uncompressed", *cost["kB"], "kB", "≤ 0.1"
        yield "Server CPU when all eight fetch the whole page", *cost["whole"], "ms", ""


def _costs(side):
    tables = side.full_tables(1)
    return rigs.drive("costs", side.url, full=tables, pid=side.pid, draws=DRAWS_A_ROUND)


def draw_in_browsers():
    shown = []
    for rig in (rigs.ours, rigs.release):
        with rig() as side:
            times = browsers.times_to_show(side.url, side.full_tables(1)[0], BROWSER_DRAWS)
        shown.append(median(times))
    yield "Until eight real browsers show a draw, median", *shown, "ms", "≤ 0.5"


def live_tables():
    for name, rig, ladder in (("Ours", rigs.ours, MANY), ("1.0.0", rigs.release, FEW)):
        with rig() as side:
            carried = 0
            for count, p95 in _climb(side, ladder):
                yield f"{name}, with {count} live tables: p95", p95, None, "ms", ""
                carried = count if p95 < WITHIN_MS else carried
        said = f"{name}: tables in one process, with p95 under {WITHIN_MS} ms"
        yield said, carried, MANY[0] if ladder is MANY else None, "tables", "≥ 1"


def _climb(side, ladder):
    """Adds tables until they are too many."""
    tables = []
    for count in ladder:
        tables += side.full_tables(count - len(tables))
        times = rigs.drive("paced", side.url, full=tables, every=EVERY_MS, draws=MEASURED_DRAWS)
        tables = [{**each, "drawn": each.get("drawn", 0) + MEASURED_DRAWS} for each in tables]
        yield count, (p95 := quantiles(times, n=20, method="inclusive")[-1])
        if p95 >= WITHIN_MS:
            return
