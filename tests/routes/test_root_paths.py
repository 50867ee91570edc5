"""The site may be hosted under a path, so no address is written out from the root.

Use `reverse`, the `url` and `static` tags, or for a socket `settings.PATH_PREFIX`.
"""

import ast
import re

import pytest

from tests.routes.walking import WAYS
from tests.servers import ROOT

FIRST_PARTS = {way.address.partition("/")[0] for way in WAYS if way.address} | {"live", "static"}
ROOTED = rf"/({'|'.join(map(re.escape, sorted(FIRST_PARTS)))})/"
IN_TEXT = {
    ".html": rf"""=["']/(?!/)|["']{ROOTED}""",
    ".js": rf"""(?<![$*]=)["'`]{ROOTED}|(fetch\(|assign\(|href = |location = )["'`]/""",
    ".css": r"""url\(["']?/""",
    ".json": r'"/',
}
# These are given a path that has already lost its prefix.
INSIDE = ("heartbreaker/server/", "heartbreaker/compat/", "campaigns/live/")
OTHER_SITES = ("campaigns/webhooks/discord.py",)
LEADS_SOMEWHERE = ("acted", "redirect", "Redirect")


def found_in(suffix, source):
    """The numbers of the lines that hold such an address."""
    if suffix == ".py":
        return sorted({n.lineno for n in ast.walk(ast.parse(source)) if is_rooted(n)})
    lines = enumerate(source.splitlines(), 1)
    return [number for number, line in lines if re.search(IN_TEXT[suffix], line)]


def is_rooted(node):
    parts = [] if isinstance(node, ast.JoinedStr) else list(ast.iter_child_nodes(node))
    starts = [p.values[0] if isinstance(p, ast.JoinedStr) and p.values else p for p in parts]
    texts = [p.value for p in starts if isinstance(p, ast.Constant) and isinstance(p.value, str)]
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    goes = isinstance(node, ast.Return | ast.IfExp) or called.endswith(LEADS_SOMEWHERE)
    return hasattr(node, "lineno") and any(
        re.match("/$" if goes and t == "/" else ROOTED, t) for t in texts
    )


def test_nothing_names_the_root():
    found = []
    for folder in ("api", "campaigns", "characters", "heartbreaker", "templates"):
        for file in (ROOT / folder).rglob("*.*"):
            name = file.relative_to(ROOT).as_posix()
            if (
                file.suffix in (".py", *IN_TEXT)
                and not name.startswith(INSIDE + OTHER_SITES)
                and "/vendor/" not in name
            ):
                lines = found_in(file.suffix, file.read_text(encoding="utf-8"))
                found += [f"{name}:{line}" for line in lines]
    assert found == []


@pytest.mark.parametrize(
    ("suffix", "wrong", "right"),
    [
        (".py", 'redirect("/")', 'path.strip("/")'),
        (".py", 'url = f"/live/{pk}/"', 'url = f"{prefix}/live/{pk}/"'),
        (".py", 'link(to="/rules/")', 'link(to=reverse("rules"))'),
        (".html", '<a href="/">', "<a href=\"{% url 'home' %}\">"),
        (".js", "new WebSocket(`/live/${id}/`)", "find('a[href$=\"/rules/\"]')"),
        (".css", "url(/a.svg)", "url(../a.svg)"),
    ],
)
def test_what_counts(suffix, wrong, right):
    assert (found_in(suffix, wrong), found_in(suffix, right)) == ([1], [])
