"""The system's Chromium, for the tests and for the benchmark."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests import programs

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# With no graphics card Chromium imitates one, at a tenth of the tests' time.
UNACCELERATED = ["--disable-gpu", "--disable-software-rasterizer"]


@contextmanager
def chromium(*flags):
    path = programs.require("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[*QUIET, *UNACCELERATED, *flags]
        )
