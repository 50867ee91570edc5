import pytest
from django.db import connections
from playwright.sync_api import expect

from campaigns.stories.commands.plots import edit_plot
from tests.browser.checks import wait_until_live
from tests.browser.launching import chromium
from tests.browser.stage import RememberingServer, Visitors

expect.set_options(timeout=20_000)
# Messages between Chromium's own processes would take about a fifth of these tests' work.
FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]


@pytest.fixture(scope="module")
def browser(django_db_setup):
    """Playwright keeps an event loop in this thread, which must not outlast these tests."""
    with pytest.MonkeyPatch.context() as patch, chromium(*FEWER_PROCESSES) as browser:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield browser
        connections.close_all()


@pytest.fixture
def server(browser, transactional_db):
    server = RememberingServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def visit(browser, server):
    """`visit(gm, "table", campaign.pk, phone=True)`. A script or CSP error fails the test."""
    visitors = Visitors(browser, server)
    yield visitors
    visitors.close()
    assert visitors.errors == []


@pytest.fixture
def bench(visit, gm, draft):
    """The GM's workbench, with a sentence in the plot's notes."""
    edit_plot(actor=gm, story=draft, notes="The miller lies.")
    page = visit(gm, "story", draft.pk)
    wait_until_live(page)
    return page
