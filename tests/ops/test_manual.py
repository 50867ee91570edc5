"""The manual's script runs, and its links lead somewhere."""

import os
import re
import subprocess
import sys

import pytest

from tests.servers import ROOT, Site

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_script_plays_a_story_and_prints_what_the_page_says(tmp_path):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    script, printed = (
        re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("python", "text")
    )
    site = Site(tmp_path / "data")
    with site.serve() as server:
        token = site.run("token", "gwen").strip()
        command = [sys.executable, "-c", script, server.url, ROOT / "seeds/sheets/storman.txt"]
        environment = {**os.environ, "HEARTBREAKER_TOKEN": token, "no_proxy": "*"}
        assert subprocess.check_output(command, env=environment, text=True) == printed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_every_named_file_exists(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    folders = "api|campaigns|characters|heartbreaker|seeds|templates|tests"
    for name in re.findall(rf"`((?:{folders})/[\w/]+\.\w+)`", text):
        assert (ROOT / name).exists(), name
