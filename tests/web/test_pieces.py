import json
import re
from datetime import datetime, timedelta, timezone
from fractions import Fraction

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string

from heartbreaker.resources import STATIC, TEMPLATES
from heartbreaker.web.templatetags.pieces import ICONS
from heartbreaker.web.templatetags.wording import GLOSSARY, percent


def drawn(source, **context):
    return Template(source).render(Context(context))


@pytest.mark.parametrize(
    ("tag", "label"),
    [
        ("boxes 3 1", "1 of 3 checked"),
        ("stones 1 'black'", "1 black stone"),
        ("stones 12 spent=3", "12 stones, 3 spent"),
        ("die 3 target=4", "Die showing 3, no success"),
        ("die 3 target=3", "Die showing 3, a success"),
        ("die 1 'chaos' 4", "Chaos die showing 1, minus one success"),
        ("die 6 'chaos' 4", "Chaos die showing 6, two successes"),
    ],
)
def test_a_piece_says_what_it_shows(tag, label):
    assert f'aria-label="{label}"' in drawn(f"{{% {tag} %}}")


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_its_pips(face):
    assert re.search('class="pips" d="(.*?)"', drawn("{% die n %}", n=face))[1].count("M") == face


def test_a_great_heap_of_stones_is_cut_short():
    heap = drawn("{% stones 5000 spent=40 %}")
    assert heap.count("<i ") == 120
    assert "+4880" in heap


@pytest.mark.parametrize(
    ("chance", "places", "shown"),
    [
        (0, 0, "0%"),
        (0.0022, 0, "<1%"),
        (0.0022, 2, "0.22%"),
        (Fraction(163, 256), 2, "63.67%"),
        (0.99999, 2, ">99.99%"),
        (1, 0, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, places, shown):
    assert percent(chance, places) == shown


def test_a_time_is_written_in_utc_for_the_browser_to_localise():
    moment = datetime(2026, 3, 1, 0, 30, tzinfo=timezone(timedelta(hours=2)))
    assert drawn("{% when at %}", at=moment) == (
        '<time datetime="2026-02-28T22:30:00+00:00" data-style="datetime">'
        "28 Feb 2026, 22:30 UTC</time>"
    )


def test_a_chart_places_its_points_and_lists_its_figures():
    chart = drawn("{% chart 'Growth' x y %}", x=["a", "b", "c"], y=[("<Life>", [0, 4, 8])])
    points = re.findall(r'<circle cx="(.*?)%" cy="(.*?)%"', chart)
    assert points == [("0.0", "100.0"), ("50.0", "50.0"), ("100.0", "0.0")]
    assert '<td class="number">8</td>' in chart
    assert "<Life>" not in chart


@pytest.mark.parametrize(("tag", "known"), [("icon", ICONS), ("term", GLOSSARY)])
def test_every_name_in_a_template_exists(tag, known):
    """A rare branch would otherwise be the first to find out."""
    sources = " ".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    names = {name.lower() for name in re.findall(f'{{% {tag} "(.*?)"', sources)}
    assert names
    assert names <= set(known)


@pytest.mark.parametrize("page", ["400", "403", "403_csrf", "404", "500", "503"])
def test_an_error_page_needs_no_request_and_no_database(page):
    assert "Go to your games" in render_to_string(f"{page}.html")


def test_the_manifest_has_its_icons():
    icons = json.loads((STATIC / "manifest.json").read_bytes())["icons"]
    assert {"192x192", "512x512"} <= {i["sizes"] for i in icons if (STATIC / i["src"]).is_file()}
