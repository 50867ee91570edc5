"""The programs that some tests need beside Python. Run as a module, it reports the missing."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest


class Program(NamedTuple):
    commands: tuple[str, ...]
    needed_by: str
    advice: str


PROGRAMS = {
    "Chromium": Program(
        # The shell draws no window around each page, which makes it much the quickest.
        (
            "chromium-headless-shell",
            "chromium",
            "chromium-browser",
            "google-chrome",
            "Google Chrome",
        ),
        "the browser tests",
        "apt install chromium-headless-shell, or brew install --cask google-chrome",
    ),
    "PostgreSQL": Program(
        ("initdb",),
        "the PostgreSQL tests",
        "apt install postgresql, or brew install postgresql",
    ),
    "Node.js": Program(
        ("npx",), "the format of CSS and JavaScript", "apt install npm, or brew install node"
    ),
    "nginx": Program(("nginx",), "the TLS proxy tests", "apt install nginx, or brew install nginx"),
    "OpenSSL": Program(
        ("openssl",), "the TLS proxy tests", "apt install openssl, or brew install openssl"
    ),
}


def find(name):
    folders = [
        os.environ.get("PATH", ""),
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
        "/usr/sbin",
        "/Applications/Google Chrome.app/Contents/MacOS",
    ]
    path = os.pathsep.join(folders)
    found = (shutil.which(command, path=path) for command in PROGRAMS[name].commands)
    return next(filter(None, found), None)


def left_out(name):
    program = PROGRAMS[name]
    return f"Left out {program.needed_by}: {name} is missing ({program.advice})."


def require(name):
    """The program's path. Without it the test is skipped or, in CI, fails."""
    if path := find(name):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(left_out(name))


if __name__ == "__main__":
    missing = [name for name in PROGRAMS if not find(name)]
    for name in missing:
        print(left_out(name))
    sys.exit(bool(missing and os.environ.get("CI")))
