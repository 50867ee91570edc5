"""Meters and line charts, placed by SVG percentages so that they need no inline style."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any, SupportsFloat

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

GRID_STEPS = 4
MOST_LABELS = 6


@register.simple_tag
def meter(value: SupportsFloat, most: SupportsFloat = 1, tone: str = "") -> SafeString:
    """A bar to stand beside a figure. The figure is what a screen reader hears."""
    share = min(max(float(value) / float(most), 0), 1) if most else 0
    return format_html(
        '<svg class="meter {}" aria-hidden="true"><rect width="{}" height="100%"/></svg>',
        tone,
        _percent(share),
    )


@register.inclusion_tag("web/chart.html")
def chart(
    title: str, labels: Sequence[object], series: Sequence[tuple[str, Sequence[float]]]
) -> dict[str, Any]:
    """Up to four named lines, each with one value for every label."""
    highest = max((value for _, values in series for value in values), default=0)
    step = max(ceil(highest / GRID_STEPS), 1)
    across = [_percent(_along(index, len(labels))) for index in range(len(labels))]
    every = max(ceil(len(labels) / MOST_LABELS), 1)
    return {
        "title": title,
        "grid": [(step * n, _percent(1 - n / GRID_STEPS)) for n in range(GRID_STEPS + 1)],
        "labels": list(zip(labels, across, strict=True))[::every],
        "lines": [_line(name, values, across, step * GRID_STEPS) for name, values in series],
        "rows": list(zip(labels, *(values for _, values in series), strict=True)),
    }


def _line(name: str, values: Sequence[float], across: list[str], top: int) -> dict[str, Any]:
    points = [(x, _percent(1 - value / top)) for x, value in zip(across, values, strict=True)]
    return {"name": name, "points": points, "segments": list(pairwise(points))}


def _along(index: int, count: int) -> float:
    return index / (count - 1) if count > 1 else 0.5


def _percent(share: float) -> str:
    return f"{share:.1%}"
