"""`make bench`, or `make bench ARGS="commands memory"` for some of the measures."""

import os
import platform
import sys

from heartbreaker.server.run import raise_open_files_limit
from tests.bench import measures, rigs


def verdict(ratio, bound):
    if not bound:
        return f"{ratio:.2f}×"
    sign, limit = bound.split()
    holds = ratio <= float(limit) if sign == "≤" else ratio >= float(limit)
    return f"{ratio:.3f}× (must be {bound}×: {'holds' if holds else 'FALLS SHORT'})"


def main(wanted):
    known = {measure.__name__: measure for measure in measures.ALL}
    if unknown := set(wanted) - set(known):
        sys.exit(f"There is no measure {min(unknown)}. There are: {' '.join(known)}.")
    rigs.install_peer()
    raise_open_files_limit()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in wanted or known:
        for what, ours, other, unit, bound in known[name]():
            against = f" against {other:,.1f}, {verdict(ours / other, bound)}" if other else ""
            print(f"{what}: {ours:,.1f} {unit}{against}", flush=True)


main(sys.argv[1:])
